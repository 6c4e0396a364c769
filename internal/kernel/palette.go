package kernel

import "slices"

//go:generate go run -C gen ./palette -out ../palette_amd64.s -stubs ../palette_stubs_amd64.go -pkg kernel

// ColorDistance returns the squared distance between two pixels, over all four channels.
func ColorDistance(p, q uint32) int32 {
	r := int32(p&0xff) - int32(q&0xff)
	g := int32(p>>8&0xff) - int32(q>>8&0xff)
	b := int32(p>>16&0xff) - int32(q>>16&0xff)
	a := int32(p>>24) - int32(q>>24)
	return r*r + g*g + b*b + a*a
}

// A ColorSet finds which of up to 256 colours is nearest to a pixel.
//
// A colour c is ranked by (|c|² - 2c·pixel)<<8 | index. That leaves out |pixel|²,
// which is the same for all, and settles ties in favour of the lowest index.
type ColorSet struct {
	// groups holds the colours eight at a time, as the assembly reads them.
	groups []colorGroup
	// byLight holds them in order of r+g+b, and start where each such sum would go.
	byLight []rankedColor
	start   [3*255 + 1]uint16
}

type colorGroup struct {
	redBlue, greenAlpha [8][2]int16 // Times -32; the pixel is multiplied by 16.
	base                [8]int32    // |c|²<<8 | index.
}

type rankedColor struct {
	// Each pair of channels is in 32-bit lanes, in the opposite order to the pixel's,
	// so that the upper half of their product is the sum of two products.
	blueRed, alphaGreen uint64
	base, light         int32
}

// Reset makes the set hold colors, of which there is at least one.
func (s *ColorSet) Reset(colors []uint32) {
	s.groups = slices.Grow(s.groups[:0], 32)[:(len(colors)+7)/8]
	s.byLight = slices.Grow(s.byLight[:0], len(colors))[:len(colors)]
	clear(s.start[:])
	for _, c := range colors {
		s.start[channelSum(c)]++
	}
	for sum := 1; sum < len(s.start); sum++ {
		s.start[sum] += s.start[sum-1]
	}
	for slot := range 8 * len(s.groups) {
		i := min(slot, len(colors)-1) // The last group is padded with copies.
		c, group := colors[i], &s.groups[slot/8]
		base := ColorDistance(c, 0)<<8 | int32(i)
		group.redBlue[slot%8] = [2]int16{-32 * int16(c&0xff), -32 * int16(c>>16&0xff)}
		group.greenAlpha[slot%8] = [2]int16{-32 * int16(c>>8&0xff), -32 * int16(c>>24)}
		group.base[slot%8] = base
		if slot == i {
			s.start[channelSum(c)]--
			s.byLight[s.start[channelSum(c)]] = rankedColor{channelPair(c>>16, c), channelPair(c>>24, c>>8), base, channelSum(c)}
		}
	}
}

// Nearest returns the index of the colour nearest to pixel, and their squared distance.
func (s *ColorSet) Nearest(pixel uint32) (index uint8, distance int32) {
	rank := s.lowestRank(pixel)
	return uint8(rank), rank>>8 + ColorDistance(pixel, 0)
}

// lowestRankGo walks outward from the colours as light as the pixel. One whose
// r+g+b differs by d is at least d²/3 away, which soon ends the walk.
func (s *ColorSet) lowestRankGo(pixel uint32) int32 {
	colors, own := s.byLight, channelSum(pixel)
	redBlue, greenAlpha, square := channelPair(pixel, pixel>>16), channelPair(pixel>>8, pixel>>24), ColorDistance(pixel, 0)
	best := int32(1 << 29)
	for up, down := int(s.start[own]), int(s.start[own])-1; ; up, down = up+2, down-2 {
		// Past either end the last colour is tried again, which is cheaper than a branch.
		last := len(colors) - 1
		above, below := &colors[min(up+1, last)], &colors[max(down-1, 0)]
		best = min(best, min(colors[min(up, last)].rank(redBlue, greenAlpha), above.rank(redBlue, greenAlpha)),
			min(colors[max(down, 0)].rank(redBlue, greenAlpha), below.rank(redBlue, greenAlpha)))
		gapUp, gapDown := above.light-own, own-below.light
		if up+1 >= last {
			gapUp = 1 << 12
		}
		if down <= 1 {
			gapDown = 1 << 12
		}
		if gap := min(gapUp, gapDown); gap*gap > 3*(best>>8+square) {
			return best
		}
	}
}

func (c *rankedColor) rank(redBlue, greenAlpha uint64) int32 {
	return c.base - int32((c.blueRed*redBlue+c.alphaGreen*greenAlpha)>>32)<<9
}

func channelPair(low, high uint32) uint64 { return uint64(low&0xff) | uint64(high&0xff)<<32 }

func channelSum(pixel uint32) int32 { return int32(pixel&0xff + pixel>>8&0xff + pixel>>16&0xff) }

// ColorCells holds, for each cell of 4x4x4 opaque colours, one more than its
// palette index, or 0 where that is not known.
type ColorCells [1 << 18]uint8

// ColorCell returns the number of the cell that holds pixel.
func ColorCell(pixel uint32) uint32 { return pixel>>2&0x3f | pixel>>4&0xfc0 | pixel>>6&0x3f000 }

// LookUp writes the indexes of pixels to dst, up to the first that is not
// opaque or whose cell is not known. It returns how many it wrote.
func (c *ColorCells) LookUp(dst []byte, pixels []uint32) int {
	dst = dst[:len(pixels)]
	for i, pixel := range pixels {
		entry := c[ColorCell(pixel)]
		if entry == 0 || pixel < 0xff000000 {
			return i
		}
		dst[i] = entry - 1
	}
	return len(pixels)
}
