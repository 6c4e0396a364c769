package frame

import (
	"image"
	"slices"
	"testing"
)

func TestDrawnTrimsTheSpanAndRestoresTheRest(t *testing.T) {
	const b = 0xff030201
	f := New(Solid(6, 2, Opaque(1, 2, 3)))
	copy(f.Row(1), []uint32{7, 7, 7, 7, 7, 7})
	f.Drawn(1, Span{0, 6})
	copy(f.Row(1)[1:], []uint32{b, 9, 9, b})
	f.Drawn(1, Span{1, 5})
	if want := []uint32{b, b, 9, 9, b, b}; !slices.Equal(f.Row(1), want) || f.Spans[1] != (Span{2, 4}) {
		t.Errorf("row %x with span %v, want %x with {2 4}", f.Row(1), f.Spans[1], want)
	}
	if want := image.Rect(2, 1, 4, 2); f.Bounds() != want || New(f.Backdrop).Changed(f) != want {
		t.Errorf("bounds %v and change %v, want %v", f.Bounds(), New(f.Backdrop).Changed(f), want)
	}
	if f.Drawn(1, Span{}); !slices.Equal(f.Row(1), f.Backdrop.Row(1)) || !f.Bounds().Empty() {
		t.Errorf("an empty span leaves %x", f.Row(1))
	}
}

func TestGradientIsSampledAtRowCentres(t *testing.T) {
	b := Gradient(3, 4, Opaque(0, 0, 0), Opaque(200, 0, 0))
	for y, red := range []uint32{25, 75, 125, 175} {
		if got := b.Row(y)[2]; got != 0xff000000|red || !b.Flat(y) || !b.Opaque() {
			t.Errorf("row %d is %08x, want red %d", y, got, red)
		}
	}
}

func TestDelaysSumToTheLength(t *testing.T) {
	for _, timing := range []Timing{
		{Rate: NewRate(30, 1), Frames: 30},
		Timing{Rate: NewRate(60, 1), Frames: 60}.WithFrames(47),
	} {
		var sum int64
		for i := range timing.Frames {
			sum += timing.Delay(i, 100)
		}
		if sum != 100 || timing.Seconds() != 1 {
			t.Errorf("%+v lasts %d cs and %v s, want 100 and 1", timing, sum, timing.Seconds())
		}
	}
}
