// Package texture keeps pictures in the form that the renderer samples: padded
// for bilinear reads, with smaller copies made on demand.
package texture

import (
	"image"
	"math/bits"
	"sync"

	"tumble/internal/bitmap"
	"tumble/internal/kernel"
)

// Wrap says what lies beyond a picture's edges.
type Wrap int

// The wrap modes.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// Beyond reports whether u or v lies far enough outside a picture for its Wrap to show.
func Beyond(coordinate float64) bool { return coordinate < -0.01 || coordinate > 1.01 }

// A Texture is an immutable picture and its mipmaps. It is safe for concurrent use.
type Texture struct {
	// Opaque says that no texel has any transparency.
	Opaque bool
	// Repeats says that coordinates past an edge come in again at the other.
	Repeats bool
	// Period is how far u and v run across the stored texels: 2 where these hold
	// the picture and its mirror images, else 1.
	Period       float64
	levels, soft []func() *Level
}

// A Level is a texture at one resolution.
type Level struct {
	Width, Height int
	// Texels holds premultiplied pixels, with one column and one row more than
	// the picture has: those that a bilinear read finds past its last texels.
	Texels []uint32
	Stride int
	// Soft says that each texel is the mean of the 2x2 from its place on, and so
	// lies half a texel further right and down. One tap then does the work of four.
	Soft bool
}

// New returns a texture that shows the picture, which it does not keep.
func New(picture *image.RGBA, wrap Wrap) *Texture {
	t := &Texture{Opaque: picture.Opaque(), Repeats: wrap != Clamp, Period: 1}
	if wrap == Mirror {
		picture, t.Period = withMirrorImages(picture), 2
	}
	full := newLevel(picture, t.Repeats)
	t.levels = []func() *Level{func() *Level { return full }}
	for i := range bits.Len(uint(max(full.Width, full.Height) - 1)) {
		t.levels = append(t.levels, sync.OnceValue(func() *Level {
			larger := t.Level(i)
			return newLevel(bitmap.Resize(larger.picture(), (larger.Width+1)/2, (larger.Height+1)/2), t.Repeats)
		}))
	}
	for _, level := range t.levels {
		t.soft = append(t.soft, sync.OnceValue(func() *Level { return level().softened(t.Repeats) }))
	}
	return t
}

// Levels returns the number of levels; the last is a single texel.
func (t *Texture) Levels() int { return len(t.levels) }

// Level returns the texture halved i times.
func (t *Texture) Level(i int) *Level { return t.levels[i]() }

// Soft returns level i softened.
func (t *Texture) Soft(i int) *Level { return t.soft[i]() }

func newLevel(picture *image.RGBA, repeats bool) *Level {
	return fillLevel(picture.Rect.Dx(), picture.Rect.Dy(), repeats, func(row []uint32, y int) { copy(row, bitmap.Row(picture, y)) })
}

func (l *Level) softened(repeats bool) *Level {
	soft := fillLevel(l.Width, l.Height, repeats, func(row []uint32, y int) {
		kernel.Soften(row, l.Texels[y*l.Stride:], l.Texels[(y+1)*l.Stride:])
	})
	soft.Soft = true
	return soft
}

// fillLevel returns a level whose rows come from fill.
func fillLevel(width, height int, repeats bool, fill func(row []uint32, y int)) *Level {
	l := &Level{Width: width, Height: height, Stride: width + 1}
	if width >= 128 {
		// An odd number of cache lines a row spreads a column over the whole cache.
		l.Stride = ((l.Stride+15)/16 | 1) * 16
	}
	l.Texels = make([]uint32, l.Stride*(height+1))
	pastRight, pastBottom := width-1, height-1
	if repeats {
		pastRight, pastBottom = 0, 0
	}
	for y := range height {
		row := l.Texels[y*l.Stride:]
		fill(row[:width], y)
		row[width] = row[pastRight]
	}
	copy(l.Texels[height*l.Stride:], l.Texels[pastBottom*l.Stride:][:l.Stride])
	return l
}

func (l *Level) picture() *image.RGBA {
	return &image.RGBA{Pix: kernel.Bytes(l.Texels), Stride: 4 * l.Stride, Rect: image.Rect(0, 0, l.Width, l.Height)}
}

// withMirrorImages returns the 2x2 block whose plain repetition is the picture mirrored.
func withMirrorImages(picture *image.RGBA) *image.RGBA {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	block := image.NewRGBA(image.Rect(0, 0, 2*width, 2*height))
	for y := range height {
		row := bitmap.Row(block, y)
		for x, pixel := range bitmap.Row(picture, y) {
			row[x], row[2*width-1-x] = pixel, pixel
		}
		copy(bitmap.Row(block, 2*height-1-y), row)
	}
	return block
}
