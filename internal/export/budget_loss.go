package export

import (
	"bytes"
	"cmp"
	"fmt"
	"image/color"
	stdgif "image/gif"
	"strings"

	"tumble/internal/encode/png"
	"tumble/internal/frame"
	"tumble/internal/geom"
	"tumble/internal/palette"
)

// A lossScale orders the ways in which a format trades the picture for bytes,
// from 0, which is the output as asked for, to most.
type lossScale struct {
	// slight is the most that is lost before frames are.
	slight, most int
	apply        func(t *target, loss int)
	// nearEnough is the share of a budget, in hundredths, that ends the search once it is used.
	nearEnough int64
	// sharesFrames says that twice the frames take much less than twice the bytes.
	sharesFrames bool
}

func scaleFor(t target) lossScale {
	switch {
	case t.format == GIF:
		// The encoder divides the loss between the palette and the compression.
		return lossScale{slight: 100, most: 330, nearEnough: 99, apply: func(t *target, loss int) {
			t.GIF.Lossy = int(geom.Mul(8, geom.Exp2(float64(loss)/30))) - 7
		}}
	case t.format == APNG:
		// The first loss is none but time.
		colors := []int{2: palette.MaxColors, 192, 128, 96, 64, 48, 40, 32, 24, 20, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4}
		return lossScale{slight: 2, most: len(colors) - 1, nearEnough: 95, apply: func(t *target, loss int) {
			t.Compress, t.reduceTo = png.Best, colors[loss]
		}}
	case t.format == WebP && t.FFmpeg != "":
		return qualityScale(cmp.Or(t.Quality, 97), 60, false)
	case t.format.isVideo():
		return qualityScale(cmp.Or(t.Quality, defaultQuality), 32, true)
	case t.format == WebP:
		return lossScale{}
	}
	return lossScale{slight: 1, most: 1, apply: func(t *target, _ int) { t.Compress = png.Best }}
}

// qualityScale lowers the quality from asked, in steps of two.
func qualityScale(asked, fair int, sharesFrames bool) lossScale {
	return lossScale{slight: max(asked-fair, 0) / 2, most: asked / 2, nearEnough: 90, sharesFrames: sharesFrames, apply: func(t *target, loss int) {
		t.Quality = max(asked-2*loss, 1)
	}}
}

// givenUp says what the second trial lacks of the first and of the rate asked for, or returns "".
func givenUp(asked, got trial, askedRate frame.Rate) string {
	var lost []string
	if rate := got.reel.scene.Timing.Rate; rate != askedRate {
		lost = append(lost, fmt.Sprintf("%.3g fps instead of %.3g", rate.FPS(), askedRate.FPS()))
	}
	if got.reduceTo > 0 {
		lost = append(lost, fmt.Sprintf("%d colours", got.reduceTo))
	}
	if got.GIF.Lossy > 0 {
		if colors := gifColors(got.data); colors < gifColors(asked.data)*9/10 {
			lost = append(lost, fmt.Sprintf("%d colours", colors))
		}
		lost = append(lost, "lossy compression")
	}
	if got.Quality != asked.Quality {
		lost = append(lost, fmt.Sprintf("quality %d", got.Quality))
	}
	return strings.Join(lost, ", ")
}

// gifColors counts the colours in the table at the start of a GIF of ours.
func gifColors(start []byte) int {
	config, _ := stdgif.DecodeConfig(bytes.NewReader(start))
	table, _ := config.ColorModel.(color.Palette)
	distinct := map[color.Color]bool{}
	for _, c := range table {
		distinct[c] = true
	}
	return len(distinct)
}

// adviceFor says what would make an output smaller than a search can.
func adviceFor(t target) string {
	switch {
	case t.format == WebP && t.FFmpeg == "":
		return "Install ffmpeg, which lossy WebP needs, or try a smaller --size"
	case t.reel.frames.count() == 1:
		return "Try a smaller --size"
	}
	return "Try a smaller --size, a shorter --duration or a lower --fps"
}
