package bitmap

import (
	"image"

	"tumble/internal/kernel"
)

// An Orientation is one of the eight ways to lay a picture down: first the
// mirrors, then the exchange of rows and columns. The zero value changes nothing.
type Orientation struct {
	MirrorX, MirrorY, Transpose bool
}

// Size returns the size that a picture has after the change, or had before it.
func (o Orientation) Size(size image.Point) image.Point {
	if o.Transpose {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Source returns the part of an unchanged picture of the given size that ends up in rect.
func (o Orientation) Source(rect image.Rectangle, size image.Point) image.Rectangle {
	rect = image.Rectangle{Min: o.Size(rect.Min), Max: o.Size(rect.Max)}
	if o.MirrorX {
		rect.Min.X, rect.Max.X = size.X-rect.Max.X, size.X-rect.Min.X
	}
	if o.MirrorY {
		rect.Min.Y, rect.Max.Y = size.Y-rect.Max.Y, size.Y-rect.Min.Y
	}
	return rect
}

// Apply returns the changed picture.
func (o Orientation) Apply(src *image.RGBA) *image.RGBA {
	if o == (Orientation{}) {
		return atOrigin(src)
	}
	size := src.Rect.Size()
	dst := image.NewRGBA(image.Rectangle{Max: o.Size(size)})
	pixels := kernel.Pixels(dst.Pix)
	first, stepX, stepY := 0, 1, size.X
	if o.Transpose {
		stepX, stepY = size.Y, 1
	}
	if o.MirrorX {
		first, stepX = first+(size.X-1)*stepX, -stepX
	}
	if o.MirrorY {
		first, stepY = first+(size.Y-1)*stepY, -stepY
	}
	for y := range size.Y {
		at := first + y*stepY
		for _, pixel := range Row(src, y) {
			pixels[at] = pixel
			at += stepX
		}
	}
	return dst
}
