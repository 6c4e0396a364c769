package picture

import (
	"image"

	"tumble/internal/bitmap"
)

// A Picture is a decoded file. It is safe for concurrent use.
type Picture struct {
	// Delays holds the seconds for which each frame shows. It is nil for a still.
	Delays []float64

	frames      []storedFrame
	size        image.Point // As stored.
	orientation bitmap.Orientation
	toSRGB      conversion // Nil where the stored colours are sRGB.
	strip       *strip
}

func newPicture(h header, frames []storedFrame, strip *strip) *Picture {
	p := &Picture{
		frames: frames, size: h.size, orientation: h.orientation,
		toSRGB: newConversion(h.profile, h.channels), strip: strip,
	}
	if strip != nil {
		p.Delays = strip.delays()
	} else {
		for _, frame := range frames {
			p.Delays = append(p.Delays, frame.seconds)
		}
	}
	if len(p.Delays) == 1 {
		p.Delays = nil
	}
	return p
}

// Cut returns, for each frame, the part of the upright picture in rect, resized
// to width x height, premultiplied and in sRGB. The rectangle must lie within
// the picture. The results may share memory with it and must not be changed.
func (p *Picture) Cut(rect image.Rectangle, width, height int) []*image.RGBA {
	size := image.Pt(width, height)
	if p.strip != nil {
		return p.strip.play(func(corner image.Point) *image.RGBA {
			return p.cutFrame(p.frames[0], rect.Add(corner), size)
		})
	}
	cuts := make([]*image.RGBA, len(p.frames))
	for i, frame := range p.frames {
		cuts[i] = p.cutFrame(frame, rect, size)
	}
	return cuts
}

// cutFrame shrinks first, so that every other step works on the fewest pixels.
func (p *Picture) cutFrame(frame storedFrame, rect image.Rectangle, size image.Point) *image.RGBA {
	cut := frame.pixels.cut(p.orientation.Source(rect, p.size), p.orientation.Size(size))
	if p.toSRGB != nil {
		cut = p.toSRGB.apply(cut)
	}
	return p.orientation.Apply(cut)
}
