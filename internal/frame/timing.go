package frame

import (
	"math/big"
	"math/bits"
)

// A Rate is Num/Den frames a second, in lowest terms.
type Rate struct{ Num, Den int64 }

// NewRate returns the rate of so many frames in so many seconds, both above 0.
func NewRate(frames, seconds int64) Rate {
	ratio := big.NewRat(frames, seconds)
	return Rate{ratio.Num().Int64(), ratio.Denom().Int64()}
}

// FPS returns the rate as a number.
func (r Rate) FPS() float64 { return float64(r.Num) / float64(r.Den) }

// Seconds returns the instant at which frame i starts.
func (r Rate) Seconds(i int) float64 { return float64(int64(i)*r.Den) / float64(r.Num) }

// Ticks returns the instant at which frame i starts, to the nearest tick of a
// clock with perSecond of them. Delays taken as differences of Ticks never drift.
func (r Rate) Ticks(i, perSecond int) int64 {
	high, low := bits.Mul64(uint64(i)*uint64(perSecond), uint64(r.Den))
	ticks, rest := bits.Div64(high, low, uint64(r.Num))
	if 2*rest >= uint64(r.Num) {
		ticks++
	}
	return int64(ticks)
}

// Forever is the Plays of an animation that never stops.
const Forever = 0

// A Timing says how an animation is played.
type Timing struct {
	Rate   Rate
	Frames int
	Plays  int // Or Forever.
}

// Seconds returns the length of one play.
func (t Timing) Seconds() float64 { return t.Rate.Seconds(t.Frames) }

// Delay returns how long frame i shows, in ticks of a clock with perSecond of them.
func (t Timing) Delay(i, perSecond int) int64 {
	return t.Rate.Ticks(i+1, perSecond) - t.Rate.Ticks(i, perSecond)
}

// WithFrames returns the timing that spreads so many frames evenly over the
// same length, which keeps a loop seamless.
func (t Timing) WithFrames(frames int) Timing {
	return Timing{NewRate(t.Rate.Num*int64(frames), t.Rate.Den*int64(t.Frames)), frames, t.Plays}
}
