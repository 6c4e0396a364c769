package testkit

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// A Decoded is a picture or animation as Pillow reads it.
type Decoded struct {
	Width, Height int
	Loop          int       // The count that the file stores, or -1 if it has none.
	Milliseconds  []float64 // How long each frame shows.
	Frames        [][]byte  // Whole canvases, as straight R, G, B, A.
}

const pillowScript = `
import base64, json, sys
from PIL import Image, ImageSequence
for path in sys.argv[1:]:
    picture = Image.open(path)
    out = dict(width=picture.width, height=picture.height, loop=picture.info.get("loop", -1), milliseconds=[], frames=[])
    for frame in ImageSequence.Iterator(picture):
        out["frames"].append(base64.b64encode(frame.convert("RGBA").tobytes()).decode())
        out["milliseconds"].append(frame.info.get("duration", 0))
    print(json.dumps(out))
`

// DecodeWithPillow reads many files in one run of Python, which is slow to start.
func DecodeWithPillow(t testing.TB, files ...[]byte) []Decoded {
	t.Helper()
	python, args := NeedPillow(t), append([]string{"-c", pillowScript}, WriteFiles(t, files...)...)
	lines := json.NewDecoder(bytes.NewReader(Run(t, nil, python, args...)))
	decoded := make([]Decoded, len(files))
	for i := range decoded {
		if err := lines.Decode(&decoded[i]); err != nil {
			t.Fatal(err)
		}
	}
	return decoded
}

// WriteFiles saves files in a temporary folder, named by their index, and returns their paths.
func WriteFiles(t testing.TB, files ...[]byte) []string {
	t.Helper()
	folder, paths := t.TempDir(), make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(folder, strconv.Itoa(i))
		if err := os.WriteFile(paths[i], file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}
