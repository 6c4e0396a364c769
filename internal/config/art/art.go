// Package art makes what is shown on faces: it cuts, turns and fits pictures,
// draws labels, and keeps no more detail than the output can show.
package art

import (
	"image"
	"math"

	"tumble/internal/bitmap"
	"tumble/internal/draw2d"
	"tumble/internal/frame"
	"tumble/internal/geom"
	"tumble/internal/picture"
)

// An Art describes a part of a picture, or without a File a label, or without
// Text a flat colour. Equal Arts are made once.
type Art struct {
	File *picture.File
	// Rect is the part of the file to show.
	Rect   image.Rectangle
	Flip   Flip
	Rotate int
	Fit    Fit
	// Aspect is the face's width over its height. It is 0 where it does not matter.
	Aspect  float64
	Backing Backing

	Text  string
	Style draw2d.Style
}

// A Flip mirrors a picture.
type Flip int

// The flips.
const (
	Unflipped Flip = iota
	Horizontal
	Vertical
)

// A Fit says how a picture goes on a face of other proportions.
type Fit int

// The fits.
const (
	Stretch Fit = iota
	Cover
	Contain
	// AutoFit covers with a photograph, and contains a logo with a margin, on a backing.
	AutoFit
)

// A Backing is the colour behind a picture's transparent parts.
type Backing struct {
	Kind  BackingKind
	Color frame.Color
}

// BackingKind says how a backing is chosen.
type BackingKind int

// The kinds of backing.
const (
	NoBacking BackingKind = iota
	ColorBacking
	// AutoBacking picks a colour against which the picture stands out.
	AutoBacking
)

// Whole returns the art that is all of a picture.
func Whole(file *picture.File) Art {
	return Art{File: file, Rect: image.Rect(0, 0, file.Width, file.Height)}
}

// Size returns how many of the picture's pixels lie along the face's width and height.
func (a Art) Size() image.Point { return a.turned(a.Rect.Size()) }

// turned converts a size between the picture's axes and the face's.
func (a Art) turned(size image.Point) image.Point {
	if a.Rotate%180 != 0 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// OnFace returns the art for a face whose width is aspect times its height.
func (a Art) OnFace(aspect float64) Art {
	switch {
	case a.File == nil && a.Text != "", a.Fit == Contain, a.Fit == AutoFit:
		a.Aspect = aspect
	case a.Fit == Cover:
		if a.Rotate%180 != 0 {
			aspect = 1 / aspect
		}
		a.Rect, a.Fit = bitmap.CoverRect(a.Rect.Size(), aspect).Add(a.Rect.Min), Stretch
	}
	return a
}

// IsPixelArt reports whether the art is a small picture that a face of so many
// pixels enlarges.
func (a Art) IsPixelArt(view geom.Vec2) bool {
	// The slack keeps a picture at 1:1 from counting as enlarged through rounding.
	scale := a.magnification(view)
	return a.File != nil && a.isSmall() && max(scale.X, scale.Y) > 1.000001
}

// smallSide is the most texels a side that pixel art has.
const smallSide = 64

func (a Art) isSmall() bool { return max(a.Rect.Dx(), a.Rect.Dy()) <= smallSide }

// magnification returns the pixels for each of the picture's own, on a face of so many pixels.
func (a Art) magnification(view geom.Vec2) geom.Vec2 {
	size := a.Size()
	x, y := view.X/float64(size.X), view.Y/float64(size.Y)
	switch a.Fit {
	case Contain:
		// A face that is only seen aslant is short along one axis, so measure it by the other.
		width := max(view.X, geom.Mul(view.Y, a.Aspect))
		x = min(width/float64(size.X), width/a.Aspect/float64(size.Y))
		y = x
	case AutoFit:
		x = max(x, y)
		y = x
	}
	return geom.Vec2{X: x, Y: y}
}

// detail returns the size, along the face's axes, at which to make the art for a
// face of so many pixels.
func (a Art) detail(view geom.Vec2) image.Point {
	switch {
	case a.File != nil:
		scale, size := a.magnification(view), a.Size()
		return image.Pt(shrunk(size.X, scale.X), shrunk(size.Y, scale.Y))
	case a.Text != "":
		longest := int(geom.Clamp(geom.Mul(max(view.X, view.Y), keptDetail), 128, 2048))
		return bitmap.CoverRect(image.Pt(longest, longest), a.Aspect).Size()
	}
	return image.Pt(1, 1)
}

// A picture is shrunk if it has more than wastedDetail texels for each pixel of
// its largest view, and then keeps keptDetail: with fewer, filtering it twice would show.
// It always keeps cheapSide, which costs little and leaves small outputs to the mipmaps.
const (
	cheapSide    = 256
	wastedDetail = 3
	keptDetail   = 1.5
)

func shrunk(length int, magnification float64) int {
	if geom.Mul(magnification, wastedDetail) >= 1 || length <= cheapSide {
		return length
	}
	return max(cheapSide, int(math.Ceil(geom.Mul(geom.Mul(magnification, keptDetail), float64(length)))))
}
