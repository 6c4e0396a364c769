package export

import (
	"slices"

	"tumble/internal/encode"
	"tumble/internal/frame"
	"tumble/internal/scene"
)

// A reel is the frames that an output shows, in order. Outputs with equal reels
// share one drawing of each frame.
type reel struct {
	scene  *scene.Scene
	frames selection
	// poster shows the scene's poster in place of the only frame's own instant.
	poster bool
	// heldUntil, if set, says that each frame shows until the next one's number, and the last until this.
	heldUntil int
}

func posterReel(s *scene.Scene) reel {
	number := s.At(*s.Poster).Frame
	return reel{scene: s, frames: newSelection(run{start: number, end: number + 1}), poster: true}
}

func (r reel) equal(other reel) bool {
	a, b := r.scene, other.scene
	return a.Timing == b.Timing && a.Pace == b.Pace && a.Duration == b.Duration &&
		r.poster == other.poster && r.heldUntil == other.heldUntil && slices.Equal(r.frames, other.frames)
}

// instant returns what the frame at a position shows.
func (r reel) instant(position int) scene.Instant {
	if r.poster {
		return r.scene.At(*r.scene.Poster)
	}
	return r.scene.Frame(r.frames.at(position))
}

// timing returns how the reel is played; with held frames, on average.
func (r reel) timing() frame.Timing {
	timing := r.scene.Timing
	if r.heldUntil > 0 {
		timing.Frames = r.heldUntil
		return timing.WithFrames(r.frames.count())
	}
	timing.Frames = r.frames.count()
	return timing
}

func (r reel) clip() encode.Clip { return encode.Clip{Backdrop: r.scene.Backdrop, Timing: r.timing()} }

// only returns the reel of the frames at some positions.
func (r reel) only(positions []int) reel {
	runs := make([]run, len(positions))
	for i, position := range positions {
		number := r.frames.at(position)
		runs[i] = run{start: number, end: number + 1}
	}
	r.frames = newSelection(runs...)
	return r
}

// retimed returns the same parts of the motion, sampled as if the whole scene
// had another timing of the same length.
func (r reel) retimed(timing frame.Timing) reel {
	before, after := r.scene.Timing.Frames, timing.Frames
	if timing == r.scene.Timing {
		return r
	}
	runs := make([]run, len(r.frames))
	for i, old := range r.frames {
		start := min(ceilDivide(old.start*after, before), after-1)
		runs[i] = run{start: start, end: max(ceilDivide(old.end*after, before), start+1)}
	}
	copied := *r.scene
	copied.Timing = timing
	return reel{scene: &copied, frames: newSelection(runs...)}
}
