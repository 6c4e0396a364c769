package export

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"tumble/internal/frame"
	"tumble/internal/geom"
)

const (
	// smoothFPS is the lowest rate that a budget may bring an animation to.
	smoothFPS = 12
	// guidedTrials is how many losses are tried by interpolation before the first that fits is taken.
	guidedTrials = 4
)

// OverBudget is the error for an output that no encoding makes small enough.
type OverBudget struct {
	path             string
	budget, smallest int64
	advice           string
}

func (e OverBudget) Error() string {
	return fmt.Sprintf("%s cannot be made to fit in %s bytes: the smallest size reached was %s. %s",
		e.path, humanize.Comma(e.budget), humanize.Comma(e.smallest), e.advice)
}

// room describes the limits that an output must fit in.
func (l Limits) room() string {
	if l.Frames > 0 {
		return fmt.Sprintf("%s bytes and %d frames", humanize.Comma(l.Bytes), l.Frames)
	}
	return humanize.Comma(l.Bytes) + " bytes"
}

// A trial is one encoding of an output.
type trial struct {
	target
	loss int
	size int64
	// data is the whole file if it is within the budget, and otherwise its start.
	data []byte
}

// A search looks for the encoding that gives up least to meet a budget. Each
// step follows from the sizes before it, so it ends the same way everywhere.
type search struct {
	studio   *studio
	part     *part
	scale    lossScale
	budget   int64
	smallest int64
}

// fit writes the output within its budget, and notes what that cost.
func (p *part) fit(ctx context.Context, s *studio, askedRate frame.Rate) error {
	search := search{s, p, scaleFor(p.target), p.Output.Limits.Bytes, math.MaxInt64}
	whole, err := search.try(ctx, p.target, 0)
	if err == nil && !search.fits(whole) {
		whole, err = search.alignPeriod(ctx, whole)
	}
	found := whole
	if err == nil && !search.fits(whole) {
		found, err = search.reduce(ctx, whole)
	}
	if err != nil {
		return err
	}
	if !search.fits(found) {
		return OverBudget{p.Output.Path, search.budget, search.smallest, adviceFor(p.target)}
	}
	if lost := givenUp(whole, found, askedRate); lost != "" {
		p.plan.notef("to fit in %s, %s has %s", p.Output.Limits.room(), p.Output.Path, lost)
	}
	p.target = found.target
	_, err = p.file.Write(found.data)
	return err
}

func (s *search) fits(t trial) bool { return t.size <= s.budget }

// tryAt tries the motion as seen at so many instants.
func (s *search) tryAt(ctx context.Context, instants, loss int) (_ trial, err error) {
	t := s.part.target
	if t.reel, err = s.part.sampled(ctx, s.studio, instants); err != nil {
		return trial{}, err
	}
	return s.try(ctx, t, loss)
}

// try encodes the frames of a target with some loss.
func (s *search) try(ctx context.Context, frames target, loss int) (_ trial, err error) {
	t := s.part.target
	if t.reel = frames.reel; loss > 0 {
		s.scale.apply(&t, loss)
		t.surveys = frames.surveys
		if t.surveys, err = s.studio.colorsOf(ctx, t); err != nil {
			return trial{}, err
		}
	}
	file := cappedFile{limit: max(s.budget, keptStart)}
	err = s.studio.encodeTo(ctx, t, &file)
	s.smallest = min(s.smallest, file.size)
	return trial{t, loss, file.size, file.data}, err
}

// alignPeriod finds a motion that repeats each half or quarter turn, but between two
// frames. A slightly lower rate then lets the part keep one period, which it tries.
func (s *search) alignPeriod(ctx context.Context, whole trial) (trial, error) {
	r := s.part.reel.unheld()
	count := r.frames.count()
	aligned := count - count%4
	if aligned == count || !s.part.skipsRepeats() || float64(aligned) < geom.Mul(r.timing().Seconds(), smoothFPS) {
		return whole, nil
	}
	r = r.thinned(aligned)
	period, err := s.studio.onePeriod(ctx, r)
	if err != nil || period.equal(r) {
		return whole, err
	}
	s.part.reel = period
	return s.tryAt(ctx, period.frames.count(), 0)
}

// reduce gives up, in turn: a little of the picture; frames, down to a smooth
// rate; the rest of the picture. It returns its last trial if none fits.
func (s *search) reduce(ctx context.Context, whole trial) (trial, error) {
	counts, slight := frameCounts(s.part.target), s.scale.slight
	// The fewest frames make the cheapest trial, and sizes at other rates are about in proportion.
	fewest := counts[len(counts)-1]
	probe, err := s.tryAt(ctx, fewest, slight)
	if err != nil {
		return probe, err
	}
	for _, count := range counts[:len(counts)-1] {
		if !s.fits(probe) {
			break
		}
		if probe.size*int64(count) > s.budget*int64(fewest) && !s.scale.sharesFrames {
			continue
		}
		smoother, err := s.tryAt(ctx, count, slight)
		if err != nil {
			return smoother, err
		}
		if s.fits(smoother) {
			probe = smoother
			break
		}
	}
	// What no loss would give at the chosen rate is estimated, not tried.
	lossless := trial{loss: -1, size: whole.size * int64(probe.reel.frames.count()) / int64(whole.reel.frames.count())}
	// A GIF's least loss surveys every frame, and so looks better than none.
	if probe.reel.equal(whole.reel) || whole.format == GIF {
		lossless.loss = 0
	}
	return s.leastLoss(ctx, lossless, probe)
}

// leastLoss closes in on the budget from a trial, by the secant through the
// last two sizes. Losses up to before's are known not to fit.
func (s *search) leastLoss(ctx context.Context, before, last trial) (_ trial, err error) {
	best, tooLittle, enough := last, before.loss, s.scale.most+1
	for trials := 0; ; trials++ {
		if s.fits(last) {
			best, enough = last, last.loss
		} else {
			tooLittle = last.loss
		}
		if enough-tooLittle <= 1 || s.fits(best) && (best.size*100 >= s.budget*s.scale.nearEnough || trials >= guidedTrials) {
			return best, nil
		}
		loss := (tooLittle + enough) / 2
		if guess, ok := s.secant(before, last); ok && trials < guidedTrials {
			loss = min(max(guess, tooLittle+1), enough-1)
		}
		before = last
		if last, err = s.try(ctx, last.target, loss); err != nil {
			return last, err
		}
	}
}

// secant returns the loss that would just fit if each step took the same share off the size.
func (s *search) secant(a, b trial) (loss int, ok bool) {
	steps, fall := float64(b.loss-a.loss), geom.Log2(float64(a.size)/float64(b.size))
	if geom.Mul(steps, fall) <= 0 {
		return 0, false
	}
	more := geom.Mul(geom.Log2(float64(b.size)/float64(s.budget)), steps) / fall
	// Sizes fall faster as losses grow, so a long way on the line overshoots.
	reach := float64(s.scale.most+3) / 3
	return b.loss + int(math.Ceil(geom.Clamp(more, -reach, reach))), true
}

// frameCounts returns the numbers of frames that an output may have, from all of them down to a smooth rate.
func frameCounts(t target) []int {
	timing := t.reel.unheld().timing()
	counts := []int{timing.Frames}
	if t.format == Sheet {
		return counts
	}
	// Whole hundredths of a second give a GIF even delays.
	delays := []int64{3, 4, 5, 6, 7, 8}
	if t.format.isVideo() {
		delays = []int64{5, 8} // Each trial is slow, and frames cost little.
	}
	for _, delay := range delays {
		count := int((int64(timing.Frames)*timing.Rate.Den*100/timing.Rate.Num + delay/2) / delay)
		count = max(count, int(math.Ceil(geom.Mul(timing.Seconds(), smoothFPS))))
		if count < counts[len(counts)-1] {
			counts = append(counts, count)
		}
	}
	return counts
}

// keptStart is enough of a file to hold its header.
const keptStart = 1024

// A cappedFile counts all that is written to it and keeps only so much, so that
// a trial far over the budget takes no more memory than one within it.
type cappedFile struct {
	data        []byte
	size, limit int64
}

func (f *cappedFile) Write(data []byte) (int, error) {
	f.data = append(f.data, data[:min(int64(len(data)), f.limit-int64(len(f.data)))]...)
	f.size += int64(len(data))
	return len(data), nil
}

func (f *cappedFile) Size() int64 { return f.size }

func (f *cappedFile) Patch(header []byte) error {
	copy(f.data, header)
	return nil
}
