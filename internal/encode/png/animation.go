package png

import (
	"errors"
	"fmt"
	"math"

	"tumble/internal/encode"
	"tumble/internal/encode/lossless"
	"tumble/internal/frame"
	"tumble/internal/pngchunk"
)

// An animation is an APNG, each of whose frames replaces the rectangle that changed.
type animation struct {
	clip   encode.Clip
	level  Level
	format format
	clock  int // Delays count ticks, so many a second.
}

// NewAnimation returns the stream of an APNG, which is indexed unless palette is nil.
func NewAnimation(clip encode.Clip, level Level, palette *Palette) (encode.Stream, error) {
	clock, err := clockFor(clip.Timing.Rate)
	if err != nil {
		return nil, err
	}
	if clip.Timing.Plays > math.MaxInt32 {
		return nil, fmt.Errorf("an APNG plays at most %d times, or forever", math.MaxInt32)
	}
	return &animation{clip, level, format{!clip.Backdrop.Opaque(), palette}, clock}, nil
}

// clockFor returns the ticks a second that give delays of 16 bits: exact ones
// if the rate allows it, and otherwise the finest.
func clockFor(rate frame.Rate) (int, error) {
	const most = math.MaxUint16
	switch {
	case rate.Num <= most && rate.Den <= most:
		return int(rate.Num), nil
	case rate.FPS() > most:
		return 0, errors.New("an APNG shows at most 65535 frames a second: lower the fps")
	case rate.Seconds(1) > most-1:
		return 0, errors.New("an APNG shows a frame for at most 65535 seconds: raise the fps")
	}
	return int(min(most, (most-1)/rate.Seconds(1))), nil
}

func (a *animation) Header() []byte {
	start := a.format.appendStart(nil, a.clip.Backdrop.Width, a.clip.Backdrop.Height)
	return pngchunk.Append(start, "acTL", words(a.clip.Timing.Frames, a.clip.Timing.Plays))
}

func (*animation) Trailer() []byte { return appendEnd(nil) }

func (*animation) Differential() bool { return true }

func (a *animation) NewEncoder() encode.Encoder {
	return &frameEncoder{animation: a, compressor: compressor{level: a.level}}
}

type frameEncoder struct {
	animation *animation
	compressor
	chunks []byte
}

func (e *frameEncoder) Encode(index int, before, current *frame.Frame) ([]byte, error) {
	const keep, replace = 0, 0
	a, view := e.animation, lossless.Changes(before, current, 1)
	// Every chunk of the animation is numbered, but for the first frame's pixels.
	control, name, number := 2*index-1, "fdAT", words(2*index)
	if index == 0 {
		control, name, number = 0, "IDAT", nil
	}
	delay := a.clip.Timing.Delay(index, a.clock)
	e.chunks = pngchunk.Append(e.chunks[:0], "fcTL", words(control, view.Width, view.Height, view.Origin.X, view.Origin.Y),
		[]byte{byte(delay >> 8), byte(delay), byte(a.clock >> 8), byte(a.clock), keep, replace})
	pixels := e.compress(view, a.format, true)
	e.chunks = pngchunk.Append(e.chunks, name, number, zlibHeader, pixels.blocks, zlibTrailer(pixels.sum))
	return e.chunks, nil
}
