package geom

import "math"

// A Vec2 is a point or an offset on the canvas or in a picture.
type Vec2 struct{ X, Y float64 }

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Y - b.Y} }

// Scale returns a times k.
func (a Vec2) Scale(k float64) Vec2 { return Vec2{Mul(a.X, k), Mul(a.Y, k)} }

// Dot returns the dot product of a and b.
func (a Vec2) Dot(b Vec2) float64 { return Mul(a.X, b.X) + Mul(a.Y, b.Y) }

// Length returns the length of a.
func (a Vec2) Length() float64 { return math.Sqrt(a.Dot(a)) }

// A Vec3 is a point or a direction: x right, y up, z toward the viewer.
type Vec3 struct{ X, Y, Z float64 }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times k.
func (a Vec3) Scale(k float64) Vec3 { return Vec3{Mul(a.X, k), Mul(a.Y, k), Mul(a.Z, k)} }

// Dot returns the dot product of a and b.
func (a Vec3) Dot(b Vec3) float64 { return Mul(a.X, b.X) + Mul(a.Y, b.Y) + Mul(a.Z, b.Z) }

// Cross returns the cross product of a and b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		Mul(a.Y, b.Z) - Mul(a.Z, b.Y),
		Mul(a.Z, b.X) - Mul(a.X, b.Z),
		Mul(a.X, b.Y) - Mul(a.Y, b.X),
	}
}

// Length returns the length of a.
func (a Vec3) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a scaled to length 1. The zero vector stays zero.
func (a Vec3) Unit() Vec3 {
	// Dividing by the largest part first keeps the squares in range.
	largest := max(math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z))
	if largest == 0 {
		return Vec3{}
	}
	a = Vec3{a.X / largest, a.Y / largest, a.Z / largest}
	return a.Scale(1 / a.Length())
}
