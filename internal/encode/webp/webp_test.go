package webp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"testing"

	"golang.org/x/image/vp8l"

	"tumble/internal/encode"
	"tumble/internal/encode/lossless"
	"tumble/internal/frame"
	"tumble/internal/testkit"
)

func checkDecodes(t *testing.T, encoder *pictureEncoder, f *frame.Frame) {
	t.Helper()
	picture, err := vp8l.Decode(bytes.NewReader(encoder.encode(lossless.Whole(f), !f.Backdrop.Opaque())))
	if err != nil {
		t.Fatal(err)
	}
	testkit.CheckPixels(t, picture, f.Image())
}

func encodeClip(t *testing.T, clip testkit.Clip) []byte {
	t.Helper()
	stream, err := New(clip.Clip)
	if err != nil {
		t.Fatal(err)
	}
	return clip.Encode(t, stream)
}

func TestEveryPictureDecodesToItsFrame(t *testing.T) {
	encoder := new(pictureEncoder)
	for seed := range uint64(600) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			for _, f := range testkit.RandomClip(seed).Frames {
				checkDecodes(t, encoder, f)
			}
		})
	}
}

// These have runs and distances beyond what one match can say.
func TestLargeAndWidePicturesDecode(t *testing.T) {
	encoder := new(pictureEncoder)
	for seed := range uint64(6) {
		for _, size := range []image.Point{{500, 400}, {maxSide, 70}, {1, 5000}} {
			checkDecodes(t, encoder, testkit.SizedClip(seed, size.X, size.Y).Frames[0])
		}
	}
}

func TestBytesDoNotDependOnWhatWasEncodedBefore(t *testing.T) {
	used := new(pictureEncoder)
	for seed := range uint64(120) {
		view := lossless.Whole(testkit.RandomClip(seed).Frames[0])
		if !bytes.Equal(used.encode(view, true), new(pictureEncoder).encode(view, true)) {
			t.Errorf("seed %d: a used encoder and a new one differ", seed)
		}
	}
}

func TestPillowPlaysEveryAnimationExactly(t *testing.T) {
	var files [][]byte
	for seed := range uint64(120) {
		files = append(files, encodeClip(t, testkit.RandomClip(seed)))
	}
	for seed, decoded := range testkit.DecodeWithPillow(t, files...) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { testkit.RandomClip(uint64(seed)).CheckPlays(t, decoded) })
	}
}

func TestWebpinfoFindsNoFault(t *testing.T) {
	webpinfo := testkit.Need(t, "webpinfo")
	var files [][]byte
	for seed := range uint64(60) {
		files = append(files, encodeClip(t, testkit.RandomClip(seed)))
	}
	report := testkit.Run(t, nil, webpinfo, append([]string{"-diag", "-bitstream_info"}, testkit.WriteFiles(t, files...)...)...)
	if clean := bytes.Count(report, []byte("No error detected")); clean != len(files) || bytes.Contains(report, []byte("warning")) {
		t.Errorf("%d of %d files have no error, or one has a warning:\n%s", clean, len(files), report)
	}
}

func TestTheHeaderStatesTheFilesLength(t *testing.T) {
	clip := testkit.RandomClip(8)
	if file := encodeClip(t, clip); int(binary.LittleEndian.Uint32(file[4:])) != len(file)-8 {
		t.Errorf("a file of %d bytes starts % x", len(file), file[:8])
	}
	if _, err := (stream{clip.Clip}).FinalHeader(1 << 32); err == nil {
		t.Error("a length beyond 32 bits was accepted")
	}
}

func TestWhatAWebPCannotHoldIsRefused(t *testing.T) {
	small, second := frame.Solid(1, 1, frame.Color{}), frame.NewRate(1, 1)
	for name, clip := range map[string]encode.Clip{
		"wide":  {Backdrop: frame.Solid(16384, 1, frame.Color{}), Timing: frame.Timing{Rate: second}},
		"plays": {Backdrop: small, Timing: frame.Timing{Rate: second, Plays: 65536}},
		"fast":  {Backdrop: small, Timing: frame.Timing{Rate: frame.NewRate(1001, 1)}},
		"slow":  {Backdrop: small, Timing: frame.Timing{Rate: frame.NewRate(1, 16778)}},
	} {
		if _, err := New(clip); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func FuzzPicture(f *testing.F) {
	testkit.SeedFrames(f)
	encoder := new(pictureEncoder)
	f.Fuzz(func(t *testing.T, data []byte) { checkDecodes(t, encoder, testkit.FuzzedFrame(data)) })
}

func BenchmarkPicture(b *testing.B) {
	for _, w := range testkit.Workloads(512, 512) {
		b.Run(w.Name, func(b *testing.B) {
			encoder, size := new(pictureEncoder), 0
			for b.Loop() {
				size = len(encoder.encode(lossless.Whole(w.Frame), true))
			}
			b.ReportMetric(float64(size), "bytes")
		})
	}
}
