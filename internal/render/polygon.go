package render

import (
	"math"

	"tumble/internal/geom"
	"tumble/internal/scene"
)

// A plane is the function X·x + Y·y + Z of a point (x, y) on the canvas.
type plane geom.Vec3

func (p *plane) at(x, y float64) float64 { return geom.Mul(p.X, x) + geom.Mul(p.Y, y) + p.Z }

func (p *plane) slope() geom.Vec2 { return geom.Vec2{X: p.X, Y: p.Y} }

// A polygon is a flat part of a face, ready to be scanned: a triangle, or a
// quad whose two triangles would be mapped alike anyway.
type polygon struct {
	edges    []edge
	bottom   int // The first row below it.
	nearness plane
	surface  surface
}

// A basis turns values at a triangle's corners into planes. Such a plane,
// divided by divisor, is the value in perspective; divisor is one over depth.
type basis struct{ divisor, towardSecond, towardLast geom.Vec3 }

// newBasis takes homogeneous points, so it holds for triangles that reach behind the eye.
func newBasis(a, b, c geom.Vec3, facing float64) basis {
	ab, ac, inverse := b.Sub(a), c.Sub(a), 1/facing
	return basis{ab.Cross(ac).Scale(inverse), ac.Cross(a).Scale(inverse), a.Cross(ab).Scale(inverse)}
}

func (s *basis) spread(a, b, c float64) plane {
	return plane(s.divisor.Scale(a).Add(s.towardSecond.Scale(b - a)).Add(s.towardLast.Scale(c - a)))
}

// isParallelogram reports whether a quad is one, both in space and in its picture.
func isParallelogram(vertices []scene.Vertex, corners []int) bool {
	a, b, c, d := &vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]], &vertices[corners[3]]
	return a.Position.Add(c.Position) == b.Position.Add(d.Position) && a.UV.Add(c.UV) == b.UV.Add(d.UV)
}

// setUp makes p the part of a face with the given corners, and reports whether
// any of it can show.
func (p *polygon) setUp(st *stage, samples *samplePattern, o *placed, face int, corners []int) bool {
	facing := o.facing(corners)
	if facing == 0 || facing < 0 && o.farHidden {
		return false
	}
	var buffer [geom.ClipRoom]geom.Vec3
	outline := buffer[:len(corners)]
	for i, corner := range corners {
		outline[i] = o.points[corner].Vec3
	}
	basis := newBasis(outline[0], outline[1], outline[len(outline)-1], facing)
	// Cutting a pixel beyond the canvas keeps the new edges out of sight.
	outline = geom.Clip(outline, geom.Vec2{X: -1, Y: -1}, geom.Vec2{X: float64(st.width + 1), Y: float64(st.height + 1)})
	if !p.trace(outline, samples) {
		return false
	}
	p.nearness = st.nearness(o, face, corners, &basis)
	material := o.Shape.Faces[face].Material
	p.surface.setUp(material, material.At(st.textureTime), st.tint(o, corners, facing > 0))
	p.surface.mapTo(o.Shape.Vertices, corners, &basis, outline)
	return true
}

// trace finds the edges of a clipped outline, and reports whether any crosses a line of samples.
func (p *polygon) trace(outline []geom.Vec3, samples *samplePattern) bool {
	p.edges, p.bottom = p.edges[:0], 0
	if len(outline) < 3 {
		return false
	}
	from := onCanvas(outline[len(outline)-1])
	for _, corner := range outline {
		to := onCanvas(corner)
		if e := newEdge(from, to, samples); e.top < e.bottom {
			p.edges = append(p.edges, e)
			p.bottom = max(p.bottom, (e.bottom-1)>>samples.shift+1)
		}
		from = to
	}
	return len(p.edges) > 0
}

// onCanvas projects a clipped point. Only a face that passes through the eye
// can need the limits, which keep all later conversions to integers in range.
func onCanvas(h geom.Vec3) geom.Vec2 {
	const limit = 1 << 20
	return geom.Vec2{X: geom.Clamp(h.X/h.Z, -limit, limit), Y: geom.Clamp(h.Y/h.Z, -limit, limit)}
}

// firstRow returns a row that is not below the top of a face, or the canvas's
// height if the face is below it all.
func firstRow(o *placed, corners []int, height int) int {
	top := math.Inf(1)
	for _, corner := range corners {
		p := &o.points[corner]
		if p.Z <= 0 {
			return 0
		}
		if y := p.Y / p.Z; y < top {
			top = y
		}
	}
	return int(geom.Clamp(top, 0, float64(height)))
}
