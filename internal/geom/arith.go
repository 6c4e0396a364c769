// Package geom holds vectors, rotations, and arithmetic that gives the same
// bits on every CPU.
//
// Two things break that in ordinary Go: the compiler may fuse x*y + z, and the
// math package's transcendental functions differ between processors. Code whose
// result can reach a pixel multiplies through Mul and takes those functions
// from here. Sqrt, Floor, Round, Mod and Ldexp are exact and safe to use.
package geom

import "math"

// Mul returns a*b, rounded before the caller can add to it.
//
// Go may compile x*y + z to one instruction that rounds once instead of twice,
// and one bit is enough to move a vertex across a pixel centre.
func Mul[F float32 | float64](a, b F) F {
	return F(a * b) //nolint:unconvert // The conversion is what forbids fusing.
}

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float64) float64 { return a + Mul(b-a, t) }

// Clamp limits x to lo..hi. NaN becomes lo, so the result is always safe to
// convert to an integer: out of range, that conversion depends on the CPU.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x > lo {
		return x
	}
	return lo
}

// SinCos returns the sine and cosine of an angle in degrees. Both are exact at
// quarter turns.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	x := Mul(degrees-Mul(quarters, 90), math.Pi/180)
	// Within 45 degrees of zero, nine Taylor terms reach the last bit.
	square := Mul(x, x)
	sin, cos = 1, 1
	for n := 18; n > 0; n -= 2 {
		sin = 1 - Mul(sin, square)/float64(n*(n+1))
		cos = 1 - Mul(cos, square)/float64(n*(n-1))
	}
	sin = Mul(sin, x)
	switch int(Clamp(quarters, -4, 4)) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Tan returns the tangent of an angle in degrees.
func Tan(degrees float64) float64 {
	sin, cos := SinCos(degrees)
	return sin / cos
}

// Atan2 returns the direction of (x, y) in degrees, from -180 to 180.
func Atan2(y, x float64) float64 {
	across, up := math.Abs(x), math.Abs(y)
	var degrees float64
	switch {
	case up == 0:
	case up <= across:
		degrees = atanUnit(up / across)
	default:
		degrees = 90 - atanUnit(across/up)
	}
	if x < 0 {
		degrees = 180 - degrees
	}
	if y < 0 {
		return -degrees
	}
	return degrees
}

// atanUnit returns the arc tangent, in degrees, of t from 0 to 1.
func atanUnit(t float64) float64 {
	// The series is slow near 1, so halve the angle twice first.
	for range 2 {
		t /= 1 + math.Sqrt(1+Mul(t, t))
	}
	return Mul(oddSeries(t, -Mul(t, t)), 4*180/math.Pi)
}

// oddSeries returns t * (1 + ratio/3 + ratio²/5 + ...) for a ratio within 1/9 of zero.
func oddSeries(t, ratio float64) float64 {
	var sum float64
	for n := 35; n > 0; n -= 2 {
		sum = 1/float64(n) + Mul(sum, ratio)
	}
	return Mul(sum, t)
}

// Exp2 returns 2 to the power x.
func Exp2(x float64) float64 {
	x = Clamp(x, -1100, 1100)
	whole := math.Round(x)
	rest := Mul(x-whole, math.Ln2)
	sum := 1.0
	for n := 14; n > 0; n-- {
		sum = 1 + Mul(sum, rest)/float64(n)
	}
	return math.Ldexp(sum, int(whole))
}

// Log2 returns the binary logarithm of x, which must be above 0.
func Log2(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	fraction += fraction // From 1 to 2, so that powers of two come out exact.
	t := (fraction - 1) / (fraction + 1)
	return float64(exponent-1) + Mul(oddSeries(t, Mul(t, t)), 2/math.Ln2)
}

// Pow returns x to the power y, and 0 where x is not above 0.
func Pow(x, y float64) float64 {
	if x <= 0 {
		return 0
	}
	return Exp2(Mul(y, Log2(x)))
}
