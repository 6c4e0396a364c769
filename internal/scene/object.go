package scene

import (
	"math"
	"sort"

	"tumble/internal/geom"
	"tumble/internal/texture"
)

// An Object is a shape that turns about its own origin.
type Object struct {
	Shape    Shape
	Position geom.Vec3
	Schedule *Schedule
	// Opacity multiplies the alpha of each face.
	Opacity float64
}

// A Shape is a set of textured faces. Cubes and meshes are both shapes.
type Shape struct {
	Vertices []Vertex
	Faces    []Face
	// Solid promises that the faces close a convex body and run clockwise seen
	// from outside, so that opaque near faces hide all the far ones.
	Solid bool
}

// A Vertex is a point of a shape and the point of the picture that lies on it.
type Vertex struct {
	Position geom.Vec3
	UV       geom.Vec2
}

// A Face is a triangle, or the quad made of triangles (a, b, d) and (b, c, d).
type Face struct {
	// Name is a cube's name for the face. Those of a mesh have none.
	Name string
	// Corners holds three or four indexes into the shape's vertices.
	Corners  []int
	Material *Material
}

// A Material is a picture, still or animated, and the way to sample it.
type Material struct {
	// Frames holds at least one texture. They play in an endless loop.
	Frames []*texture.Texture
	// Ends holds the second at which each frame ends. A still needs none.
	Ends []float64
	// Nearest shows texels as flat squares instead of blending between them.
	Nearest bool
	Mipmap  bool
}

// At returns the texture that shows at a time in the schedules' seconds.
func (m *Material) At(time float64) *texture.Texture {
	if len(m.Frames) == 1 {
		return m.Frames[0]
	}
	time = math.Mod(time+nudge, m.Ends[len(m.Ends)-1])
	return m.Frames[sort.SearchFloat64s(m.Ends, time)]
}
