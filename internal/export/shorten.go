package export

import (
	"context"
	"errors"
	"sync"

	"tumble/internal/encode/gif"
	"tumble/internal/frame"
	"tumble/internal/geom"
	"tumble/internal/kernel"
	"tumble/internal/render"
)

// playable returns the reel at a length and rate that an output's format and destination can play.
func (p *plan) playable(o Output, r reel) reel {
	if seconds := r.timing().Seconds(); o.Limits.Seconds > 0 && seconds > o.Limits.Seconds {
		r = r.hurried(o.Limits.Seconds)
		p.notef("%s may last %g s, so the motion of %.2f s is played faster", o.Path, o.Limits.Seconds, seconds)
	}
	if timing := r.scene.Timing; o.Limits.FPS > 0 && timing.Rate.FPS() > float64(o.Limits.FPS) {
		r = r.retimed(timing.WithFrames(max(int(geom.Mul(timing.Seconds(), float64(o.Limits.FPS))), 1)))
		p.notef("%s may play %d fps, so it is drawn at that rate; its length is the same", o.Path, o.Limits.FPS)
	}
	if timing := r.scene.Timing; o.Format == GIF && gif.Playable(timing) != timing {
		r = r.retimed(gif.Playable(timing))
		p.notef("GIF plays at most %d fps, so it is drawn at that rate instead of %.4g; its length is the same", gif.MaxFPS, timing.Rate.FPS())
	}
	return r
}

// hurried returns the same motion played in at most so many seconds, at the same rate.
func (r reel) hurried(seconds float64) reel {
	timing := r.scene.Timing
	r = r.thinned(max(int(geom.Mul(seconds, timing.Rate.FPS())), 1))
	faster := *r.scene
	faster.Timing.Rate = timing.Rate
	faster.Pace = geom.Mul(faster.Pace, float64(timing.Frames)) / float64(faster.Timing.Frames)
	r.scene = &faster
	return r
}

// thinned returns the same motion and length in at most so many frames.
func (r reel) thinned(frames int) reel {
	if frames >= r.frames.count() {
		return r
	}
	timing := r.scene.Timing
	r = r.retimed(timing.WithFrames(max(timing.Frames*frames/r.frames.count(), 1)))
	r.frames = r.frames.between(0, frames)
	return r
}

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
	easels := sync.Pool{New: func() any { return easel{render.New(r.scene), frame.New(r.scene.Backdrop)} }}
	unlike := errors.New("the frames differ")
	for period := 1; period <= count/2; period++ {
		if count%period != 0 {
			continue
		}
		rest := reel{scene: r.scene, frames: r.frames.between(period, count)}
		// A wrong period nearly always ends the pass at its first frame.
		err := s.draw(ctx, rest, visiting(func(position int, f *frame.Frame) error {
			e := easels.Get().(easel)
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

// looksTheSame allows for rounding: after a quarter turn other faces are drawn in
// the same places, and a sample on an edge may fall to the other side.
func looksTheSame(a, b *frame.Frame) bool {
	const worstLevels = 32
	var sum, pixels int
	for y, span := range a.Spans {
		span = span.Union(b.Spans[y])
		pixels += span.End - span.Start
		rowA, rowB := a.Row(y), b.Row(y)
		for x := span.Start; x < span.End; x++ {
			if rowA[x] == rowB[x] {
				continue
			}
			for p, q := kernel.Premultiply(rowA[x]), kernel.Premultiply(rowB[x]); p != q; p, q = p>>8, q>>8 {
				off := int(p&0xff) - int(q&0xff)
				if off = max(off, -off); off > worstLevels {
					return false
				}
				sum += off
			}
		}
	}
	return sum <= pixels
}
