package scene

import (
	"image"
	"iter"
	"math"

	"tumble/internal/geom"
)

// A Rect is a part of the canvas, in pixels.
type Rect struct{ Min, Max geom.Vec2 }

// nowhere returns the rectangle that becomes the first point that it includes.
func nowhere() Rect {
	far := geom.Vec2{X: math.Inf(1), Y: math.Inf(1)}
	return Rect{far, far.Scale(-1)}
}

func (r Rect) including(p geom.Vec2) Rect {
	return Rect{geom.Vec2{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}, geom.Vec2{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}}
}

// Size returns the width and the height.
func (r Rect) Size() geom.Vec2 { return r.Max.Sub(r.Min) }

// Pixels returns the pixels that r reaches into by more than rounding error.
func (r Rect) Pixels() image.Rectangle {
	const slack = 1e-3
	return image.Rect(int(r.Min.X+slack), int(r.Min.Y+slack), int(math.Ceil(r.Max.X-slack)), int(math.Ceil(r.Max.Y-slack)))
}

// Bounds returns the smallest rectangle around all that the canvas shows of the
// objects at a time. It is the zero Rect if none is in view.
func (s *Scene) Bounds(time float64) Rect {
	bounds := nowhere()
	for i := range s.Objects {
		object := &s.Objects[i]
		tracer := s.Trace(object, time)
		for j := range object.Shape.Faces {
			for triangle := range object.Shape.Faces[j].Triangles() {
				for _, point := range tracer.Outline(triangle[:]) {
					bounds = bounds.including(point)
				}
			}
		}
	}
	if bounds == nowhere() {
		return Rect{}
	}
	return bounds
}

// Triangles yields the corners of the face's one or two triangles.
func (f *Face) Triangles() iter.Seq[[3]int] {
	return func(yield func([3]int) bool) {
		c := f.Corners
		if len(c) == 3 {
			yield([3]int(c))
		} else if yield([3]int{c[0], c[1], c[3]}) {
			yield([3]int(c[1:]))
		}
	}
}

// A Tracer finds the outlines of one object's faces at one time.
type Tracer struct {
	// vertices are homogeneous canvas points, which can be cut even behind the eye.
	vertices []geom.Vec3
	canvas   geom.Vec2
	polygon  []geom.Vec3
	outline  []geom.Vec2
}

// Trace returns the tracer of an object at a time in the schedules' seconds.
func (s *Scene) Trace(object *Object, time float64) *Tracer {
	lens, pose := s.Lens(), s.Pose(object, time)
	t := &Tracer{
		vertices: make([]geom.Vec3, len(object.Shape.Vertices)),
		canvas:   geom.Vec2{X: float64(s.Backdrop.Width), Y: float64(s.Backdrop.Height)},
	}
	for i, vertex := range object.Shape.Vertices {
		t.vertices[i] = lens.Homogeneous(pose.ToCamera.Apply(vertex.Position))
	}
	return t
}

// Outline returns the part of the polygon with those corners that lies on the
// canvas. It is valid until the next call.
func (t *Tracer) Outline(corners []int) []geom.Vec2 {
	t.polygon, t.outline = t.polygon[:0], t.outline[:0]
	for _, corner := range corners {
		t.polygon = append(t.polygon, t.vertices[corner])
	}
	t.polygon = geom.Clip(t.polygon, geom.Vec2{}, t.canvas)
	for _, p := range t.polygon {
		if p.Z > 0 {
			t.outline = append(t.outline, geom.Vec2{X: geom.Clamp(p.X/p.Z, 0, t.canvas.X), Y: geom.Clamp(p.Y/p.Z, 0, t.canvas.Y)})
		}
	}
	return t.outline
}
