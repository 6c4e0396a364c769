package bitmap

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func fromRows(rows ...[]uint32) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		copy(Row(picture, y), row)
	}
	return picture
}

func expectRows(t *testing.T, name string, got *image.RGBA, want ...[]uint32) {
	t.Helper()
	var rows [][]uint32
	for y := range got.Rect.Dy() {
		rows = append(rows, Row(got, y))
	}
	if !slices.EqualFunc(rows, want, slices.Equal) {
		t.Errorf("%s: got %v, want %v", name, rows, want)
	}
}

func noise(random *rand.Rand, width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = byte(random.Uint32())
	}
	return picture
}

// meanOf repeats each pixel until the sizes divide, and then takes plain means.
func meanOf(src *image.RGBA, size, at image.Point, channel int) byte {
	from, sum := src.Rect.Size(), 0
	for y := at.Y * from.Y; y < (at.Y+1)*from.Y; y++ {
		for x := at.X * from.X; x < (at.X+1)*from.X; x++ {
			sum += int(src.Pix[y/size.Y*src.Stride+4*(x/size.X)+channel])
		}
	}
	return byte(math.Round(float64(sum) / float64(from.X*from.Y)))
}

func TestShrinkingGivesTheExactMeanOfTheSubImageAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		size := image.Pt(1+random.IntN(12), 1+random.IntN(6))
		from := size.Add(image.Pt(random.IntN(20), random.IntN(20)))
		if i%4 == 0 {
			from = size.Mul(2)
		}
		src := noise(random, from.X+5, from.Y+5).SubImage(image.Rectangle{Max: from}.Add(image.Pt(3, 2))).(*image.RGBA)
		got := Resize(src, size.X, size.Y)
		for y := range size.Y {
			for x := range 4 * size.X {
				if value, want := got.Pix[y*got.Stride+x], meanOf(src, size, image.Pt(x/4, y), x%4); value != want {
					t.Fatalf("%v to %v: byte %d of row %d is %d, want %d", from, size, x, y, value, want)
				}
			}
		}
	}
}

func TestEnlargingInterpolatesBetweenCentres(t *testing.T) {
	expectRows(t, "doubled", Resize(fromRows([]uint32{0, 100}), 4, 1), []uint32{0, 25, 75, 100})
}

func TestAHalfSizePlaneLinesUpWithThePicture(t *testing.T) {
	plane := Plane{Samples: []byte{255, 0, 100, 200, 255}, Stride: 5, Pitch: image.Pt(2, 1)}
	for width, want := range map[int][]byte{5: {25, 75, 125, 175, 200}, 1: {120}} {
		if got := plane.Resize(image.Rect(3, 0, 8, 1), width, 1).Samples; !bytes.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestFlipsAndTurnsMoveTheRightWay(t *testing.T) {
	src := fromRows([]uint32{1, 2, 3}, []uint32{4, 5, 6})
	expectRows(t, "horizontal", Orientation{MirrorX: true}.Apply(src), []uint32{3, 2, 1}, []uint32{6, 5, 4})
	expectRows(t, "vertical", Orientation{MirrorY: true}.Apply(src), []uint32{4, 5, 6}, []uint32{1, 2, 3})
	expectRows(t, "90", Rotate(src, 90), []uint32{4, 1}, []uint32{5, 2}, []uint32{6, 3})
	expectRows(t, "180", Rotate(src, 180), []uint32{6, 5, 4}, []uint32{3, 2, 1})
	expectRows(t, "270", Rotate(src, 270), []uint32{3, 6}, []uint32{2, 5}, []uint32{1, 4})
}

func TestCoverCropsAndContainPadsAboutTheCentre(t *testing.T) {
	if got := CoverRect(image.Pt(300, 200), 1); got != image.Rect(50, 0, 250, 200) {
		t.Errorf("a square covers %v", got)
	}
	if got := CoverRect(image.Pt(300, 200), 1e9); got != image.Rect(0, 99, 300, 100) {
		t.Errorf("a sliver covers %v", got)
	}
	src := fromRows([]uint32{1, 2, 3})
	expectRows(t, "square", Contain(src, 1), []uint32{0, 0, 0}, []uint32{1, 2, 3}, []uint32{0, 0, 0})
	if got := Contain(src, 1e9).Rect.Size(); got != image.Pt(longestPaddedSide, 1) {
		t.Errorf("a sliver is padded to %v", got)
	}
}

func BenchmarkResize(b *testing.B) {
	src := noise(rand.New(rand.NewPCG(1, 2)), 512, 512)
	for _, side := range []int{256, 257, 100, 900} {
		b.Run(fmt.Sprint("512 to ", side), func(b *testing.B) {
			for b.Loop() {
				Resize(src, side, side)
			}
		})
	}
}
