package png

import (
	"bytes"
	"fmt"
	"image"
	stdpng "image/png"
	"slices"
	"testing"

	"tumble/internal/frame"
	"tumble/internal/pngchunk"
	"tumble/internal/testkit"
)

// checkDecodes fails unless the standard library, which checks both checksums, reads file as f.
func checkDecodes(t *testing.T, file []byte, f *frame.Frame) image.Image {
	t.Helper()
	picture, err := stdpng.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	testkit.CheckPixels(t, picture, f.Image())
	return picture
}

func TestEveryStillDecodesToItsFrame(t *testing.T) {
	for level, seeds := range map[Level]uint64{Fast: 600, Best: 60} {
		encoder := NewEncoder(level)
		for seed := range seeds {
			t.Run(fmt.Sprint(level, "/", seed), func(t *testing.T) {
				for _, f := range testkit.RandomClip(seed).Frames {
					checkDecodes(t, encoder.Encode(f), f)
				}
			})
		}
	}
}

// These need several blocks, or have rows that are longer than deflate's window.
func TestLargeAndWideStillsDecode(t *testing.T) {
	encoder := NewEncoder(Fast)
	for seed := range uint64(12) {
		for _, size := range []image.Point{{500, 400}, {4095, 6}, {5461, 5}, {16384, 3}, {1, 3000}} {
			f := testkit.SizedClip(seed, size.X, size.Y).Frames[0]
			checkDecodes(t, encoder.Encode(f), f)
		}
	}
}

func TestBytesDoNotDependOnWhatWasEncodedBefore(t *testing.T) {
	for _, level := range []Level{Fast, Best} {
		used := NewEncoder(level)
		for seed := range uint64(60) {
			f := testkit.RandomClip(seed).Frames[0]
			if !bytes.Equal(used.Encode(f), NewEncoder(level).Encode(f)) {
				t.Errorf("level %d, seed %d: a used encoder and a new one differ", level, seed)
			}
		}
	}
}

func TestRememberedStripsOfAPictureBackdropChangeNoByte(t *testing.T) {
	backdrop, used := testkit.SizedClip(4, 8000, 30).Backdrop, NewEncoder(Fast)
	for y := range backdrop.Height {
		f := frame.New(backdrop)
		testkit.Paint(f, image.Rect(5, y, 50, y+1), func(_, _ int) uint32 { return 0xff123456 })
		if !bytes.Equal(used.Encode(f), NewEncoder(Fast).Encode(f)) {
			t.Errorf("with row %d drawn on, a used encoder and a new one differ", y)
		}
	}
	if len(used.quick.untouched.strips) < 3 {
		t.Errorf("only %d strips were remembered", len(used.quick.untouched.strips))
	}
}

type chunk struct {
	name string
	data []byte
}

func chunksOf(file []byte) (chunks []chunk) {
	for file = file[len(pngchunk.Signature):]; len(file) > 0; {
		length := int(file[0])<<24 | int(file[1])<<16 | int(file[2])<<8 | int(file[3])
		chunks, file = append(chunks, chunk{string(file[4:8]), file[8:][:length]}), file[12+length:]
	}
	return chunks
}

func TestAStillIsTaggedSRGBAndHasAlphaOnlyIfItsBackdropHas(t *testing.T) {
	for color, colorType := range map[frame.Color]byte{frame.Opaque(1, 2, 3): 2, {}: 6} {
		chunks := chunksOf(NewEncoder(Fast).Encode(frame.New(frame.Solid(3, 2, color))))
		var names []string
		for _, c := range chunks {
			names = append(names, c.name)
		}
		if want := []string{"IHDR", "sRGB", "IDAT", "IEND"}; !slices.Equal(names, want) {
			t.Errorf("chunks are %v, want %v", names, want)
		}
		if want := []byte{0, 0, 0, 3, 0, 0, 0, 2, 8, colorType, 0, 0, 0}; !bytes.Equal(chunks[0].data, want) {
			t.Errorf("header is %v, want %v", chunks[0].data, want)
		}
	}
}

func TestBestIsIndexedWithTheFewestBitsThatFit(t *testing.T) {
	for colors, want := range map[uint32][2]byte{2: {1, 3}, 3: {2, 3}, 16: {4, 3}, 17: {8, 3}, 256: {8, 3}, 257: {8, 2}} {
		f := frame.New(frame.Solid(99, 99, frame.Opaque(0, 0, 0)))
		testkit.Paint(f, f.Image().Rect, func(x, y int) uint32 {
			return uint32(x*x*31+y*y*y*17+x*y)%1021%colors*0x9e3779 | 0xff000000
		})
		file := NewEncoder(Best).Encode(f)
		checkDecodes(t, file, f)
		if got := [2]byte(chunksOf(file)[0].data[8:]); got != want {
			t.Errorf("%d colours: depth and colour type are %v, want %v", colors, got, want)
		}
	}
}

func TestStripsJoinIntoOnePicture(t *testing.T) {
	for seed := range uint64(60) {
		clip := testkit.RandomClip(seed)
		width, height := clip.Backdrop.Width, clip.Backdrop.Height
		whole := frame.New(frame.Solid(width, height*len(clip.Frames), frame.Color{}))
		tall := NewTall(width, whole.Height, !clip.Backdrop.Opaque(), Level(seed/6%2))
		var file []byte
		for i, f := range clip.Frames {
			copy(whole.Pix[i*width*height:], f.Pix)
			file = append(file, tall.Append(f)...)
		}
		checkDecodes(t, file, whole)
	}
}

func TestPngcheckFindsNoFault(t *testing.T) {
	pngcheck := testkit.Need(t, "pngcheck")
	var files [][]byte
	for seed := range uint64(60) {
		files = append(files, NewEncoder(Level(seed/6%2)).Encode(testkit.RandomClip(seed).Frames[0]))
	}
	testkit.Run(t, nil, pngcheck, append([]string{"-q"}, testkit.WriteFiles(t, files...)...)...)
}

func FuzzStill(f *testing.F) {
	testkit.SeedFrames(f)
	fast, best := NewEncoder(Fast), NewEncoder(Best)
	f.Fuzz(func(t *testing.T, data []byte) {
		picture := testkit.FuzzedFrame(data)
		checkDecodes(t, fast.Encode(picture), picture)
		if len(picture.Pix) <= 32 { // Larger ones would starve the fuzzer.
			checkDecodes(t, best.Encode(picture), picture)
		}
	})
}
