// Package png writes PNG pictures and APNG animations.
//
// The standard library takes a hundred times as long over a 1080p frame, and its
// bytes change from one Go release to the next.
package png

import (
	"slices"

	"tumble/internal/encode/deflate"
	"tumble/internal/encode/lossless"
	"tumble/internal/frame"
	"tumble/internal/pngchunk"
)

// A Level says how hard to try. Both are lossless.
type Level int

const (
	// Fast is about as small as zlib's default level.
	Fast Level = iota
	// Best is smaller than zlib's highest, and several times slower.
	Best
)

// An Encoder writes stills of any size, one at a time.
type Encoder struct {
	compressor
	file []byte
}

// NewEncoder returns an encoder for one goroutine.
func NewEncoder(level Level) *Encoder { return &Encoder{compressor: compressor{level: level}} }

// Encode returns f as a file, which lasts until the next call. It has alpha if
// the backdrop has; at Best it is indexed if the colours fit and that is smaller.
func (e *Encoder) Encode(f *frame.Frame) []byte {
	e.file = e.appendFile(e.file[:0], f, format{alpha: !f.Backdrop.Opaque()})
	if e.level != Best {
		return e.file
	}
	if census := new(Census); census.Add(f) {
		if indexed := e.appendFile(nil, f, format{palette: census.Palette()}); len(indexed) <= len(e.file) {
			return indexed
		}
	}
	return e.file
}

func (e *Encoder) appendFile(dst []byte, f *frame.Frame, format format) []byte {
	pixels := e.compress(lossless.Whole(f), format, true)
	dst = format.appendStart(dst, f.Width, f.Height)
	return appendEnd(pngchunk.Append(dst, "IDAT", zlibHeader, pixels.blocks, zlibTrailer(pixels.sum)))
}

// deflated is rows of pixels as a run of deflate blocks that ends on a whole byte.
type deflated struct {
	blocks []byte
	sum    deflate.Checksum // Of what they inflate to.
}

// A compressor turns pixels into deflate blocks at one level.
type compressor struct {
	level    Level
	quick    *quick
	thorough *thorough
}

// compress returns blocks that refer to nothing before them, and last until the
// next call. Last makes them end the stream.
func (c *compressor) compress(view lossless.View, format format, last bool) deflated {
	if c.level == Fast && format.palette == nil {
		if c.quick == nil {
			c.quick = new(quick)
		}
		return c.quick.compress(view, format.channels(), last)
	}
	if c.thorough == nil {
		c.thorough = &thorough{level: c.level}
	}
	return c.thorough.compress(view, format, last)
}

// A Tall writes one picture from strips, so that it is never in memory whole.
type Tall struct {
	compressor
	format        format
	width, height int
	done          int // Rows.
	sum           deflate.Checksum
	part          []byte
}

// NewTall returns the writer of a picture of that size.
func NewTall(width, height int, alpha bool, level Level) *Tall {
	return &Tall{compressor: compressor{level: level}, format: format{alpha: alpha}, width: width, height: height}
}

// Append takes the next strip down, and returns the file's next bytes, which
// last until the next call. The strip that completes the picture ends the file.
func (t *Tall) Append(strip *frame.Frame) []byte {
	first, last := t.done == 0, t.done+strip.Height == t.height
	pixels := t.compress(lossless.Whole(strip), t.format, last)
	t.done, t.sum, t.part = t.done+strip.Height, t.sum.Then(pixels.sum), t.part[:0]
	parts := [][]byte{pixels.blocks}
	if first {
		t.part, parts = t.format.appendStart(t.part, t.width, t.height), slices.Insert(parts, 0, zlibHeader)
	}
	if last {
		t.part = appendEnd(pngchunk.Append(t.part, "IDAT", append(parts, zlibTrailer(t.sum))...))
	} else {
		t.part = pngchunk.Append(t.part, "IDAT", parts...)
	}
	return t.part
}
