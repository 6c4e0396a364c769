// Package sheet lays a clip's frames out as one PNG, and describes it for game engines.
package sheet

import (
	"fmt"
	"image"

	"tumble/internal/encode"
	"tumble/internal/encode/png"
	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// maxSide is the largest texture that graphics cards commonly take.
const maxSide = 16384

// A Sheet is a grid of frames, row by row with no gaps. It holds one row at a time.
type Sheet struct {
	clip          encode.Clip
	cell          image.Point
	columns, rows int

	picture *png.Tall
	strip   *frame.Frame
	placed  int
}

// New lays out the sheet of a clip, as nearly square as it can be.
func New(clip encode.Clip, level png.Level) (*Sheet, error) {
	s := &Sheet{clip: clip, cell: image.Pt(clip.Backdrop.Width, clip.Backdrop.Height)}
	frames, widest, tallest := clip.Timing.Frames, maxSide/s.cell.X, maxSide/s.cell.Y
	if frames > widest*tallest {
		return nil, fmt.Errorf("a sprite sheet is at most %d pixels a side, which holds %d frames of %dx%d, not %d: lower the size or the fps",
			maxSide, widest*tallest, s.cell.X, s.cell.Y, frames)
	}
	shortest := maxSide + 1
	for columns := 1; columns <= min(frames, widest); columns++ {
		rows := (frames + columns - 1) / columns
		side := max(columns*s.cell.X, rows*s.cell.Y)
		if side < shortest || side == shortest && columns*rows <= s.columns*s.rows {
			s.columns, s.rows, shortest = columns, rows, side
		}
	}
	s.picture = png.NewTall(s.Size().X, s.Size().Y, !clip.Backdrop.Opaque(), level)
	return s, nil
}

// Size returns the picture's size.
func (s *Sheet) Size() image.Point { return image.Pt(s.columns*s.cell.X, s.rows*s.cell.Y) }

// place returns where frame i lies.
func (s *Sheet) place(i int) image.Point { return image.Pt(i%s.columns*s.cell.X, i/s.columns*s.cell.Y) }

// Append takes the next frame as straight R, G, B, A bytes. It returns the PNG's
// next bytes, if any, which last until the next call; the last frame ends the file.
func (s *Sheet) Append(rgba []byte) []byte {
	if s.strip == nil {
		// Spare cells are transparent, or black in a sheet without alpha.
		spare := frame.Color{}
		if s.clip.Backdrop.Opaque() {
			spare = frame.Opaque(0, 0, 0)
		}
		s.strip = frame.New(frame.Solid(s.Size().X, s.cell.Y, spare))
	}
	left := s.place(s.placed).X
	for y := range s.cell.Y {
		copy(kernel.Bytes(s.strip.Row(y)[left:][:s.cell.X]), rgba[4*y*s.cell.X:])
	}
	if s.placed++; s.placed%s.columns != 0 && s.placed < s.clip.Timing.Frames {
		return nil
	}
	for y := range s.cell.Y {
		s.strip.Spans[y] = frame.Span{End: s.strip.Width}
		s.strip.Drawn(y, frame.Span{End: left + s.cell.X})
	}
	return s.picture.Append(s.strip)
}
