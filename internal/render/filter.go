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
	// leastTexels is how many texels of a mipmap must remain across a pixel's
	// footprint. With fewer, the mipmap's own blur would show.
	leastTexels = 1.25
	// mipmapTaps is the most taps taken before moving to a smaller mipmap.
	mipmapTaps = 20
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
	f := filter{level: s.texture.Level(0), across: 1, down: 1}
	f.acrossStep, f.downStep = inTexels(right, f.level), inTexels(down, f.level)
	xx, yy := f.acrossStep.Dot(f.acrossStep), f.downStep.Dot(f.downStep)
	if xx <= tapReach*tapReach && yy <= tapReach*tapReach {
		return f
	}
	// The footprint is longest and shortest along the eigenvectors of this matrix.
	xy, mean := f.acrossStep.Dot(f.downStep), geom.Mul(xx+yy, 0.5)
	spread := geom.Vec2{X: xx - mean, Y: xy}.Length()
	long, short := math.Sqrt(mean+spread), math.Sqrt(max(mean-spread, 0))

	level, shrink, limit := 0, 1.0, kernel.MaxTaps
	if s.material.Mipmap {
		limit = mipmapTaps
		for level+1 < s.texture.Levels() &&
			(short*shrink >= 2*leastTexels || tapsFor(long*shrink)*tapsFor(short*shrink) > limit) {
			level, shrink = level+1, geom.Mul(shrink, 0.5)
		}
		f.level = s.texture.Level(level)
	}
	f.across, f.down = tapsFor(math.Sqrt(xx)*shrink), tapsFor(math.Sqrt(yy)*shrink)
	if along, beside := tapsFor(long*shrink), tapsFor(short*shrink); along*beside < f.across*f.down {
		// Turning the pixel to lie along a slanted footprint saves taps, and keeps its spread.
		axis := geom.Vec2{X: xy, Y: mean + spread - xx}
		if xx > yy {
			axis = geom.Vec2{X: mean + spread - yy, Y: xy}
		}
		axis = axis.Scale(1 / axis.Length())
		right, down = right.Scale(axis.X).Add(down.Scale(axis.Y)), down.Scale(axis.X).Sub(right.Scale(axis.Y))
		f.across, f.down = along, beside
	}
	for f.across*f.down > limit {
		if f.across > f.down {
			f.across = f.across * 3 / 4
		} else {
			f.down = f.down * 3 / 4
		}
	}
	f.acrossStep = inTexels(right, f.level).Scale(1 / float64(f.across))
	f.downStep = inTexels(down, f.level).Scale(1 / float64(f.down))
	return f
}

func tapsFor(texels float64) int {
	return int(math.Ceil(geom.Clamp(geom.Mul(texels, 1/tapReach), 1, kernel.MaxTaps)))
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
	squared := share.Dot(share)
	if !nearest {
		pixel := geom.Vec2{X: geom.Mul(across, float64(f.across)), Y: geom.Mul(down, float64(f.down))}.Scale(zoom)
		squared += max(1-pixel.Dot(pixel), 0)
	}
	if squared >= 1 {
		return 1
	}
	return float32(geom.Clamp(1/math.Sqrt(squared), 1, sharpest))
}
