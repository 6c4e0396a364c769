package picture

import (
	"image"
	"image/draw"
	"slices"

	"tumble/internal/bitmap"
	"tumble/internal/kernel"
)

// A patch is a frame as GIF, APNG and WebP store it: a change to the canvas.
type patch struct {
	pixels   *image.RGBA
	at       image.Point
	replaces bool // It is not blended with what is there.
	disposal disposal
	seconds  float64
}

// disposal says what becomes of a patch's rectangle once it has been shown.
type disposal int

const (
	keepPatch disposal = iota
	clearPatch
	undoPatch
)

// unstatedDelay is how long browsers show a frame that asks for no time.
const unstatedDelay = 0.1

// compose lays count patches in turn on a transparent canvas. The imaging
// library has its own version, which disposes of the whole canvas instead of
// the patch and takes the first patch's size for the picture's.
func compose(size image.Point, count int, nextPatch func(i int) (patch, error)) ([]storedFrame, error) {
	frames := make([]storedFrame, count)
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	for i := range frames {
		p, err := nextPatch(i)
		if err != nil {
			return nil, err
		}
		area := image.Rectangle{Max: p.pixels.Rect.Size()}.Add(p.at).Intersect(canvas.Rect)
		shown := copyOf(canvas)
		p.paint(shown.SubImage(area).(*image.RGBA))
		if p.seconds == 0 {
			p.seconds = unstatedDelay
		}
		frames[i] = storedFrame{interleaved{shown}, p.seconds}
		switch p.disposal {
		case keepPatch:
			canvas = shown
		case clearPatch:
			canvas = copyOf(shown)
			draw.Draw(canvas, area, image.Transparent, image.Point{}, draw.Src)
		case undoPatch:
		}
	}
	return frames, nil
}

func (p patch) paint(dst *image.RGBA) {
	for y := range dst.Rect.Dy() {
		row := bitmap.Row(dst, y)
		if p.replaces {
			clear(row)
		}
		for x, pixel := range bitmap.Row(p.pixels, y)[:len(row)] {
			row[x] = kernel.Over(pixel, row[x])
		}
	}
}

func copyOf(src *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(src.Pix), Stride: src.Stride, Rect: src.Rect}
}
