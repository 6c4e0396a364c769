// Package bitmap resizes, turns and crops premultiplied pictures, in integer
// arithmetic so that every CPU gives the same bytes.
//
// Inputs may be sub-images with any stride and are never changed. Results start
// at (0, 0), and share the input's memory where there is nothing to do.
package bitmap

import (
	"image"
	"math"

	"tumble/internal/geom"
	"tumble/internal/kernel"
)

// Row returns the pixels of row y, counted from the picture's top.
func Row(picture *image.RGBA, y int) []uint32 {
	return kernel.Pixels(picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()])
}

// Rotate returns the picture turned clockwise by a multiple of 90 degrees.
func Rotate(src *image.RGBA, clockwiseDegrees int) *image.RGBA {
	quarterTurns := [4]Orientation{
		{},
		{MirrorY: true, Transpose: true},
		{MirrorX: true, MirrorY: true},
		{MirrorX: true, Transpose: true},
	}
	return quarterTurns[clockwiseDegrees/90&3].Apply(src)
}

// CoverRect returns the largest centred part of a picture of the given size
// whose width is aspect times its height.
func CoverRect(size image.Point, aspect float64) image.Rectangle {
	width, height := float64(size.X), float64(size.Y)
	part := image.Pt(nearestWithin(geom.Mul(height, aspect), 1, size.X), nearestWithin(width/aspect, 1, size.Y))
	return centred(part, size)
}

// longestPaddedSide bounds what Contain allocates for a sliver of a face.
const longestPaddedSide = 8192

// Contain returns the picture centred on transparency, on the smallest canvas
// whose width is aspect times its height. If that canvas would be huge, both
// are shrunk.
func Contain(src *image.RGBA, aspect float64) *image.RGBA {
	size := src.Rect.Size()
	width, height := float64(size.X), float64(size.Y)
	paddedWidth, paddedHeight := max(width, geom.Mul(height, aspect)), max(height, width/aspect)
	longest := max(longestPaddedSide, size.X, size.Y)
	scale := min(1, float64(longest)/max(paddedWidth, paddedHeight))
	scaled := func(length float64) int { return nearestWithin(geom.Mul(length, scale), 1, longest) }

	return Centred(Resize(src, scaled(width), scaled(height)), image.Pt(scaled(paddedWidth), scaled(paddedHeight)))
}

// Centred returns the picture in the middle of a transparent canvas that is no smaller.
func Centred(src *image.RGBA, canvas image.Point) *image.RGBA {
	if canvas == src.Rect.Size() {
		return atOrigin(src)
	}
	dst := image.NewRGBA(image.Rectangle{Max: canvas})
	at := centred(src.Rect.Size(), canvas).Min
	for y := range src.Rect.Dy() {
		copy(Row(dst, at.Y+y)[at.X:], Row(src, y))
	}
	return dst
}

func nearestWithin(length float64, lo, hi int) int {
	return int(geom.Clamp(math.Round(length), float64(lo), float64(hi)))
}

func centred(inner, outer image.Point) image.Rectangle {
	return image.Rectangle{Max: inner}.Add(outer.Sub(inner).Div(2))
}

// atOrigin returns the same pixels with their top left corner at (0, 0).
func atOrigin(src *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: src.Pix, Stride: src.Stride, Rect: image.Rectangle{Max: src.Rect.Size()}}
}
