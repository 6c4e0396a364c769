package render

import (
	"math"

	"tumble/internal/geom"
	"tumble/internal/kernel"
	"tumble/internal/texture"
)

const (
	// tapReach is the most texels that one tap stands for.
	tapReach = 1.15
	// softFrom and halveFrom are how many texels must lie across a pixel's footprint
	// for a softened level to be read, and a smaller one. With fewer, the level's
	// own blur would show.
	softFrom, halveFrom = 1.5, 4.2
	// mipmapTaps is the most taps taken before moving to a smaller level.
	mipmapTaps = 12
	// softSpread is what softening adds to the square of the width that a tap stands for.
	softSpread = 3
	// sharpest is the most that kernel.Axis.Sharp allows.
	sharpest = 4096
)

// A filter approximates the mean of a texture over a pixel by a grid of taps.
type filter struct {
	level        *texture.Level
	across, down int
	// acrossStep and downStep lead from one tap to the next, in the level's texels.
	acrossStep, downStep geom.Vec2
}

// newFilter returns the filter for a pixel whose sides, in the picture, are right and down.
func newFilter(s *surface, right, down geom.Vec2) filter {
	level := s.texture.Level(0)
	a, b := inTexels(right, level), inTexels(down, level)
	if a.Dot(a) <= tapReach*tapReach && b.Dot(b) <= tapReach*tapReach {
		return filter{level, 1, 1, a, b}
	}
	// Turned to lie along its footprint, a pixel needs fewer taps and keeps its spread.
	axis := longestAxis(a, b)
	long, short := right.Scale(axis.X).Add(down.Scale(axis.Y)), down.Scale(axis.X).Sub(right.Scale(axis.Y))
	length, width := inTexels(long, level).Length(), inTexels(short, level).Length()
	taps := tapsFor(length, tapReach) * tapsFor(width, tapReach)
	coarser := width >= softFrom || taps > mipmapTaps
	if s.stretchesEdges() {
		// A coarser level would stretch a mean of several rows, and not the outermost.
		coarser = taps > 4*kernel.MaxTaps
	}
	if s.material.Mipmap && coarser {
		i := 0
		for ; i+1 < s.texture.Levels() && (width >= halveFrom || tapsFor(length, 2*tapReach)*tapsFor(width, 2*tapReach) > mipmapTaps); i++ {
			length, width = geom.Mul(length, 0.5), geom.Mul(width, 0.5)
		}
		return softFilter(s.texture.Soft(i), long, short)
	}
	upright, turned := gridFilter(level, a, b), gridFilter(level, inTexels(long, level), inTexels(short, level))
	if turned.across*turned.down < upright.across*upright.down {
		return turned
	}
	return upright
}

// longestAxis returns the direction on the canvas in which a footprint with
// sides a and b is longest: an eigenvector of their dot products.
func longestAxis(a, b geom.Vec2) geom.Vec2 {
	lean := geom.Vec2{X: geom.Mul(a.Dot(a)-b.Dot(b), 0.5), Y: a.Dot(b)}
	if lean.Length() <= geom.Mul(a.Dot(a), 1e-6) {
		return geom.Vec2{X: 1}
	}
	axis := geom.Vec2{X: lean.Length() + lean.X, Y: lean.Y}
	if lean.X < 0 {
		axis = geom.Vec2{X: lean.Y, Y: lean.Length() - lean.X}
	}
	return axis.Scale(1 / axis.Length())
}

// gridFilter divides a footprint, whose sides are in the level's texels, evenly among its taps.
func gridFilter(level *texture.Level, a, b geom.Vec2) filter {
	across, down := tapsFor(a.Length(), tapReach), tapsFor(b.Length(), tapReach)
	for across*down > kernel.MaxTaps {
		if across > down {
			across = across * 3 / 4
		} else {
			down = down * 3 / 4
		}
	}
	return filter{level, across, down, a.Scale(1 / float64(across)), b.Scale(1 / float64(down))}
}

// softFilter spaces taps, each two texels wide, so that they spread as far as the footprint does.
func softFilter(level *texture.Level, long, short geom.Vec2) filter {
	space := func(side geom.Vec2, most int) (int, geom.Vec2) {
		side = inTexels(side, level)
		squared := side.Dot(side)
		taps := min(tapsFor(math.Sqrt(squared), 2*tapReach), most)
		if taps == 1 {
			return 1, side
		}
		return taps, side.Scale(math.Sqrt((squared - (softSpread + 1)) / geom.Mul(squared, float64(taps*taps-1))))
	}
	f := filter{level: level}
	f.across, f.acrossStep = space(long, mipmapTaps)
	f.down, f.downStep = space(short, kernel.MaxTaps/mipmapTaps)
	return f
}

func tapsFor(texels, reach float64) int {
	return int(math.Ceil(geom.Clamp(texels/reach, 1, kernel.MaxTaps)))
}

func inTexels(step geom.Vec2, level *texture.Level) geom.Vec2 {
	return geom.Vec2{X: geom.Mul(step.X, float64(level.Width)), Y: geom.Mul(step.Y, float64(level.Height))}
}

// sharpness returns kernel.Axis.Sharp for taps that are across and down apart
// along one texture coordinate.
//
// A tap stands for its share of the pixel, so it blends texels over that width.
// That keeps pixel art crisp with smooth borders. For a linear filter it adds
// what the whole pixel lacks of a blend one texel wide: an enlarged picture is
// then bilinear, and one at 1:1 is unchanged.
func (f *filter) sharpness(across, down, zoom float64, nearest bool) float32 {
	share := geom.Vec2{X: across, Y: down}
	pixel := geom.Vec2{X: geom.Mul(across, float64(f.across)), Y: geom.Mul(down, float64(f.down))}.Scale(zoom)
	squared := share.Dot(share)
	if f.level.Soft {
		// Narrower than this, a tap's place between two texels would be lost.
		const narrowest = 0.7
		squared = max(pixel.Dot(pixel)/geom.Mul(zoom, zoom)-softSpread, narrowest*narrowest)
	} else if !nearest {
		squared += max(1-pixel.Dot(pixel), 0)
	}
	if squared >= 1 {
		return 1
	}
	return float32(geom.Clamp(1/math.Sqrt(squared), 1, sharpest))
}
