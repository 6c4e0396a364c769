package png

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"tumble/internal/frame"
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

func TestPlainColoursWithHardEdgesStayWithinAQuarterOfZlibsDefault(t *testing.T) {
	var plain []testkit.Workload
	for _, side := range []int{64, 128, 512} {
		for _, background := range []frame.Color{{}, frame.Opaque(20, 22, 28)} {
			f := frame.New(frame.Solid(side, side, background))
			testkit.Paint(f, f.Image().Rect, func(x, y int) uint32 {
				dx, dy := x-side/2, y-side/2
				u, v := 10*dx+3*dy, 9*dy-4*dx
				if max(u, -u, v, -v) > 3*side {
					return 0
				}
				return [...]uint32{0xffed9564, 0xff0000c8, 0xff00d7ff}[min(max(u/side+v/(2*side), -1), 1)+1]
			})
			plain = append(plain, testkit.Workload{Name: fmt.Sprint(side, " pixels with alpha ", background.Alpha()), Frame: f})
		}
	}
	checkAgainstZlib(t, Fast, 6, 125, plain)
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
