// Package frame defines what passes from the renderer to the encoders: the
// picture, its backdrop, and the timing of a run of pictures.
package frame

import (
	"image"

	"tumble/internal/kernel"
)

// A Frame is one finished picture that knows its empty parts, so that clearing,
// differencing and encoding can skip them.
type Frame struct {
	Width, Height int
	// Pix holds every pixel, row by row, with red in the low byte and straight
	// alpha in the high one. A pixel with alpha 0 is 0.
	Pix      []uint32
	Backdrop *Backdrop
	// Spans holds, for each row, the columns outside which it equals the
	// backdrop. Spans are tight, so they follow from the pixels alone.
	Spans []Span
}

// A Span is the columns from Start up to, but not including, End. The empty
// span is the zero value.
type Span struct{ Start, End int }

// Empty reports whether s holds no column.
func (s Span) Empty() bool { return s.End <= s.Start }

// Union returns the smallest span that holds s and t.
func (s Span) Union(t Span) Span {
	switch {
	case s.Empty():
		return t
	case t.Empty():
		return s
	}
	return Span{min(s.Start, t.Start), max(s.End, t.End)}
}

// New returns a frame that shows only the backdrop.
func New(backdrop *Backdrop) *Frame {
	f := &Frame{
		Width: backdrop.Width, Height: backdrop.Height, Backdrop: backdrop,
		Pix:   make([]uint32, backdrop.Width*backdrop.Height),
		Spans: make([]Span, backdrop.Height),
	}
	for y := range f.Height {
		// Fresh memory is transparent already, and costs nothing until touched.
		if row := backdrop.Row(y); !backdrop.Flat(y) || row[0] != 0 {
			copy(f.Row(y), row)
		}
	}
	return f
}

// Row returns the pixels of row y.
func (f *Frame) Row(y int) []uint32 { return f.Pix[y*f.Width:][:f.Width] }

// Drawn records that row y has new pixels in span, and puts the backdrop back
// wherever else the row had been drawn on.
func (f *Frame) Drawn(y int, span Span) {
	row, backdrop, old := f.Row(y), f.Backdrop.Row(y), f.Spans[y]
	if end := min(old.End, span.Start); old.Start < end {
		copy(row[old.Start:end], backdrop[old.Start:])
	}
	if start := max(old.Start, span.End); start < old.End {
		copy(row[start:old.End], backdrop[start:])
	}
	f.Spans[y] = span.Differing(row, backdrop)
}

// Differing narrows s to the columns from the first to the last at which two rows differ.
func (s Span) Differing(a, b []uint32) Span {
	for s.Start < s.End && a[s.Start] == b[s.Start] {
		s.Start++
	}
	if s.Empty() {
		return Span{}
	}
	for a[s.End-1] == b[s.End-1] {
		s.End--
	}
	return s
}

// Bounds returns the smallest rectangle outside which f equals its backdrop.
func (f *Frame) Bounds() image.Rectangle {
	var bounds image.Rectangle
	for y, span := range f.Spans {
		bounds = bounds.Union(image.Rect(span.Start, y, span.End, y+1))
	}
	return bounds
}

// Changed returns the smallest rectangle outside which f equals before, a frame
// on the same backdrop.
func (f *Frame) Changed(before *Frame) image.Rectangle {
	var bounds image.Rectangle
	for y, span := range f.Spans {
		span = span.Union(before.Spans[y]).Differing(f.Row(y), before.Row(y))
		bounds = bounds.Union(image.Rect(span.Start, y, span.End, y+1))
	}
	return bounds
}

// Image returns f as a standard picture that shares its memory.
func (f *Frame) Image() *image.NRGBA {
	return &image.NRGBA{Pix: kernel.Bytes(f.Pix), Stride: 4 * f.Width, Rect: image.Rect(0, 0, f.Width, f.Height)}
}
