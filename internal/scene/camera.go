package scene

import "tumble/internal/geom"

// A Camera looks at the origin. In its own space the eye is at the origin and
// looks down -z.
type Camera struct {
	Orthographic bool
	// FOV is the vertical field of view of a perspective camera, in degrees.
	FOV float64
	// Distance is how far a perspective camera is from the origin. An
	// orthographic one has 0, and sees what is behind it too.
	Distance float64
	// Height is how many scene units an orthographic camera sees from top to bottom.
	Height float64
	// Azimuth swings the camera toward +x, and Elevation raises it, in degrees.
	Azimuth, Elevation float64
	// Shift moves the picture on the canvas, in pixels, y down.
	Shift geom.Vec2
}

// View returns the rotation from the scene's space to the camera's.
func (c *Camera) View() geom.Rotation {
	return geom.Turn(geom.Vec3{Y: 1}, -c.Azimuth).Then(geom.Turn(geom.Vec3{X: 1}, c.Elevation))
}

// A Lens takes points in the camera's space to the canvas.
type Lens struct {
	Orthographic bool
	// Scale is pixels per scene unit: at depth 1, or at any depth if orthographic.
	Scale float64
	// Centre is the point of the canvas that the camera looks at.
	Centre geom.Vec2
}

// Lens returns the camera's projection onto a canvas of that size.
func (c *Camera) Lens(width, height int) Lens {
	seen := c.Height
	if !c.Orthographic {
		seen = geom.Mul(2, geom.Tan(geom.Mul(c.FOV, 0.5)))
	}
	centre := geom.Vec2{X: float64(width), Y: float64(height)}.Scale(0.5).Add(c.Shift)
	return Lens{c.Orthographic, float64(height) / seen, centre}
}

// Lens returns the projection onto the scene's canvas.
func (s *Scene) Lens() Lens { return s.Camera.Lens(s.Backdrop.Width, s.Backdrop.Height) }

// Homogeneous returns (x·w, y·w, w) for the canvas point (x, y) that shows p.
// Unlike x and y, these are linear in p. Behind the eye, w is not above 0.
func (l *Lens) Homogeneous(p geom.Vec3) geom.Vec3 {
	w := -p.Z
	if l.Orthographic {
		w = 1
	}
	return geom.Vec3{
		X: geom.Mul(l.Centre.X, w) + geom.Mul(l.Scale, p.X),
		Y: geom.Mul(l.Centre.Y, w) - geom.Mul(l.Scale, p.Y),
		Z: w,
	}
}

// Project returns the canvas point that shows p, unless p is behind the eye.
func (l *Lens) Project(p geom.Vec3) (at geom.Vec2, inFront bool) {
	h := l.Homogeneous(p)
	if h.Z <= 0 {
		return geom.Vec2{}, false
	}
	return geom.Vec2{X: h.X / h.Z, Y: h.Y / h.Z}, true
}
