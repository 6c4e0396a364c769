package scene

import (
	"math"

	"tumble/internal/geom"
)

// A sweep is the space that an object passes through during the animation, with
// the camera's axes and the scene's origin. Every vertex runs along circles, so
// its farthest point in any direction has a closed form: nothing is sampled,
// and a thousand turns cost what one does.
type sweep struct {
	points   *cluster
	position geom.Vec3
	swings   []swing
}

// A swing is an arc, ready to apply.
type swing struct {
	middle geom.Matrix
	// axis is in the object's own space.
	axis             geom.Vec3
	sinHalf, cosHalf float64
}

func (s *Scene) sweep(object *Object, faces []Face) sweep {
	view := s.Camera.View()
	turn := view.Matrix()
	w := sweep{points: newCluster(usedPoints(object.Shape.Vertices, faces)), position: turn.Apply(object.Position)}
	for _, arc := range s.arcs(object) {
		undo := arc.middle.Inverse().Matrix()
		sin, cos := geom.SinCos(arc.half)
		w.swings = append(w.swings, swing{arc.middle.Then(view).Matrix(), undo.Apply(arc.axis), sin, cos})
	}
	return w
}

func usedPoints(vertices []Vertex, faces []Face) []geom.Vec3 {
	points, used := make([]geom.Vec3, 0, len(vertices)), make([]bool, len(vertices))
	for i := range faces {
		for _, corner := range faces[i].Corners {
			if !used[corner] {
				points, used[corner] = append(points, vertices[corner].Position), true
			}
		}
	}
	return points
}

// farthest returns the point of all the sweeps that lies farthest in a direction.
func farthest(sweeps []sweep, direction geom.Vec3) geom.Vec3 {
	// No point gets farther than it is from its origin. One that all but does ends
	// the search, which for a tumbling ball would otherwise visit every swing.
	const nearly = 1 - 1e-5
	direction = direction.Unit()
	var found geom.Vec3
	record := math.Inf(-1)
	for i := range sweeps {
		w := &sweeps[i]
		p := probe{record: record - direction.Dot(w.position)}
		for j := 0; j < len(w.swings) && p.record < geom.Mul(w.points.outmost, nearly); j++ {
			p.aim(&w.swings[j], direction)
			if p.search(w.points) {
				found = p.found().Add(w.position)
				record = direction.Dot(found)
			}
		}
	}
	return found
}

// A probe looks for the point that one swing carries farthest in a direction.
// Turned by an angle, a point p gets as far as fixed·p + cos across·p + sin ahead·p.
type probe struct {
	*swing
	fixed, across, ahead geom.Vec3
	record               float64
	holder               geom.Vec3
}

func (p *probe) aim(s *swing, direction geom.Vec3) {
	own := s.middle[0].Scale(direction.X).Add(s.middle[1].Scale(direction.Y)).Add(s.middle[2].Scale(direction.Z))
	p.swing, p.fixed, p.ahead = s, s.axis.Scale(s.axis.Dot(own)), own.Cross(s.axis)
	p.across = own.Sub(p.fixed)
}

// reach returns how far the point gets, and the angle at which it does, as a
// multiple of (cos, sin).
func (p *probe) reach(point geom.Vec3) (float64, geom.Vec2) {
	best := geom.Vec2{X: p.across.Dot(point), Y: p.ahead.Dot(point)}
	if radius := best.Length(); best.X > geom.Mul(radius, p.cosHalf) {
		return p.fixed.Dot(point) + radius, best
	}
	end := geom.Vec2{X: p.cosHalf, Y: math.Copysign(p.sinHalf, best.Y)}
	return p.fixed.Dot(point) + best.Dot(end), end
}

// search reports whether a point of the cluster breaks the record.
func (p *probe) search(c *cluster) (broken bool) {
	if c.halves == nil {
		for _, point := range c.points {
			if reach, _ := p.reach(point); reach > p.record {
				p.record, p.holder, broken = reach, point, true
			}
		}
		return broken
	}
	var bounds [2]float64
	for i, half := range c.halves {
		reach, _ := p.reach(half.centre)
		bounds[i] = min(reach+half.radius, half.outmost)
	}
	order := [2]int{0, 1}
	if bounds[1] > bounds[0] {
		order = [2]int{1, 0}
	}
	for _, i := range order {
		if bounds[i] > p.record && p.search(c.halves[i]) {
			broken = true
		}
	}
	return broken
}

// found returns where the record's holder is when it sets it.
func (p *probe) found() geom.Vec3 {
	_, angle := p.reach(p.holder)
	angle = angle.Scale(1 / angle.Length())
	along := p.axis.Scale(p.axis.Dot(p.holder))
	return p.middle.Apply(along.Add(p.holder.Sub(along).Scale(angle.X)).Add(p.axis.Cross(p.holder).Scale(angle.Y)))
}

// A cluster is a tree of balls around points, which lets a probe pass over
// nearly all of a large mesh.
type cluster struct {
	points []geom.Vec3
	halves []*cluster
	centre geom.Vec3
	// radius is the greatest distance of a point from centre, and outmost from the origin.
	radius, outmost float64
}

// newCluster reorders the points, and keeps them.
func newCluster(points []geom.Vec3) *cluster {
	const few = 24
	c := &cluster{points: points}
	if len(points) == 0 {
		return c
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low = geom.Vec3{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
		high = geom.Vec3{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	}
	c.centre = low.Add(high).Scale(0.5)
	longest, split := longestAxis(high.Sub(low)), 0
	for i, p := range points {
		offset := p.Sub(c.centre)
		c.radius, c.outmost = max(c.radius, offset.Dot(offset)), max(c.outmost, p.Dot(p))
		if offset.Dot(longest) < 0 {
			points[i], points[split] = points[split], p
			split++
		}
	}
	c.radius, c.outmost = math.Sqrt(c.radius), math.Sqrt(c.outmost)
	if len(points) > few && split > 0 && split < len(points) {
		c.halves = []*cluster{newCluster(points[:split]), newCluster(points[split:])}
	}
	return c
}

func longestAxis(size geom.Vec3) geom.Vec3 {
	switch max(size.X, size.Y, size.Z) {
	case size.X:
		return geom.Vec3{X: 1}
	case size.Y:
		return geom.Vec3{Y: 1}
	}
	return geom.Vec3{Z: 1}
}
