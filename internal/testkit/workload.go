package testkit

import (
	"image"
	"math/rand/v2"

	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// A subject gives the opaque colour at a place, in eighths of a pixel.
type subject func(u, v int) uint32

// photograph is smooth, with a little grain.
func photograph(u, v int) uint32 {
	wave := func(t int) int { return 20 + max(t%400-200, 200-t%400) }
	var source rand.PCG
	source.Seed(uint64(u/16), uint64(v/16))
	grain := int(source.Uint64() % 24)
	return frame.Opaque(uint8(wave(u/9)+grain), uint8(wave((u+v)/17)+grain), uint8(wave(v/11)+grain)).Pixel()
}

// pixelArt is squares of a few colours.
func pixelArt(u, v int) uint32 {
	u, v = u/110, v/110
	return uint32(u*u*7+v*v*v*3+u*v)%11*0x1b3a17 | 0xff000000
}

// flatFaces is two plain colours.
func flatFaces(u, _ int) uint32 { return uint32(u/1500%2)*0x3060c0 | 0xff102010 }

// tilted returns a frame that stands in for a rendered one: a tilted square of
// the subject, over most of the height, with anti-aliased edges.
func tilted(backdrop *frame.Backdrop, colorAt subject) *frame.Frame {
	f, half := frame.New(backdrop), 3*backdrop.Height
	Paint(f, image.Rect(0, 0, f.Width, f.Height), func(x, y int) uint32 {
		var samples [4]uint32
		for i := range samples {
			dx, dy := 8*x+2*i-4*f.Width, 8*y+(4*i+i/2*2)%8-4*f.Height
			if u, v := (61*dx+19*dy)>>6, (61*dy-19*dx)>>6; max(u, -u, v, -v) < half {
				samples[i] = colorAt(u+half, v+half)
			}
		}
		var sums [4]uint32
		for i, channel := range kernel.Bytes(samples[:]) {
			sums[i%4] += uint32(channel)
		}
		return sums[0]/4 | sums[1]/4<<8 | sums[2]/4<<16 | sums[3]/4<<24
	})
	return f
}

// A Workload is a frame for benchmarks and size comparisons.
type Workload struct {
	Name  string
	Frame *frame.Frame
}

// Workloads returns the kinds of frame that users bring, at one size.
func Workloads(width, height int) []Workload {
	dark := frame.Opaque(20, 22, 28)
	plain := frame.Solid(width, height, dark)
	return []Workload{
		{"photograph", tilted(plain, photograph)},
		{"transparent", tilted(frame.Solid(width, height, frame.Color{}), photograph)},
		{"pixel-art", tilted(plain, pixelArt)},
		{"flat-faces", tilted(plain, flatFaces)},
		{"flat-on-gradient", tilted(frame.Gradient(width, height, dark, frame.Opaque(250, 160, 0)), flatFaces)},
	}
}
