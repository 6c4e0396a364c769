package overlay

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"tumble/internal/draw2d"
	"tumble/internal/frame"
	"tumble/internal/geom"
	"tumble/internal/scene"
)

// turning returns two squares of side 100, 40 apart, that turn once in 100
// frames, at one pixel per unit.
func turning(width, height int, items ...scene.Item) *scene.Scene {
	shape := scene.Shape{Faces: []scene.Face{{Name: "front", Corners: []int{0, 1, 2, 3}}, {Name: "back", Corners: []int{4, 5, 6, 7}}}}
	for _, z := range []float64{20, -20} {
		for _, corner := range []geom.Vec2{{X: -50, Y: 50}, {X: 50, Y: 50}, {X: 50, Y: -50}, {X: -50, Y: -50}} {
			shape.Vertices = append(shape.Vertices, scene.Vertex{Position: geom.Vec3{X: corner.X, Y: corner.Y, Z: z}})
		}
	}
	motion := scene.NewSchedule(geom.Unturned(), []scene.Step{{Duration: 4, Motion: scene.Turn(geom.Vec3{Y: 1}, 360, false)}})
	return &scene.Scene{
		Backdrop: frame.Solid(width, height, frame.Color{}), Timing: frame.Timing{Rate: frame.NewRate(25, 1), Frames: 100},
		Duration: 4, Pace: 1, Camera: scene.Camera{Orthographic: true, Height: float64(height)},
		Objects: []scene.Object{{Shape: shape, Schedule: motion}}, Overlay: items,
	}
}

func text(t testing.TB, template string, size float64, at image.Point, anchor string) scene.Text {
	parsed, err := scene.ParseTemplate(template)
	if err != nil {
		t.Fatal(err)
	}
	return scene.Text{
		Template: parsed, At: at, Anchor: scene.AnchorNamed(anchor), Font: draw2d.DefaultFont(), Size: size,
		Color: frame.Opaque(255, 255, 255), Background: frame.Opaque(0, 0, 90),
	}
}

func composed(t *testing.T, p *Painter, s *scene.Scene, i int) *image.RGBA {
	result := image.NewRGBA(canvas(s))
	for _, sprite := range p.Sprites(s.Frame(i)) {
		area := sprite.Picture.Rect.Add(sprite.At)
		if area.Empty() || !area.In(result.Rect) || area.Min != sprite.At {
			t.Fatalf("a sprite at %v covers %v", sprite.At, area)
		}
		draw.Draw(result, area, sprite.Picture, image.Point{}, draw.Over)
	}
	return result
}

func TestItemsAreDrawnInOrderAndCutToTheCanvas(t *testing.T) {
	picture := image.NewRGBA(image.Rect(5, 5, 9, 9))
	picture.SetRGBA(8, 8, color.RGBA{0, 200, 0, 200})
	s := turning(20, 20,
		scene.Box{Rect: image.Rect(10, -1e6, 1e6, 15), Color: frame.Opaque(255, 0, 0)},
		scene.Box{Rect: image.Rect(12, 12, 14, 14), Color: frame.WithAlpha(0, 0, 255, 51)},
		scene.Box{Rect: image.Rect(30, 30, 40, 40), Color: frame.Opaque(9, 9, 9)},
		scene.Image{Picture: picture, At: image.Pt(2, 2), Anchor: scene.AnchorNamed("bottom-right"), Opacity: 0.5},
		scene.Image{Picture: picture, At: image.Pt(3, 18), Anchor: scene.AnchorNamed("center"), Opacity: 1},
		scene.Image{Picture: picture, At: image.Pt(-50, 0), Opacity: 1},
		text(t, "gone", 12, image.Pt(500, 0), "top-left"),
	)
	got := composed(t, New(s), s, 0)
	for at, want := range map[image.Point]color.RGBA{
		{10, 0}: {255, 0, 0, 255}, {19, 14}: {255, 0, 0, 255}, {9, 0}: {}, {10, 15}: {}, {13, 13}: {204, 0, 51, 255},
		{1, 1}: {0, 100, 0, 100}, {0, 0}: {}, {4, 19}: {0, 200, 0, 200},
	} {
		if got.RGBAAt(at.X, at.Y) != want {
			t.Errorf("pixel %v is %v, want %v", at, got.RGBAAt(at.X, at.Y), want)
		}
	}
}

func TestLiveTextEqualsTheSameWordsTypedOutAndKeepsItsAnchor(t *testing.T) {
	corner := image.Pt(290, 190)
	live := turning(300, 200, text(t, "{frame}\n{bounds}", 16, corner, "bottom-right"))
	typed := turning(300, 200, text(t, "25\n( 130, 50, 170, 150 )", 16, corner, "bottom-right"))
	painter := New(live)
	composed(t, painter, live, 3)
	if !bytes.Equal(composed(t, painter, live, 25).Pix, composed(t, New(typed), typed, 0).Pix) {
		t.Error("the live text differs")
	}
	if sprite := painter.Sprites(live.Frame(7))[0]; sprite.At.Add(sprite.Picture.Rect.Max) != corner {
		t.Errorf("the text covers %v", sprite.Picture.Rect.Add(sprite.At))
	}
}

func TestDebugDisplayOutlinesFacesAndNumbersThemFarToNear(t *testing.T) {
	s := turning(400, 400)
	s.Debug = true
	painter := New(s)
	got := composed(t, painter, s, 0)
	if edge, inside := got.RGBAAt(250, 230), got.RGBAAt(240, 230); edge.G < 100 || inside.A != 0 {
		t.Errorf("the edge is %v, and the inside %v", edge, inside)
	}
	for frame, want := range map[int][]string{0: {"2  front", "1  back"}, 50: {"2  back", "1  front"}} {
		tags := painter.debug.trace(s.Frame(frame).Time)
		if !slices.EqualFunc(tags, want, func(got tag, text string) bool { return got.text == text }) {
			t.Errorf("frame %d has tags %v, want %q", frame, tags, want)
		}
	}
}

func TestFramesDoNotDependOnThoseDrawnBefore(t *testing.T) {
	for _, side := range []int{1, 40, 300} {
		s := turning(side, side, text(t, "{time} {orientation}", 11.5, image.Pt(side/2, side), "bottom"))
		s.Debug, s.Camera = true, scene.Camera{FOV: 70, Distance: 45}
		used := New(s)
		for i := 0; i < 100; i += 7 {
			if !bytes.Equal(composed(t, used, s, i).Pix, composed(t, New(s), s, i).Pix) {
				t.Errorf("side %d: frame %d differs from a fresh painter's", side, i)
			}
		}
	}
}

func BenchmarkSprites(b *testing.B) {
	debug := turning(1920, 1080)
	debug.Debug, debug.Camera.Height = true, 130
	for name, s := range map[string]*scene.Scene{
		"still": turning(1920, 1080, text(b, "A caption that does not change", 48, image.Pt(960, 1040), "bottom")),
		"live":  turning(1920, 1080, text(b, "frame {frame} of {frames}, bounds {bounds}", 48, image.Pt(960, 1040), "bottom")),
		"debug": debug,
	} {
		b.Run(name, func(b *testing.B) {
			painter := New(s)
			for i := 0; b.Loop(); i++ {
				painter.Sprites(s.Frame(i % 100))
			}
		})
	}
}
