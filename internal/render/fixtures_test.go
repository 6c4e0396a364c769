package render

import (
	"image"
	"math"
	"math/rand/v2"

	"tumble/internal/bitmap"
	"tumble/internal/frame"
	"tumble/internal/geom"
	"tumble/internal/kernel"
	"tumble/internal/scene"
	"tumble/internal/texture"
)

const (
	red, green, blue = 0xff0000ff, 0xff00ff00, 0xffff0000
	white, black     = 0xffffffff, 0xff000000
)

func paint(width, height int, pixel func(x, y int) uint32) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			bitmap.Row(picture, y)[x] = kernel.Premultiply(pixel(x, y))
		}
	}
	return picture
}

func noise(side int, seed uint64) *image.RGBA {
	random := rand.New(rand.NewPCG(seed, 0))
	return paint(side, side, func(_, _ int) uint32 { return random.Uint32() | black })
}

// waves has detail at several scales, as a photograph does.
func waves(side int, alpha uint32) *image.RGBA {
	return paint(side, side, func(x, y int) uint32 {
		level := func(a, b float64) uint32 {
			u, v := float64(x)/float64(side), float64(y)/float64(side)
			return uint32(128 + 90*math.Sin(a*u+b*v) + 30*math.Sin(7*b*u-9*a*v))
		}
		return alpha<<24 | level(3, 5)<<16 | level(-6, 2)<<8 | level(4, -4)
	})
}

func material(picture *image.RGBA, wrap texture.Wrap) *scene.Material {
	return &scene.Material{Frames: []*texture.Texture{texture.New(picture, wrap)}, Mipmap: true}
}

func flat(pixel uint32) *scene.Material {
	return material(paint(1, 1, func(_, _ int) uint32 { return pixel }), texture.Clamp)
}

// addGrid adds a parallelogram that shows the whole picture, as one quad or cut
// into cells x cells pairs of triangles.
func addGrid(shape *scene.Shape, origin, right, down geom.Vec3, cells int, m *scene.Material) {
	first := len(shape.Vertices)
	for y := range cells + 1 {
		for x := range cells + 1 {
			uv := geom.Vec2{X: float64(x) / float64(cells), Y: float64(y) / float64(cells)}
			shape.Vertices = append(shape.Vertices, scene.Vertex{Position: origin.Add(right.Scale(uv.X)).Add(down.Scale(uv.Y)), UV: uv})
		}
	}
	for y := range cells {
		for x := range cells {
			a := first + y*(cells+1) + x
			b, c, d := a+1, a+cells+2, a+cells+1
			if cells == 1 {
				shape.Faces = append(shape.Faces, scene.Face{Corners: []int{a, b, c, d}, Material: m})
			} else {
				shape.Faces = append(shape.Faces, scene.Face{Corners: []int{a, b, d}, Material: m}, scene.Face{Corners: []int{b, c, d}, Material: m})
			}
		}
	}
}

func square(side float64, cells int, m *scene.Material) (shape scene.Shape) {
	addGrid(&shape, geom.Vec3{X: -side / 2, Y: side / 2}, geom.Vec3{X: side}, geom.Vec3{Y: -side}, cells, m)
	return shape
}

// cube takes materials for front, right, back, left, top and bottom in turn, starting again when they run out.
func cube(side float64, cells int, materials ...*scene.Material) scene.Shape {
	shape := scene.Shape{Solid: true}
	for i, angles := range []geom.Vec3{{}, {Y: 90}, {Y: 180}, {Y: -90}, {X: -90}, {X: 90}} {
		m := geom.Euler(angles).Matrix()
		// Rounding makes the faces' shared corners equal to the last bit.
		turned := func(x, y, z float64) geom.Vec3 {
			v := m.Apply(geom.Vec3{X: x, Y: y, Z: z})
			return geom.Vec3{X: math.Round(v.X), Y: math.Round(v.Y), Z: math.Round(v.Z)}.Scale(side / 2)
		}
		addGrid(&shape, turned(-1, 1, 1), turned(2, 0, 0), turned(0, -2, 0), cells, materials[i%len(materials)])
	}
	return shape
}

// tumbling makes one turn a second about a slanted axis.
func tumbling(shape scene.Shape) scene.Object {
	turn := scene.Step{Duration: 1, Motion: scene.Turn(geom.Vec3{X: 1, Y: 2, Z: 0.5}, 360, false)}
	return scene.Object{Shape: shape, Opacity: 1, Schedule: scene.NewSchedule(geom.Euler(geom.Vec3{X: 11, Y: 23}), []scene.Step{turn})}
}

func posed(shape scene.Shape, angles geom.Vec3) scene.Object {
	return scene.Object{Shape: shape, Opacity: 1, Schedule: scene.NewSchedule(geom.Euler(angles), nil)}
}

// newScene has a transparent canvas, a perspective camera and twelve frames in one second.
func newScene(side int, objects ...scene.Object) *scene.Scene {
	return &scene.Scene{
		Backdrop: frame.Solid(side, side, frame.Color{}), Timing: frame.Timing{Rate: frame.NewRate(12, 1), Frames: 12},
		Duration: 1, Pace: 1, Camera: scene.Camera{FOV: 30, Distance: 340}, Objects: objects,
	}
}

// flatScene shows one scene unit as one pixel.
func flatScene(side int, objects ...scene.Object) *scene.Scene {
	s := newScene(side, objects...)
	s.Camera = scene.Camera{Orthographic: true, Height: float64(side)}
	return s
}

func draw(s *scene.Scene, i int) *frame.Frame {
	f := frame.New(s.Backdrop)
	New(s).Draw(f, s.Frame(i))
	return f
}
