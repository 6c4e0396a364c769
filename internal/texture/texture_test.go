package texture

import (
	"image"
	"slices"
	"testing"

	"tumble/internal/kernel"
)

func TestLevelsArePaddedAndSoftenedAsTheyWrap(t *testing.T) {
	const opaque = 0xff000000
	picture := &image.RGBA{Pix: kernel.Bytes([]uint32{opaque, opaque | 40, opaque | 200}), Stride: 12, Rect: image.Rect(0, 0, 3, 1)}
	for wrap, want := range map[Wrap][2][]uint32{
		Clamp:  {{0, 40, 200, 200}, {20, 120, 200, 200}},
		Repeat: {{0, 40, 200, 0}, {20, 120, 100, 20}},
		Mirror: {{0, 40, 200, 200, 40, 0, 0}, {20, 120, 200, 120, 20, 0, 20}},
	} {
		texture := New(picture, wrap)
		for i, level := range []*Level{texture.Level(0), texture.Soft(0)} {
			got := level.Texels[level.Height*level.Stride:][:level.Width+1]
			if !slices.EqualFunc(got, want[i], func(texel, red uint32) bool { return texel == opaque|red }) {
				t.Errorf("wrap %d, soft %v: the spare row is %x, want reds of %d", wrap, level.Soft, got, want[i])
			}
		}
		if last := texture.Level(texture.Levels() - 1); last.Width != 1 || last.Height != 1 || last.Texels[0] != opaque|80 {
			t.Errorf("wrap %d: the last level is %dx%d of %08x, want the mean", wrap, last.Width, last.Height, last.Texels[0])
		}
	}
}
