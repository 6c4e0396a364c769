package acceptance

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumble/internal/config"
)

var update = flag.Bool("update", false, "rewrite the golden pictures; look at them before committing")

// The golden pictures only detect change, on whatever CPU runs the tests. Known
// answers and ray casting say what is right.
func TestFeatureScenesKeepTheirPixels(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenes: %v", err)
	}
	for _, path := range paths {
		s := load(t, config.Request{Inputs: []string{path}})
		got, golden := frameAt(s, s.Timing.Frames*2/5).Image(), strings.TrimSuffix(path, "yaml")+"png"
		if *update {
			writePNG(t, golden, got)
		}
		want := readPNG(t, golden)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s no longer gives %s; if that is meant, run the test with -update", path, golden)
		}
	}
}

func readPNG(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	straight, ok := decoded.(*image.NRGBA)
	if !ok {
		straight = image.NewNRGBA(decoded.Bounds())
		draw.Draw(straight, straight.Rect, decoded, image.Point{}, draw.Src)
	}
	return straight
}

func writePNG(t *testing.T, path string, picture image.Image) {
	t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, encoded.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}
