package palette

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tumble/internal/frame"
	"tumble/internal/testkit"
)

const side = 128

var whole = image.Rect(0, 0, side, side)

func drawn(backdrop *frame.Backdrop, area image.Rectangle, pixel func(x, y int) uint32) *frame.Frame {
	f := frame.New(backdrop)
	testkit.Paint(f, area, pixel)
	return f
}

func onBlack(pixel func(x, y int) uint32) *frame.Frame {
	return drawn(frame.Solid(side, side, frame.Opaque(0, 0, 0)), whole, pixel)
}

func grey(level int) uint32 { return 0xff000000 | uint32(level)*0x010101 }

// reduced returns the colours that each frame gets from a palette made for them all.
func reduced(options Options, frames ...*frame.Frame) (shown [][]uint32) {
	var surveys []*Survey
	for _, f := range frames {
		surveys = append(surveys, NewSurvey(f, options.Alpha, 4096))
	}
	p, indexes := New(frames[0].Backdrop, surveys, options), make([]byte, side*side)
	for _, f := range frames {
		p.NewMapper().Map(indexes, f, whole)
		var pixels []uint32
		for _, index := range indexes {
			pixels = append(pixels, p.Colors[index])
		}
		shown = append(shown, pixels)
	}
	return shown
}

// banding returns how far the mean red of a 4x4 block strays from the frame's, on average.
func banding(f *frame.Frame, shown []uint32) (mean float64) {
	var blocks [side / 4][side / 4]float64
	for at, pixel := range f.Pix {
		blocks[at/side/4][at%side/4] += (float64(shown[at]&0xff) - float64(pixel&0xff)) / 16
	}
	for _, row := range blocks {
		for _, off := range row {
			mean += math.Abs(off) * 16 / (side * side)
		}
	}
	return mean
}

func TestColoursThatFitAreExactHoweverClose(t *testing.T) {
	f := onBlack(func(x, y int) uint32 { return grey((x + y*side) % 256) })
	for _, dither := range []Dither{DitherAuto, DitherNone, DitherOrdered} {
		if !slices.Equal(reduced(Options{Colors: 256, WantClear: true, Dither: dither}, f)[0], f.Pix) {
			t.Errorf("256 greys are not exact with dither %d", dither)
		}
	}
}

func TestGradientIsDitheredUnlessThatIsDeclined(t *testing.T) {
	ramp := onBlack(func(x, _ int) uint32 { return grey(x / 2) })
	sky := frame.New(frame.Gradient(side, side, frame.Opaque(0, 0, 0), frame.Opaque(64, 64, 64)))
	for name, f := range map[string]*frame.Frame{"face": ramp, "backdrop": sky} {
		auto, none := banding(f, reduced(Options{Colors: 8}, f)[0]), banding(f, reduced(Options{Colors: 8, Dither: DitherNone}, f)[0])
		if auto > none/2 {
			t.Errorf("a %s bands by %.2f levels, and by %.2f without dither", name, auto, none)
		}
	}
}

func TestDetailAndFlatAreasAreDitheredOnlyOnRequest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	f := onBlack(func(x, y int) uint32 {
		if y < side/2 {
			return grey(20 + 30*(x/16))
		}
		return random.Uint32() | 0xff000000
	})
	none := reduced(Options{Colors: 8, Dither: DitherNone}, f)[0]
	if !slices.Equal(reduced(Options{Colors: 8}, f)[0], none) {
		t.Error("they are dithered by default")
	}
	if slices.Equal(reduced(Options{Colors: 8, Dither: DitherOrdered}, f)[0], none) {
		t.Error("they are not dithered on request")
	}
}

func TestDitherStandsStillBehindWhatMoves(t *testing.T) {
	sky, red := frame.Gradient(side, side, frame.Opaque(0, 0, 40), frame.Opaque(90, 120, 200)), func(_, _ int) uint32 { return 0xff0000ff }
	a, b := drawn(sky, image.Rect(3, 9, 30, 50), red), drawn(sky, image.Rect(61, 22, 99, 70), red)
	shown := reduced(Options{Colors: 16}, a, b)
	for at := range a.Pix {
		if a.Pix[at] == b.Pix[at] && shown[0][at] != shown[1][at] {
			t.Fatalf("pixel %d flickers", at)
		}
	}
}

func TestPlainBackdropIsExactHoweverLittleShows(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	f := drawn(frame.Solid(side, side, frame.Opaque(250, 251, 252)), image.Rect(0, 1, side, side), func(_, _ int) uint32 { return random.Uint32() | 0xff000000 })
	if got := reduced(Options{Colors: 4}, f)[0][0]; got != 0xfffcfbfa {
		t.Errorf("got %08x", got)
	}
}

func TestKeptAlphaHasEntriesOfItsOwn(t *testing.T) {
	f := drawn(frame.Solid(side, side, frame.WithAlpha(0, 0, 0, 0)), image.Rect(0, 0, 9, 9), func(_, _ int) uint32 { return 0x40000040 })
	if shown := reduced(Options{Colors: 4, Alpha: Alpha{Keep: true}}, f)[0]; shown[0] != 0x40000040 || shown[9] != 0 {
		t.Errorf("faint red is %08x, and the canvas %08x", shown[0], shown[9])
	}
}
