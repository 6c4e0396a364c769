package spec

import (
	"fmt"

	"tumble/internal/config/document"
	"tumble/internal/config/form"
	"tumble/internal/geom"
	"tumble/internal/scene"
	"tumble/internal/texture"
)

// An Object is a cube or a mesh, and how it is placed and turned.
type Object struct {
	Cube                  *Cube
	Mesh                  *Mesh
	Position, Orientation geom.Vec3
	Opacity               float64
	Sampler               Sampler
	Rotation              form.Given[[]Step]
}

var objectForm = form.Record[Object]{Some: []string{"cube", "mesh"}, Keys: []form.Key[Object]{
	form.Field("cube", form.Optional(cubeForm), func(o *Object) **Cube { return &o.Cube }, "A box with a picture, colour or label on each face.").Excludes("mesh"),
	form.Field("mesh", form.Optional(meshForm), func(o *Object) **Mesh { return &o.Mesh }, "Triangles and quads with one picture."),
	form.Field("rotation", form.Located(stepsForm(stepForm)), func(o *Object) *form.Given[[]Step] { return &o.Rotation },
		"Steps that run in order, each from the pose in which the last one ended."),
	form.Field("position", point, func(o *Object) *geom.Vec3 { return &o.Position }, "Where the object's origin is: x right, y up, z toward the viewer."),
	form.Field("orientation", angles, func(o *Object) *geom.Vec3 { return &o.Orientation }, "The starting pose: degrees about the scene's x, then y, then z."),
	form.Field("opacity", fraction, func(o *Object) *float64 { return &o.Opacity }, "Multiplies the alpha of each face, so that far faces show through near ones.").Default("1"),
	form.Section("sampler", samplerForm, func(o *Object) *Sampler { return &o.Sampler }, "How pictures are enlarged, shrunk and repeated."),
}}.Form()

// A Sampler says how an object's pictures are read.
type Sampler struct {
	Filter Filter
	Mipmap bool
	Wrap   texture.Wrap
}

// A Filter says what is shown between the centres of texels.
type Filter int

// The filters.
const (
	FilterAuto Filter = iota
	FilterLinear
	FilterNearest
)

var samplerForm = form.Keys(
	form.Field("filter", form.Choice(form.Is("auto", FilterAuto), form.Is("linear", FilterLinear), form.Is("nearest", FilterNearest)), func(s *Sampler) *Filter { return &s.Filter },
		"nearest shows flat texels and linear blends them. auto is nearest for an enlarged picture of at most 64 texels a side.").Default("auto"),
	form.Field("mipmap", form.Bool(), func(s *Sampler) *bool { return &s.Mipmap }, "Reads smaller copies of a picture where it is shown small.").Default("true"),
	form.Field("wrap", form.Choice(form.Is("repeat", texture.Repeat), form.Is("clamp", texture.Clamp), form.Is("mirror", texture.Mirror)), func(s *Sampler) *texture.Wrap { return &s.Wrap },
		"What a mesh shows where u or v is outside 0 to 1.").Default("repeat"),
)

// A Mesh is a shape given point by point. Its faces have no material yet.
type Mesh struct {
	Texture  Path
	Vertices []scene.Vertex
	Faces    form.Given[[]scene.Face]
}

var (
	vertexForm = form.Map(form.List("[x, y, z, u, v]", number, 5, 5), func(n []float64) scene.Vertex {
		return scene.Vertex{Position: geom.Vec3{X: n[0], Y: n[1], Z: n[2]}, UV: geom.Vec2{X: n[3], Y: n[4]}}
	})
	indexForm   = form.Int(form.Number(form.Range{High: largest, Step: 1}).Called("a vertex's number, from 0"))
	polygonForm = form.Map(form.List("[a, b, c] or [a, b, c, d]", indexForm, 3, 4), func(corners []int) scene.Face { return scene.Face{Corners: corners} })
)

var meshForm = form.Map(form.Keys(
	form.Field("texture", path, func(m *Mesh) *Path { return &m.Texture }, "The picture.").Required(),
	form.Field("vertices", form.List("a list of three or more [x, y, z, u, v]", vertexForm, 3, document.MostRows), func(m *Mesh) *[]scene.Vertex { return &m.Vertices },
		"Each is [x, y, z, u, v], where (u, v) runs from (0, 0) at the picture's top left to (1, 1).").Required(),
	form.Field("faces", form.Located(form.List("a list of triangles and quads", polygonForm, 1, MostTriangles)), func(m *Mesh) *form.Given[[]scene.Face] { return &m.Faces },
		"Each is three or four vertex numbers, from 0. A quad is the triangles (a, b, d) and (b, c, d).").Required(),
), checkIndexes)

func checkIndexes(m Mesh) Mesh {
	if !m.Faces.OK() || m.Vertices == nil {
		return m
	}
	for i, face := range m.Faces.At.Items() {
		for j, corner := range m.Faces.Value[i].Corners {
			if corner >= len(m.Vertices) {
				blameIndex(face, j, len(m.Vertices))
			}
		}
	}
	return m
}

func blameIndex(face document.Value, position, vertices int) {
	for i, index := range face.Items() {
		if i == position {
			index.Fail(fmt.Sprintf("is out of range: there is no vertex %s", index), fmt.Sprintf("the %d vertices are numbered 0 to %d", vertices, vertices-1))
		}
	}
}
