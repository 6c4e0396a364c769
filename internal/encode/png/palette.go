package png

import (
	"bytes"
	"image"
	"maps"
	"slices"
	"sync"

	"tumble/internal/encode/lossless"
	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/pngchunk"
)

const maxColors = 256

// A Palette is the colours of an indexed file, and the way from pixels to them.
type Palette struct {
	Colors []uint32 // From 1 to 256 pixels with straight alpha.
	// NewIndexer returns an indexer for one goroutine.
	NewIndexer func() Indexer
}

// An Indexer fills dst with the indexes of an area's pixels, row by row.
type Indexer func(dst []byte, f *frame.Frame, area image.Rectangle)

// depth returns the bits in an index.
func (p *Palette) depth() int {
	depth := 1
	for len(p.Colors) > 1<<depth {
		depth *= 2
	}
	return depth
}

func (p *Palette) appendChunks(dst []byte) []byte {
	colors, alphas := make([]byte, 3*len(p.Colors)), make([]byte, len(p.Colors))
	kernel.PackRGB(colors, p.Colors)
	for i, color := range p.Colors {
		alphas[i] = byte(color >> 24)
	}
	dst = pngchunk.Append(dst, "PLTE", colors)
	for bytes.HasSuffix(alphas, []byte{0xff}) {
		alphas = alphas[:len(alphas)-1]
	}
	if len(alphas) > 0 {
		dst = pngchunk.Append(dst, "tRNS", alphas)
	}
	return dst
}

// indexRows turns pixels into unfiltered rows of indexes.
type indexRows struct {
	palette *Palette
	indexer Indexer
	indexes []byte
}

func (r *indexRows) appendRows(dst []byte, view lossless.View, palette *Palette) []byte {
	if r.palette != palette {
		r.palette, r.indexer = palette, palette.NewIndexer()
	}
	r.indexes = slices.Grow(r.indexes[:0], view.Width*view.Height)[:view.Width*view.Height]
	r.indexer(r.indexes, view.Frame, view.Area())
	depth := palette.depth()
	for row := range slices.Chunk(r.indexes, view.Width) {
		dst = appendPacked(append(dst, filterNone), row, depth)
	}
	return dst
}

// appendPacked appends indexes of so many bits each, the first in the highest.
func appendPacked(dst, indexes []byte, depth int) []byte {
	if depth == 8 {
		return append(dst, indexes...)
	}
	for group := range slices.Chunk(indexes, 8/depth) {
		var packed byte
		for i, index := range group {
			packed |= index << (8 - depth*(i+1))
		}
		dst = append(dst, packed)
	}
	return dst
}

// A Census finds out whether some frames' colours fit a palette. The zero value
// has seen none. It is safe for concurrent use.
type Census struct {
	mutex  sync.Mutex
	colors map[uint32]bool
}

// Add counts the colours of f, and reports whether all so far still fit.
func (c *Census) Add(f *frame.Frame) bool {
	own := map[uint32]bool{}
	for pixels := f.Pix; len(pixels) > 0 && len(own) <= maxColors; pixels = pixels[leadingRun(pixels):] {
		own[pixels[0]] = true
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.colors) <= maxColors {
		maps.Copy(own, c.colors)
		c.colors = own
	}
	return len(c.colors) <= maxColors
}

// Palette returns the exact palette of the frames added, or nil if there is none.
func (c *Census) Palette() *Palette {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.colors) == 0 || len(c.colors) > maxColors {
		return nil
	}
	// In this order the opaque colours come last, where they need no alpha.
	colors := slices.Sorted(maps.Keys(c.colors))
	indexer := func(dst []byte, f *frame.Frame, area image.Rectangle) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for pixels := f.Row(y)[area.Min.X:area.Max.X]; len(pixels) > 0; {
				index, _ := slices.BinarySearch(colors, pixels[0])
				run := leadingRun(pixels)
				for i := range run {
					dst[i] = byte(index)
				}
				dst, pixels = dst[run:], pixels[run:]
			}
		}
	}
	return &Palette{colors, func() Indexer { return indexer }}
}

// leadingRun returns how many pixels at the start are the same.
func leadingRun(pixels []uint32) int { return 1 + kernel.CommonPrefix(pixels[1:], pixels) }
