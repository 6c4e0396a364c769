package scene

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tumble/internal/frame"
	"tumble/internal/geom"
)

// box returns a box whose first face is its front.
func box(size geom.Vec3) Shape {
	var shape Shape
	for _, name := range []string{"front", "right", "back", "left", "top", "bottom"} {
		toFace := schedule(Step{Motion: Show(name)}).At(0).Inverse().Matrix()
		face := Face{Name: name}
		for _, uv := range []geom.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
			p := toFace.Apply(geom.Vec3{X: uv.X - 0.5, Y: 0.5 - uv.Y, Z: 0.5})
			face.Corners = append(face.Corners, len(shape.Vertices))
			shape.Vertices = append(shape.Vertices, Vertex{geom.Vec3{X: p.X * size.X, Y: p.Y * size.Y, Z: p.Z * size.Z}, uv})
		}
		shape.Faces = append(shape.Faces, face)
	}
	return shape
}

func cube() Shape { return box(geom.Vec3{X: 100, Y: 100, Z: 100}) }

// egg returns a mesh of 2·n² triangles, stretched along y.
func egg(n int, stretch float64) Shape {
	var shape Shape
	for i := range (n + 1) * (n + 1) {
		uv := geom.Vec2{X: float64(i%(n+1)) / float64(n), Y: float64(i/(n+1)) / float64(n)}
		ring, y := math.Sincos(uv.Y * math.Pi)
		x, z := math.Sincos(uv.X * 2 * math.Pi)
		shape.Vertices = append(shape.Vertices, Vertex{geom.Vec3{X: x * ring, Y: y * stretch, Z: z * ring}.Scale(50), uv})
		if uv.X < 1 && uv.Y < 1 {
			shape.Faces = append(shape.Faces, Face{Corners: []int{i, i + 1, i + n + 2, i + n + 1}})
		}
	}
	return shape
}

func staged(width, height int, camera Camera, shape Shape, steps ...Step) *Scene {
	motion := schedule(steps...)
	return &Scene{
		Backdrop: frame.Solid(width, height, frame.Color{}), Camera: camera, Duration: motion.Duration(), Pace: 1,
		Timing: frame.Timing{Rate: tenFPS, Frames: 40}, Objects: []Object{{Shape: shape, Schedule: motion}},
	}
}

// union returns the outline of every vertex at many instants, not cut to the canvas.
func union(t *testing.T, s *Scene, instants int) Rect {
	outline, lens := nowhere(), s.Lens()
	for i := range instants + 1 {
		for j := range s.Objects {
			pose := s.Pose(&s.Objects[j], s.Duration*float64(i)/float64(instants))
			for _, vertex := range s.Objects[j].Shape.Vertices {
				at, inFront := lens.Project(pose.ToCamera.Apply(vertex.Position))
				if !inFront {
					t.Fatal("a vertex is behind the eye")
				}
				outline = outline.including(at)
			}
		}
	}
	return outline
}

func wantFramed(t *testing.T, s *Scene, instants int) {
	t.Helper()
	s.Camera = s.AutoFrame(0.02)
	outline, width, height := union(t, s, instants), float64(s.Backdrop.Width), float64(s.Backdrop.Height)
	left, top, right, bottom := outline.Min.X/width, outline.Min.Y/height, 1-outline.Max.X/width, 1-outline.Max.Y/height
	if !(min(left, top, right, bottom) > 0.0199 && min(left+right, top+bottom) < 0.05 && max(math.Abs(left-right), math.Abs(top-bottom)) < 0.01) {
		t.Errorf("margins %.4f %.4f %.4f %.4f with camera %+v", left, top, right, bottom, s.Camera)
	}
}

func randomStep(t *testing.T, random *rand.Rand) Step {
	vector := geom.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
	seconds, eases := 1+random.Float64(), append(EaseNames(), "steps(3)", "steps(2, start)", "cubic-bezier(0.3, -1, 0.6, 2)")
	waypoints := []Waypoint{{0.1, geom.Vec2{X: 20 * vector.X}}, {0.8, geom.Vec2{X: 20 * vector.Y, Y: 20 * vector.Z}}}
	motions := []Motion{
		nil, Turn(vector, random.Float64()*400-200, random.IntN(2) == 0), Speed(vector.Scale(30), false),
		To(geom.Euler(vector.Scale(60))), Pointer(waypoints, DefaultGain, tenFPS, seconds),
	}
	return Step{seconds, mustEase(t, eases[random.IntN(len(eases))]), motions[random.IntN(len(motions))]}
}

func TestAutoFrameIsTightCentredAndNeverClips(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		side := func() float64 { return math.Exp2(random.Float64() * 7) }
		camera := Camera{Orthographic: seed%4 == 0, FOV: 5 + random.Float64()*100, Azimuth: random.Float64() * 360, Elevation: random.Float64()*180 - 90}
		s := staged(int(16*side()), int(16*side()), camera, box(geom.Vec3{X: side(), Y: side(), Z: side()}), randomStep(t, random), randomStep(t, random))
		if seed%3 == 0 {
			s.Duration *= random.Float64()
		}
		if seed%5 == 0 {
			s.Objects = append(s.Objects, Object{Shape: egg(6, 2), Position: geom.Vec3{X: side(), Z: -side()}, Schedule: schedule(randomStep(t, random))})
		}
		wantFramed(t, s, 4000)
	}
}

func TestAutoFrameOfAFaceOnCubeIsTheTextbookDistance(t *testing.T) {
	camera := staged(400, 200, Camera{FOV: 90}, cube()).AutoFrame(0)
	if math.Abs(camera.Distance-100) > 1e-9 || camera.Shift.Length() > 1e-9 {
		t.Errorf("%+v, want distance 100 and no shift", camera)
	}
}

func TestAutoFrameSeesEveryOneOfManyTurns(t *testing.T) {
	// Sampled at any whole number of turns, this cube would seem to stand still.
	camera := staged(100, 100, Camera{Orthographic: true}, cube(), spin(1, up, 360*65536)).AutoFrame(0)
	if want := 100 * math.Sqrt2; math.Abs(camera.Height-want) > 1e-9 {
		t.Errorf("height %v, want %v", camera.Height, want)
	}
}

func TestAutoFrameCountsOnlyWhatIsShown(t *testing.T) {
	quarters := Step{Duration: 1, Ease: mustEase(t, "steps(4)"), Motion: Turn(up, 360, false)}
	s := staged(100, 100, Camera{Orthographic: true}, cube(), quarters, spin(1, up, 45))
	s.Duration = 1
	s.Objects[0].Shape.Vertices = append(s.Objects[0].Shape.Vertices, Vertex{Position: geom.Vec3{X: 1000}})
	if got := s.AutoFrame(0).Height; math.Abs(got-100) > 1e-9 {
		t.Errorf("height %v, want 100", got)
	}
	s.Poster = new(2.0)
	if got := s.AutoFrame(0).Height; math.Abs(got-100*math.Sqrt2) > 1e-9 {
		t.Errorf("with a poster at 45 degrees, height %v", got)
	}
}

func TestSteerableSceneHasRoomForAnyPose(t *testing.T) {
	s := staged(100, 100, Camera{Orthographic: true, Elevation: 17}, cube())
	s.Steerable = true
	if got := s.AutoFrame(0).Height; math.Abs(got/(100*math.Sqrt(3))-1) > 0.005 {
		t.Errorf("height %v, want the cube's diagonal", got)
	}
}

func TestAutoFrameOfLargeAndOddShapes(t *testing.T) {
	wantFramed(t, staged(640, 360, Camera{FOV: 30, Elevation: 20}, egg(60, 1.7), spin(1, geom.Vec3{X: 1, Y: 2, Z: 3}, 200)), 200)
	wantFramed(t, staged(300, 300, Camera{FOV: 30}, box(geom.Vec3{X: 1, Y: 1, Z: 1000})), 1)
	far := staged(300, 300, Camera{FOV: 30}, cube(), spin(1, up, 90))
	far.Objects[0].Position = geom.Vec3{X: 400, Y: -90, Z: -3000}
	wantFramed(t, far, 200)
}

func TestAutoFrameOfNothingIsStillACamera(t *testing.T) {
	for _, shape := range []Shape{{}, box(geom.Vec3{}), box(geom.Vec3{Z: 5})} {
		for _, orthographic := range []bool{false, true} {
			camera := staged(10, 10, Camera{Orthographic: orthographic, FOV: 30}, shape).AutoFrame(0.02)
			if sum := camera.Distance + camera.Height + camera.Shift.Length(); math.IsNaN(sum) || math.IsInf(sum, 0) || camera.Height <= 0 {
				t.Errorf("%+v", camera)
			}
		}
	}
}

func TestLargestViewIsTheFacesSizeInPixels(t *testing.T) {
	s := staged(400, 200, Camera{FOV: 90, Distance: 105}, box(geom.Vec3{X: 60, Y: 30, Z: 10}))
	object := &s.Objects[0]
	if u, v := s.LargestView(object, object.Shape.Faces[0]); math.Abs(u-60)+math.Abs(v-30) > 1e-9 {
		t.Errorf("the front spans %v by %v, want 60 by 30", u, v)
	}
	s = staged(200, 200, Camera{Orthographic: true, Height: 400, Elevation: 30}, cube(), spin(1, up, 360))
	object = &s.Objects[0]
	if u, v := s.LargestView(object, object.Shape.Faces[1]); math.Abs(u-50)+math.Abs(v-25*math.Sqrt(3)) > 0.3 {
		t.Errorf("the turning side spans %v by %v, want 50 by 43.3", u, v)
	}
	s.Camera = Camera{FOV: 60, Distance: 10}
	if u, _ := s.LargestView(object, object.Shape.Faces[0]); u != CloseUp {
		t.Errorf("a face that passes the eye spans %v", u)
	}
}

func TestLargestViewOfALongScheduleErrsOnTheLargeSide(t *testing.T) {
	view := func(repeats int) float64 {
		s := staged(512, 512, Camera{FOV: 30, Distance: 330}, cube(), slices.Repeat([]Step{spin(1, geom.Vec3{X: 1, Y: 2}, 360)}, repeats)...)
		u, _ := s.LargestView(&s.Objects[0], s.Objects[0].Shape.Faces...)
		return u
	}
	if measured, bounded := view(1), view(1000); bounded < measured || bounded > 1.3*measured {
		t.Errorf("one turn gives %v, a thousand %v", measured, bounded)
	}
}

func TestBoundsAreWhatTheCanvasShows(t *testing.T) {
	floor := cube()
	floor.Faces = floor.Faces[5:]
	for name, c := range map[string]struct {
		camera Camera
		shape  Shape
		want   image.Rectangle
	}{
		"face on":            {Camera{FOV: 90, Distance: 150}, cube(), image.Rect(150, 50, 250, 150)},
		"partly off":         {Camera{FOV: 90, Distance: 150, Shift: geom.Vec2{X: -180}}, cube(), image.Rect(0, 50, 70, 150)},
		"wholly off":         {Camera{FOV: 90, Distance: 150, Shift: geom.Vec2{X: 900}}, cube(), image.Rectangle{}},
		"behind":             {Camera{FOV: 90, Distance: -150}, cube(), image.Rectangle{}},
		"inside":             {Camera{FOV: 30, Distance: 10, Azimuth: 20}, cube(), image.Rect(0, 0, 400, 200)},
		"floor past the eye": {Camera{FOV: 90, Distance: 30}, floor, image.Rect(100, 162, 300, 200)},
	} {
		if got := staged(400, 200, c.camera, c.shape).Bounds(0).Pixels(); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func BenchmarkFraming(b *testing.B) {
	var waypoints []Waypoint
	for i := range 1000 {
		waypoints = append(waypoints, Waypoint{float64(i), geom.Vec2{X: 9 * math.Sin(float64(i)), Y: 7 * math.Cos(float64(i)/3)}})
	}
	steered := Step{Duration: 1000, Motion: Pointer(waypoints, DefaultGain, tenFPS, 1000)}
	turn, camera := spin(1, geom.Vec3{X: 1, Y: 2, Z: 0.5}, 360), Camera{FOV: 30, Elevation: 20}
	for name, s := range map[string]*Scene{
		"cube":           staged(512, 512, camera, cube(), turn),
		"steered_cube":   staged(512, 512, camera, cube(), steered),
		"mesh":           staged(512, 512, camera, egg(224, 1.5), turn),
		"steered_mesh":   staged(512, 512, camera, egg(224, 1.5), steered),
		"steered_sphere": staged(512, 512, camera, egg(224, 1), steered),
	} {
		b.Run(name+"/AutoFrame", func(b *testing.B) {
			for b.Loop() {
				s.Camera = s.AutoFrame(0.02)
			}
		})
		b.Run(name+"/LargestView", func(b *testing.B) {
			for b.Loop() {
				s.LargestView(&s.Objects[0], s.Objects[0].Shape.Faces...)
			}
		})
	}
}
