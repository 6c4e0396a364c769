package config

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumble/internal/frame"
	"tumble/internal/render"
	"tumble/internal/scene"
)

var (
	red    = color.NRGBA{255, 0, 0, 255}
	green  = color.NRGBA{0, 255, 0, 255}
	blue   = color.NRGBA{0, 0, 255, 255}
	yellow = color.NRGBA{255, 255, 0, 255}
	white  = color.NRGBA{255, 255, 255, 255}
	black  = color.NRGBA{0, 0, 0, 255}
	glass  = color.NRGBA{}
)

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// writeCells saves a picture that is a grid of flat colours, row by row.
func writeCells(t testing.TB, path string, width, height, columns int, cells ...color.NRGBA) {
	t.Helper()
	picture, rows := image.NewNRGBA(image.Rect(0, 0, width, height)), len(cells)/columns
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, cells[y*rows/height*columns+x*columns/width])
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, file.String())
}

// enterFolder makes the working folder a new one with tile.png, of four colours, and six.png, a 3x2 atlas.
func enterFolder(t testing.TB) {
	t.Helper()
	t.Chdir(t.TempDir())
	writeCells(t, "tile.png", 16, 16, 2, red, green, blue, yellow)
	writeCells(t, "six.png", 24, 16, 3, red, green, blue, yellow, white, black)
}

// loadText loads a scene from scene.yaml in the working folder.
func loadText(t testing.TB, text string, request Request) (*Loaded, error) {
	t.Helper()
	writeFile(t, "scene.yaml", text)
	request.Inputs = []string{"scene.yaml"}
	return Load(t.Context(), request)
}

func mustLoadText(t testing.TB, text string, request Request) *scene.Scene {
	t.Helper()
	loaded, err := loadText(t, text, request)
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Scene
}

func mustLoad(t testing.TB, request Request) *scene.Scene {
	t.Helper()
	loaded, err := Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Scene
}

func draw(s *scene.Scene, at scene.Instant) *image.NRGBA {
	f := frame.New(s.Backdrop)
	render.New(s).Draw(f, at)
	return f.Image()
}

// quarters returns the colours in the middle of a picture's four quarters.
func quarters(picture *image.NRGBA) [4]color.NRGBA {
	x, y := picture.Rect.Dx()/4, picture.Rect.Dy()/4
	return [4]color.NRGBA{picture.NRGBAAt(x, y), picture.NRGBAAt(3*x, y), picture.NRGBAAt(x, 3*y), picture.NRGBAAt(3*x, 3*y)}
}

// faceOn draws one face of a cube of side 100 so that it fills the canvas.
func faceOn(t testing.TB, cube, side string) *image.NRGBA {
	t.Helper()
	s := mustLoadText(t, "{canvas: {width: 32, height: 32}, camera: {projection: orthographic, height: 100},"+
		" objects: [{cube: "+cube+", rotation: [{duration: 0, show: "+side+"}]}]}", Request{})
	return draw(s, s.Frame(0))
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, err)
		}
	}
}
