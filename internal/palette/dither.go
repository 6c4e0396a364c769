package palette

import (
	"fmt"
	"slices"
	"strings"

	"tumble/internal/kernel"
)

// A Dither says where two entries are mixed in a pattern to stand for a colour
// between them. The pattern is fixed to the canvas, so it never crawls.
type Dither int

// The ways to dither.
const (
	// DitherAuto mixes only where a smooth gradient would show bands.
	DitherAuto Dither = iota
	DitherNone
	// DitherOrdered mixes wherever a colour has no entry.
	DitherOrdered
)

// ParseDither returns the way to dither that has the name.
func ParseDither(name string) (Dither, error) {
	names := []string{DitherAuto: "auto", DitherNone: "none", DitherOrdered: "ordered"}
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return Dither(i), nil
	}
	return 0, fmt.Errorf("must be auto, none or ordered, not %q", name)
}

const (
	patternSide   = 4
	patternLevels = patternSide * patternSide
	// ditherBlock is how many pixels of a row share one judgement of their surface.
	ditherBlock = 2 * surfaceReach
	mixBits     = 13
)

// pattern is Bayer's matrix.
var pattern = [patternSide][patternSide]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// A mix shows a pixel value as share parts in patternLevels of one entry, and the rest of another.
type mix struct {
	pixel   uint32
	indexes [2]uint8
	share   uint8
}

// ditherSmooth dithers those blocks of a row whose surface is from smooth up to calmest.
func (m *Mapper) ditherSmooth(dst []byte, around neighbourhood, start, y int, calmest surface) {
	end := start + len(dst)
	for block := start - start%ditherBlock; block < end; block += ditherBlock {
		if kind := around.surfaceAt(min(block+ditherBlock/2, len(around.row)-1)); kind >= smooth && kind <= calmest {
			from, to := max(block, start), min(block+ditherBlock, end)
			m.dither(dst[from-start:to-start], around.row[from:to], from, y)
		}
	}
}

// dither replaces the indexes of the opaque ones among pixels, which begin at column start of row y.
func (m *Mapper) dither(dst []byte, pixels []uint32, start, y int) {
	if m.mixes == nil {
		m.mixes = new([1 << mixBits]mix)
	}
	thresholds := &pattern[uint(y)%patternSide]
	for x, pixel := range pixels {
		if pixel < 0xff000000 {
			continue
		}
		found := &m.mixes[pixel*0x9e3779b1>>(32-mixBits)]
		if found.pixel != pixel {
			*found = m.palette.mixFor(pixel)
		}
		dst[x] = found.indexes[(thresholds[uint(start+x)%patternSide]-found.share)>>7]
	}
}

// mixFor pairs the entry nearest to an opaque pixel with one that lies beyond the pixel, if that helps.
func (p *Palette) mixFor(pixel uint32) mix {
	near, toNear := p.visible.Nearest(pixel)
	best, lowest := mix{pixel, [2]uint8{near, near}, 0}, int64(toNear)*patternLevels*patternLevels
	if toNear <= 1 {
		return best
	}
	tried := near
	for _, reach := range [...]int32{2, 6} {
		far, _ := p.visible.Nearest(beyond(p.Colors[near], pixel, reach))
		if far == tried || far == near || p.Colors[far] < 0xff000000 {
			continue
		}
		tried = far
		// By the law of cosines, along is twice the pixel's projection on the line between the entries.
		apart := int64(kernel.ColorDistance(p.Colors[near], p.Colors[far]))
		along := int64(toNear) + apart - int64(kernel.ColorDistance(pixel, p.Colors[far]))
		share := max(0, (along*patternLevels+apart)/(2*apart))
		// The eye averages the pattern, though not wholly: some of its contrast counts as error.
		missed := (int64(toNear)*patternLevels-share*along)*patternLevels + share*share*apart
		if cost := missed + share*(patternLevels-share)*apart/16; cost < lowest {
			best, lowest = mix{pixel, [2]uint8{near, far}, uint8(share)}, cost
		}
	}
	// Whichever entry is nearer, the same one takes the same places, or the pattern would flip half way.
	if best.share > 0 && best.indexes[0] > best.indexes[1] {
		best = mix{pixel, [2]uint8{best.indexes[1], best.indexes[0]}, patternLevels - best.share}
	}
	return best
}

// beyond returns the colour that lies past through, reach times as far from it as from is.
func beyond(from, through uint32, reach int32) uint32 {
	color := uint32(0xff000000)
	for shift := 0; shift < 24; shift += 8 {
		a, b := int32(from>>shift&0xff), int32(through>>shift&0xff)
		color |= uint32(min(max(b+reach*(b-a), 0), 0xff)) << shift
	}
	return color
}
