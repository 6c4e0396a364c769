package export

import (
	"context"
	"errors"
	"sync"

	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/render"
)

// onePeriod returns the shortest start of an endless reel that the rest only repeats.
func (s *studio) onePeriod(ctx context.Context, r reel) (reel, error) {
	count := r.frames.count()
	if r.scene.Timing.Plays != frame.Forever || count != r.scene.Timing.Frames {
		return r, nil
	}
	type easel struct {
		renderer *render.Renderer
		frame    *frame.Frame
	}
	easels := sync.Pool{New: func() any { return &easel{render.New(r.scene), frame.New(r.scene.Backdrop)} }}
	unlike := errors.New("the frames differ")
	for period := 1; period <= count/2; period++ {
		if count%period != 0 {
			continue
		}
		rest := reel{scene: r.scene, frames: r.frames.between(period, count)}
		// A wrong period nearly always ends the pass at its first frame.
		err := s.draw(ctx, rest, visiting(func(position int, f *frame.Frame) error {
			e := easels.Get().(*easel)
			defer easels.Put(e)
			if e.renderer.Draw(e.frame, r.instant(position%period)); !looksTheSame(f, e.frame) {
				return unlike
			}
			return nil
		}))
		if !errors.Is(err, unlike) {
			r.frames = r.frames.between(0, period)
			return r, err
		}
	}
	return r, nil
}

// looksTheSame allows only for rounding: after a quarter turn other faces are drawn
// in the same places, by other arithmetic.
func looksTheSame(a, b *frame.Frame) bool {
	const (
		worstDistance = 12 // Squared: two levels in each colour.
		rarity        = 100
	)
	var differing, pixels int
	for y, span := range a.Spans {
		span = span.Union(b.Spans[y])
		pixels += span.End - span.Start
		rowA, rowB := a.Row(y), b.Row(y)
		for x := span.Start; x < span.End; x++ {
			if rowA[x] == rowB[x] {
				continue
			}
			if kernel.ColorDistance(kernel.Premultiply(rowA[x]), kernel.Premultiply(rowB[x])) > worstDistance {
				return false
			}
			differing++
		}
	}
	return differing*rarity <= pixels
}
