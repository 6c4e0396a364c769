package raw

import (
	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// A canvas is the bytes of one frame in some layout.
type canvas struct {
	bytes []byte
	// set converts a run of pixels, the first of which has index at.
	set func(at int, pixels []uint32)
}

func rgb(area int) canvas {
	bytes := make([]byte, 3*area)
	return canvas{bytes, func(at int, pixels []uint32) { kernel.PackRGB(bytes[3*at:], pixels) }}
}

func bgra(area int) canvas {
	swapped := make([]uint32, area)
	return canvas{kernel.Bytes(swapped), func(at int, pixels []uint32) { kernel.SwapRedBlue(swapped[at:], pixels) }}
}

// bt601 gives Y, Cb and Cr in video range. The format cannot name its matrix,
// and this is the one that ffmpeg assumes.
var bt601 = [3]kernel.ChannelMix{
	{Red: 8414, Green: 16519, Blue: 3208, Offset: 16.5 * (1 << 15)},
	{Red: -4857, Green: -9535, Blue: 14392, Offset: 128.5 * (1 << 15)},
	{Red: 14392, Green: -12051, Blue: -2341, Offset: 128.5 * (1 << 15)},
}

func y4m(area int) canvas {
	const marker = "FRAME\n"
	bytes := make([]byte, len(marker)+3*area)
	planes := bytes[copy(bytes, marker):]
	return canvas{bytes, func(at int, pixels []uint32) {
		for i := range bt601 {
			kernel.MixChannels(planes[i*area+at:], pixels, &bt601[i])
		}
	}}
}

// overBlack prepares pixels for a canvas that has no alpha. Merely dropping it
// would make every anti-aliased edge jagged.
func overBlack(backdrop *frame.Backdrop, opaque canvas) canvas {
	if backdrop.Opaque() {
		return opaque
	}
	row := make([]uint32, backdrop.Width)
	return canvas{opaque.bytes, func(at int, pixels []uint32) {
		flattened := row[:copy(row, pixels)]
		kernel.PremultiplyRow(flattened)
		opaque.set(at, flattened)
	}}
}
