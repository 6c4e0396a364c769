package png

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"tumble/internal/testkit"
)

// zlibScript prints, for each picture, the smaller of the files that zlib makes
// of it with the usual filters and with none.
const zlibScript = `
import io, sys, zlib
from PIL import Image
level, sizes = int(sys.argv[1]), []
for path in sys.argv[2:]:
    picture, filtered = Image.open(path), io.BytesIO()
    picture.save(filtered, "PNG", compress_level=level)
    pixels, stride = picture.tobytes(), picture.width * len(picture.mode)
    rows = b"".join(b"\0" + pixels[i:i + stride] for i in range(0, len(pixels), stride))
    sizes.append(min(filtered.tell(), 57 + len(zlib.compress(rows, level))))
print(sizes)
`

func checkAgainstZlib(t *testing.T, level Level, zlibLevel, percent int, workloads []testkit.Workload) {
	t.Helper()
	python := testkit.NeedPillow(t)
	var files [][]byte
	for _, w := range workloads {
		files = append(files, NewEncoder(Fast).Encode(w.Frame))
	}
	var sizes []int
	args := append([]string{"-c", zlibScript, strconv.Itoa(zlibLevel)}, testkit.WriteFiles(t, files...)...)
	if err := json.Unmarshal(testkit.Run(t, nil, python, args...), &sizes); err != nil {
		t.Fatal(err)
	}
	for i, w := range workloads {
		file := NewEncoder(level).Encode(w.Frame)
		checkDecodes(t, file, w.Frame)
		if 100*len(file) > percent*sizes[i] {
			t.Errorf("%s takes %d bytes, and %d with zlib's level %d", w.Name, len(file), sizes[i], zlibLevel)
		}
	}
}

func TestFlatArtStaysWithinAQuarterOfZlibsDefault(t *testing.T) {
	var flat []testkit.Workload
	for _, w := range append(testkit.Workloads(128, 128), testkit.Workloads(640, 480)...) {
		if strings.Contains(w.Name, "flat") || w.Name == "pixel-art" {
			flat = append(flat, w)
		}
	}
	checkAgainstZlib(t, Fast, 6, 125, flat)
}

func TestBestIsNoLargerThanZlibsBest(t *testing.T) {
	checkAgainstZlib(t, Best, 9, 100, testkit.Workloads(200, 160))
}

func benchmarkLevel(b *testing.B, level Level, width, height int) {
	for _, w := range testkit.Workloads(width, height) {
		b.Run(fmt.Sprintf("%s/%dp", w.Name, height), func(b *testing.B) {
			encoder, size := NewEncoder(level), 0
			for b.Loop() {
				size = len(encoder.Encode(w.Frame))
			}
			b.ReportMetric(float64(size), "bytes")
		})
	}
}

func BenchmarkFast(b *testing.B) {
	benchmarkLevel(b, Fast, 64, 64)
	benchmarkLevel(b, Fast, 1920, 1080)
}

func BenchmarkBest(b *testing.B) { benchmarkLevel(b, Best, 512, 512) }
