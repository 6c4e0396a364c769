package render

import (
	"math"
	"slices"

	"tumble/internal/geom"
	"tumble/internal/kernel"
)

// unshaded marks a piece whose colours nothing has asked for yet.
const unshaded = -1

const (
	// depthPerFilter is the share by which depth may change along a stretch of
	// pixels that have one filter.
	depthPerFilter = 0.08
	// shortestStretch keeps the choice of filters cheap beside their use.
	shortestStretch = 2 * kernel.Lanes
	// longestStretch keeps the kernel's single precision well within a texel.
	longestStretch = 1024
)

// A shader finds the colours of one row's pieces, each when first asked, so
// that hidden pieces cost nothing.
type shader struct {
	// zoom is how many of its pixels span one of the canvas.
	zoom float64
	// pointSamples reads the picture at a pixel's centre and not over its area.
	pointSamples bool

	y        float64 // Of the row's centre.
	colours  []uint32
	sampling kernel.Sampling
}

func (s *shader) beginRow(y int) { s.y, s.colours = float64(y)+0.5, s.colours[:0] }

// at returns the piece's premultiplied colour at pixel x.
func (s *shader) at(p *piece, x int) uint32 { return s.from(p, x)[0] }

// from returns the piece's colours from pixel x on.
func (s *shader) from(p *piece, x int) []uint32 {
	if p.colours == unshaded {
		s.shade(p)
	}
	return s.colours[p.colours+x-p.start:]
}

func (s *shader) shade(p *piece) {
	length := p.end - p.start
	p.colours = len(s.colours)
	s.colours = slices.Grow(s.colours, length+kernel.Lanes)[:p.colours+length]
	colours := s.colours[p.colours:]
	for done := 0; done < length; {
		x := float64(p.start+done) + 0.5
		stretch := length - done
		if stretch > shortestStretch {
			stretch = p.surface.stretch(x, s.y, stretch)
		}
		s.sample(colours[done:done+stretch], &p.surface, x)
		done += stretch
	}
}

// stretch returns how many of the pixels left, from x on, can share a filter.
func (s *surface) stretch(x, y float64, left int) int {
	even := geom.Mul(depthPerFilter, s.divisorRange.clamp(s.divisor.at(x, y))) / math.Abs(s.divisor.X)
	return min(left, int(geom.Clamp(even, shortestStretch, longestStretch))&^(kernel.Lanes-1))
}

// sample fills dst with the surface's colours, starting at the pixel centred on x.
func (s *shader) sample(dst []uint32, surface *surface, x float64) {
	var right, down geom.Vec2
	if !s.pointSamples {
		right, down = surface.footprint(x+geom.Mul(float64(len(dst)-1), 0.5), s.y)
	}
	f := newFilter(surface, right, down)
	k := &s.sampling
	// Only ratios count, so scale to where single precision has room at any size of scene.
	scale := 1 / surface.divisorRange.high
	w, wStep := geom.Mul(surface.divisor.at(x, s.y), scale), geom.Mul(surface.divisor.X, scale)
	k.W, k.WStep = float32(w), float32(wStep)
	k.Across, k.Down, k.Stride = int32(f.across), int32(f.down), int32(f.level.Stride)
	k.Repeat, k.Tint = surface.texture.Repeats, surface.tint

	setAxis := func(a *kernel.Axis, along *plane, within interval, texels int, across, down float64) {
		size := float64(texels)
		// The kernel has texel centres at whole numbers, half a texel before ours.
		a.At = float32(geom.Mul(along.at(x, s.y), geom.Mul(scale, size)) - geom.Mul(w, 0.5))
		a.Step = float32(geom.Mul(along.X, geom.Mul(scale, size)) - geom.Mul(wStep, 0.5))
		a.Across, a.Down = float32(across), float32(down)
		a.First = float32(geom.Mul(-0.5, geom.Mul(across, float64(f.across-1))+geom.Mul(down, float64(f.down-1))))
		a.Sharp = f.sharpness(across, down, s.zoom, surface.material.Nearest)
		a.Low, a.High = tapLimits(within, size, k.Repeat)
		if k.Repeat {
			a.Size, a.Inverse = float32(size), 1/float32(size)
		}
	}
	setAxis(&k.U, &surface.u, surface.uRange, f.level.Width, f.acrossStep.X, f.downStep.X)
	setAxis(&k.V, &surface.v, surface.vRange, f.level.Height, f.acrossStep.Y, f.downStep.Y)
	kernel.Sample(dst, f.level.Texels, k)
}

// tapLimits returns kernel.Axis.Low and High for a polygon's range of the
// picture. They reach to the centre of every texel that it touches, so that a
// picture at 1:1 is unchanged however its mesh is divided.
func tapLimits(within interval, size float64, repeats bool) (low, high float32) {
	from, to := geom.Mul(within.low, size), geom.Mul(within.high, size)
	from, to = min(from-0.5, math.Floor(from)), max(to-0.5, math.Ceil(to)-1)
	if !repeats {
		from, to = geom.Clamp(from, 0, size-1), geom.Clamp(to, 0, size-1)
	}
	return float32(from), float32(to)
}
