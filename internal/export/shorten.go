package export

import (
	"context"

	"tumble/internal/encode/gif"
	"tumble/internal/geom"
)

// playable returns the reel at a rate that an output's format and destination can play.
func (p *plan) playable(o Output, r reel) reel {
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

// skipsRepeats reports whether the output may leave out frames that only repeat
// others. A scene keeps all that it asks for, unless there is a budget.
func (p *part) skipsRepeats() bool {
	if p.plan.job.Frames.given() {
		return false
	}
	if p.Output.Limits.Bytes > 0 {
		// A video does not loop, unless it is a sticker.
		return p.format == GIF || p.format == APNG || p.format == WebP || p.Output.Limits.Seconds > 0
	}
	return p.format == GIF && p.plan.loaded.FromPictures
}

// trim leaves out the frames that the output can do without, and fits the rest to its destination.
func (p *part) trim(ctx context.Context, s *studio) (err error) {
	if p.skipsRepeats() {
		if p.reel, err = s.onePeriod(ctx, p.reel); err != nil {
			return err
		}
	}
	if seconds, limit := p.reel.timing().Seconds(), p.Output.Limits.Seconds; limit > 0 && seconds > limit {
		p.reel = p.reel.hurried(limit)
		p.plan.notef("%s may last %g s, so the motion of %.2f s is played faster", p.Output.Path, limit, seconds)
	}
	p.reel, err = p.sampled(ctx, s, p.reel.frames.count())
	return err
}

// sampled returns the part's motion as seen at so many even instants, or at as many as its destination allows.
func (p *part) sampled(ctx context.Context, s *studio, instants int) (r reel, err error) {
	for limit := p.Output.Limits.Frames; ; {
		r = p.reel.unheld().thinned(instants)
		// The other formats store a frame that repeats in a few bytes.
		if p.format == GIF && p.skipsRepeats() {
			r, err = s.joinHolds(ctx, r)
		}
		stored := r.frames.count()
		if err != nil || limit == 0 || stored <= limit {
			return r, err
		}
		// A pause takes one frame at any rate, so the count is only roughly in proportion.
		instants = max(instants-max(instants*(stored-limit)/stored/2, 1), limit)
		if r.heldUntil == 0 {
			instants = limit
		}
	}
}
