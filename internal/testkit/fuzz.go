package testkit

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"tumble/internal/frame"
)

// SeedFrames gives a fuzz target that calls FuzzedFrame some inputs to start from.
func SeedFrames(f *testing.F) {
	noise := rand.NewChaCha8([32]byte{})
	for length := 0; length < 400; length += 23 {
		data := make([]byte, length)
		_, _ = noise.Read(data)
		f.Add(data)
	}
}

// FuzzedFrame reads any bytes as a frame: its size and backdrop, then rectangles
// of plain or striped colour. A small change to them is a small change to the frame.
func FuzzedFrame(data []byte) *frame.Frame {
	var head [3]byte
	data = data[copy(head[:], data):]
	width, height := 1+int(head[0]), 1+int(head[1]%32)
	f := frame.New(randomBackdrop(rand.New(rand.NewPCG(uint64(head[2]), 2)), uint64(head[2]%6), width, height))
	for chunk := range slices.Chunk(data, 8) {
		var op [8]byte
		copy(op[:], chunk)
		corner := image.Pt(int(op[0])%width, int(op[1])%height)
		Paint(f, image.Rect(0, 0, 1+int(op[2]), 1+int(op[3]%32)).Add(corner), func(x, y int) uint32 {
			stripe := uint8((x + y*int(op[6]>>4)) % (1 + int(op[6]&15)))
			return frame.WithAlpha(op[4]+stripe, op[5]*stripe, op[5], ^op[7]).Pixel()
		})
	}
	return f
}
