package testkit

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"tumble/internal/kernel"
)

// CheckPlays fails unless a lossless file, as Pillow read it, shows exactly the
// clip's frames, each within half a millisecond of its time, so many times.
func (c Clip) CheckPlays(t testing.TB, got Decoded) {
	t.Helper()
	if got.Width != c.Backdrop.Width || got.Height != c.Backdrop.Height || len(got.Frames) != len(c.Frames) || got.Loop != c.Timing.Plays {
		t.Fatalf("got %d frames of %dx%d played %d times, want %d of %dx%d played %d times",
			len(got.Frames), got.Width, got.Height, got.Loop, len(c.Frames), c.Backdrop.Width, c.Backdrop.Height, c.Timing.Plays)
	}
	var elapsed float64
	for i, f := range c.Frames {
		if !bytes.Equal(got.Frames[i], kernel.Bytes(f.Pix)) {
			t.Errorf("frame %d differs", i)
		}
		elapsed += got.Milliseconds[i] / 1000
		if want := c.Timing.Rate.Seconds(i + 1); math.Abs(elapsed-want) > 0.000501 {
			t.Errorf("frame %d ends at %v s, want %v", i, elapsed, want)
		}
	}
}

// CheckPixels fails unless got has the size and the straight colours of want.
func CheckPixels(t testing.TB, got image.Image, want *image.NRGBA) {
	t.Helper()
	if got.Bounds().Size() != want.Rect.Size() {
		t.Fatalf("size is %v, want %v", got.Bounds().Size(), want.Rect.Size())
	}
	shift := got.Bounds().Min.Sub(want.Rect.Min)
	for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
		for x := want.Rect.Min.X; x < want.Rect.Max.X; x++ {
			if pixel := color.NRGBAModel.Convert(got.At(x+shift.X, y+shift.Y)); pixel != want.NRGBAAt(x, y) {
				t.Fatalf("pixel %d, %d is %v, want %v", x, y, pixel, want.NRGBAAt(x, y))
			}
		}
	}
}
