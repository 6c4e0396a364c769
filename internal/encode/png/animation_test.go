package png

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"tumble/internal/encode"
	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/testkit"
)

func encodeAnimation(t *testing.T, clip testkit.Clip, level Level, indexed bool) []byte {
	t.Helper()
	census := new(Census)
	for _, f := range clip.Frames {
		if indexed {
			census.Add(f)
		}
	}
	stream, err := NewAnimation(clip.Clip, level, census.Palette())
	if err != nil {
		t.Fatal(err)
	}
	return clip.Encode(t, stream)
}

func TestPillowPlaysEveryAnimationExactly(t *testing.T) {
	var files [][]byte
	for seed := range uint64(120) {
		files = append(files, encodeAnimation(t, testkit.RandomClip(seed), Level(seed/30%2), seed >= 60))
	}
	for seed, decoded := range testkit.DecodeWithPillow(t, files...) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { testkit.RandomClip(uint64(seed)).CheckPlays(t, decoded) })
	}
}

func TestFFmpegReadsAnAnimationsFrames(t *testing.T) {
	ffmpeg := testkit.Need(t, "ffmpeg")
	for seed := range uint64(4) {
		clip := testkit.SizedClip(seed, 61, 47)
		var want []byte
		for _, f := range clip.Frames {
			want = append(want, kernel.Bytes(f.Pix)...)
		}
		path := testkit.WriteFiles(t, encodeAnimation(t, clip, Fast, false))[0]
		got := testkit.Run(t, nil, ffmpeg, "-v", "error", "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
		if !bytes.Equal(got, want) {
			t.Errorf("seed %d: the frames differ", seed)
		}
	}
}

func TestAFrameHoldsOnlyTheRectangleThatChanged(t *testing.T) {
	backdrop := frame.Solid(40, 30, frame.Opaque(9, 9, 9))
	moved := frame.New(backdrop)
	testkit.Paint(moved, image.Rect(5, 7, 15, 10), func(_, _ int) uint32 { return 0xff0000ff })
	clip := testkit.Clip{
		Clip:   encode.Clip{Backdrop: backdrop, Timing: frame.Timing{Rate: frame.NewRate(30000, 1001), Frames: 3}},
		Frames: []*frame.Frame{frame.New(backdrop), moved, moved},
	}
	want := [][]byte{words(0, 40, 30, 0, 0), words(1, 10, 3, 5, 7), words(3, 1, 1, 0, 0)}
	for _, c := range chunksOf(encodeAnimation(t, clip, Fast, false)) {
		if c.name == "fcTL" {
			if control := slices.Concat(want[0], []byte{0x03, 0xe9, 0x75, 0x30, 0, 0}); !bytes.Equal(c.data, control) {
				t.Errorf("control is %v, want %v", c.data, control)
			}
			want = want[1:]
		}
	}
	if len(want) > 0 {
		t.Errorf("%d frames are missing", len(want))
	}
}

func TestAwkwardRatesKeepTheirLength(t *testing.T) {
	for _, rate := range []frame.Rate{frame.NewRate(2997003, 100000), frame.NewRate(7, 100003), frame.NewRate(1, 65535)} {
		clip := testkit.SizedClip(1, 2, 2)
		clip.Timing.Rate = rate
		var seconds float64
		for _, c := range chunksOf(encodeAnimation(t, clip, Fast, false)) {
			if c.name == "fcTL" {
				seconds += float64(binary.BigEndian.Uint16(c.data[20:])) / float64(binary.BigEndian.Uint16(c.data[22:]))
			}
		}
		if want := clip.Timing.Seconds(); math.Abs(seconds/want-1) > 0.001 {
			t.Errorf("at %v it lasts %v s, want %v", rate, seconds, want)
		}
	}
}

func TestTimingThatAnAPNGCannotHoldIsRefused(t *testing.T) {
	for _, timing := range []frame.Timing{
		{Rate: frame.NewRate(70000, 1)}, {Rate: frame.NewRate(1, 70000)}, {Rate: frame.NewRate(1, 1), Plays: 1 << 31},
	} {
		if _, err := NewAnimation(encode.Clip{Backdrop: frame.Solid(1, 1, frame.Color{}), Timing: timing}, Fast, nil); err == nil {
			t.Errorf("%v was accepted", timing)
		}
	}
}
