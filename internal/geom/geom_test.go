package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFunctionsAgreeWithTheMathPackage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		x, y := random.NormFloat64()*300, random.NormFloat64()*300
		sin, cos := SinCos(x)
		for name, pair := range map[string][2]float64{
			"sin":   {sin, math.Sin(x * math.Pi / 180)},
			"cos":   {cos, math.Cos(x * math.Pi / 180)},
			"atan2": {Atan2(y, x), math.Atan2(y, x) * 180 / math.Pi},
			"exp2":  {Exp2(x / 10), math.Exp2(x / 10)},
			"log2":  {Log2(math.Abs(x)), math.Log2(math.Abs(x))},
			"pow":   {Pow(math.Abs(x), y/300), math.Pow(math.Abs(x), y/300)},
		} {
			if !(math.Abs(pair[0]-pair[1]) <= 1e-13*max(1, math.Abs(pair[1]))) {
				t.Fatalf("%s for x = %v, y = %v is %v, want %v", name, x, y, pair[0], pair[1])
			}
		}
	}
}

func TestQuarterTurnsAreExact(t *testing.T) {
	for quarter := -9; quarter < 9; quarter++ {
		want := [4][2]float64{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[quarter&3]
		if sin, cos := SinCos(float64(90 * quarter)); sin != want[0] || cos != want[1] {
			t.Errorf("%d quarters: got %v, %v, want %v", quarter, sin, cos, want)
		}
	}
}

func TestEulerTurnsAboutXThenYThenZ(t *testing.T) {
	// Counter-clockwise, x takes y to z, then y takes z to x, then z takes x to y.
	for angles, want := range map[Vec3]Vec3{{90, 0, 0}: {0, 0, 1}, {90, 90, 0}: {1, 0, 0}, {90, 90, 90}: {0, 1, 0}} {
		m := Euler(angles).Matrix()
		if got := m.Apply(Vec3{Y: 1}); got.Sub(want).Length() > 1e-15 {
			t.Errorf("%v takes y to %v, want %v", angles, got, want)
		}
	}
}

func TestAnglesAndAxisGiveTheRotationBack(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 1000 {
		angles := Vec3{random.Float64() * 720, random.Float64() * 720, random.Float64() * 720}
		if i%4 == 0 {
			angles.Y = float64(90 * random.IntN(4))
		}
		r := Euler(angles)
		for _, again := range []Rotation{Euler(r.Angles()), Turn(r.AxisAngle())} {
			if _, miss := r.Then(again.Inverse()).AxisAngle(); !(miss < 1e-6) {
				t.Fatalf("%v comes back %v degrees off", angles, miss)
			}
		}
	}
}

func TestClipRemovesWhatIsBehindTheEye(t *testing.T) {
	got := Clip([]Vec3{{0, 0, 1}, {0, 1, 1}, {0, 0, -3}}, Vec2{-1, -1}, Vec2{1, 1})
	if len(got) < 3 || slices.ContainsFunc(got, func(p Vec3) bool { return p.Z < 0 }) {
		t.Errorf("got %v", got)
	}
}
