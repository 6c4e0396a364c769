package export

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/render"
)

// onePeriod returns the shortest start of an endless reel that the rest only repeats.
func (s *studio) onePeriod(ctx context.Context, r reel) (reel, error) {
	if r.scene.Timing.Plays != frame.Forever {
		return r, nil
	}
	easels := &sync.Pool{New: func() any { return &easel{render.New(r.scene), frame.New(r.scene.Backdrop)} }}
	for count, period := r.frames.count(), 1; period <= count/2; period++ {
		if count%period != 0 {
			continue
		}
		if err := s.checkPeriod(ctx, r, period, easels); !errors.Is(err, errUnlike) {
			r.frames = r.frames.between(0, period)
			return r, err
		}
	}
	return r, nil
}

// An easel draws a frame to compare another with.
type easel struct {
	renderer *render.Renderer
	frame    *frame.Frame
}

var errUnlike = errors.New("the frames differ")

// checkPeriod returns errUnlike unless every frame repeats one of the first period.
// A wrong period nearly always fails at its first frame.
func (s *studio) checkPeriod(ctx context.Context, r reel, period int, easels *sync.Pool) error {
	rest := reel{scene: r.scene, frames: r.frames.between(period, r.frames.count())}
	var doubts atomic.Int64
	return s.draw(ctx, rest, visiting(func(position int, f *frame.Frame) error {
		e := easels.Get().(*easel)
		defer easels.Put(e)
		e.renderer.Draw(e.frame, r.instant(position%period))
		// Rounding is faint, and goes past a level or two only in a rare pose, as when
		// two faces tie. A mark on one face, however faint, shows for as long as that face.
		switch worst, mean := difference(f, e.frame); {
		case worst <= 3*2*2 && mean <= 0.01:
		case worst > 3*16*16 || mean > 1 || doubts.Add(1) > int64(rest.frames.count()/4):
			return errUnlike
		}
		return nil
	}))
}

// difference returns the worst and the mean squared distance between the pixels drawn on two frames.
func difference(a, b *frame.Frame) (worst int32, mean float64) {
	var sum, pixels int64
	for y, span := range a.Spans {
		span = span.Union(b.Spans[y])
		pixels += int64(span.End - span.Start)
		rowA, rowB := a.Row(y), b.Row(y)
		span = span.Differing(rowA, rowB)
		for x := span.Start; x < span.End; x++ {
			distance := kernel.ColorDistance(kernel.Premultiply(rowA[x]), kernel.Premultiply(rowB[x]))
			worst, sum = max(worst, distance), sum+int64(distance)
		}
	}
	return worst, float64(sum) / float64(max(pixels, 1))
}
