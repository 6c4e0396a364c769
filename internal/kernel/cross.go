package kernel

import "math/bits"

//go:generate go run -C gen ./cross -out ../cross_amd64.s -stubs ../cross_stubs_amd64.go -pkg kernel

// CrossShift is the number of fraction bits in the positions that Cross takes.
const CrossShift = 32

func crossGo(toggles []uint32, x, step int64, offsets *[32]int64, lines uint32) {
	for ; lines != 0; lines &= lines - 1 {
		line := bits.TrailingZeros32(lines) & 31
		pixel := int((x + int64(line)*step + offsets[line]) >> CrossShift)
		toggles[min(max(pixel, 0), len(toggles)-1)] ^= 1 << line
	}
}
