package art

import (
	"image"
	"slices"

	"tumble/internal/bitmap"
	"tumble/internal/draw2d"
	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/picture"
)

// The automatic backings are not white and black, so that a face shows against either page.
var (
	lightBacking = frame.Opaque(0xe8, 0xeb, 0xf2)
	darkBacking  = frame.Opaque(0x34, 0x3b, 0x4c)
)

// paint returns each frame of the art. Decoded is its file's picture, if it has one.
func (a Art) paint(decoded *picture.Picture, size image.Point) []*image.RGBA {
	switch {
	case a.File == nil && a.Text == "":
		return []*image.RGBA{draw2d.Rectangle(size, a.Style.Background)}
	case a.File == nil:
		return []*image.RGBA{draw2d.Label(a.Text, a.Style, size)}
	}
	size = a.turned(size)
	frames := slices.Clone(decoded.Cut(a.Rect, size.X, size.Y))
	// The first frame decides for all, so that an animation does not flicker.
	logo := a.Fit == AutoFit && a.isLogo(frames[0])
	backing := a.Backing.Color
	if a.Backing.Kind == AutoBacking || a.Backing.Kind == NoBacking && logo {
		backing = contrasting(frames[0])
	}
	if a.Fit == AutoFit && !logo {
		if paper, ok := a.paperOfWideLogo(a.orient(frames[0])); ok {
			logo, backing = true, paper
		}
	}
	for i, cut := range frames {
		frames[i] = backed(a.fit(a.orient(cut), logo), backing)
	}
	return frames
}

func (a Art) orient(picture *image.RGBA) *image.RGBA {
	mirror := bitmap.Orientation{MirrorX: a.Flip == Horizontal, MirrorY: a.Flip == Vertical}
	return bitmap.Rotate(mirror.Apply(picture), a.Rotate)
}

func (a Art) fit(picture *image.RGBA, logo bool) *image.RGBA {
	size := picture.Rect.Size()
	switch {
	case logo:
		margin := max(size.X, size.Y) / 14
		return bitmap.Contain(bitmap.Centred(picture, size.Add(image.Pt(2*margin, 2*margin))), a.Aspect)
	case a.Fit == Contain:
		return bitmap.Contain(picture, a.Aspect)
	case a.Fit == AutoFit:
		return picture.SubImage(bitmap.CoverRect(size, a.Aspect).Add(picture.Rect.Min)).(*image.RGBA)
	}
	return picture
}

func backed(picture *image.RGBA, backing frame.Color) *image.RGBA {
	if backing.Alpha() == 0 || picture.Opaque() {
		return picture
	}
	result := image.NewRGBA(image.Rectangle{Max: picture.Rect.Size()})
	back := slices.Repeat([]uint32{backing.Pixel()}, result.Rect.Dx())
	for y := range result.Rect.Dy() {
		kernel.OverRow(bitmap.Row(result, y), bitmap.Row(picture, y), back)
	}
	return result
}

func isClear(pixel uint32) bool { return pixel>>24 < 128 }

// isLogo reports whether the picture is to be shown whole on a backing. Unless
// one was asked for, the holes in a block's texture are there to be seen through.
func (a Art) isLogo(picture *image.RGBA) bool {
	if picture.Opaque() || !isCutOut(picture) {
		return false
	}
	return a.Backing.Kind != NoBacking || !a.isSmall() && edgeColor(picture).Alpha() == 0
}

// paperOfWideLogo returns the flat colour all around an opaque picture, if
// cropping it to the face would cut into what is printed on that.
func (a Art) paperOfWideLogo(picture *image.RGBA) (paper frame.Color, ok bool) {
	const jpegNoise = 3 * 6 * 6
	size, paper := picture.Rect.Size(), edgeColor(picture)
	kept, inner := bitmap.CoverRect(size, a.Aspect), image.Rectangle{Max: size}.Inset(1)
	if paper.Alpha() < 0xff || kept.Size() == size {
		return paper, false
	}
	var inkOnBorder, inkCropped int
	for y := range size.Y {
		for x, pixel := range bitmap.Row(picture, y) {
			at := image.Pt(x, y)
			if at.In(kept) && at.In(inner) || kernel.ColorDistance(pixel, paper.Pixel()) <= jpegNoise {
				continue
			}
			if at.In(inner) {
				inkCropped++
			} else if inkOnBorder++; inkOnBorder > (size.X+size.Y)/25 {
				return paper, false
			}
		}
	}
	return paper, inkCropped > size.X*size.Y/500
}

// isCutOut tells a logo or sprite from a photograph with rounded corners.
func isCutOut(picture *image.RGBA) bool {
	clearPixels := 0
	for y := range picture.Rect.Dy() {
		for _, pixel := range bitmap.Row(picture, y) {
			if isClear(pixel) {
				clearPixels++
			}
		}
	}
	return clearPixels > picture.Rect.Dx()*picture.Rect.Dy()/50
}

// contrasting returns the backing that keeps the picture's outline visible: its
// inside has contrast of its own.
func contrasting(picture *image.RGBA) frame.Color {
	if picture.Opaque() {
		return lightBacking
	}
	var sum, pixels int
	for y := range picture.Rect.Dy() {
		row := bitmap.Row(picture, y)
		for x, pixel := range row {
			if !isClear(pixel) && (isClear(row[max(x-1, 0)]) || isClear(row[min(x+1, len(row)-1)])) {
				sum, pixels = sum+lightness(pixel), pixels+1
			}
		}
	}
	return backingFor(sum / max(pixels, 1))
}

// Behind returns the backing against which a colour stands out.
func Behind(c frame.Color) frame.Color { return backingFor(lightness(c.Pixel())) }

// Ink returns black or white, whichever can be read on the layers, back to front, over a white page.
func Ink(layers ...frame.Color) frame.Color {
	white := frame.Opaque(255, 255, 255)
	seen := white.Pixel()
	for _, layer := range layers {
		seen = kernel.Over(layer.Pixel(), seen)
	}
	if lightness(seen) < 140 {
		return white
	}
	return frame.Opaque(0, 0, 0)
}

func backingFor(lightness int) frame.Color {
	if lightness > 180 {
		return darkBacking
	}
	return lightBacking
}

func lightness(pixel uint32) int {
	c := kernel.Straight(pixel)
	return int(3*(c&0xff)+6*(c>>8&0xff)+c>>16&0xff) / 10
}

// edgeColor returns the median of the picture's border. A mean would be tinted
// by whatever touches the edge.
func edgeColor(picture *image.RGBA) frame.Color {
	last := picture.Rect.Dy() - 1
	border := slices.Concat(bitmap.Row(picture, 0), bitmap.Row(picture, last))
	for y := 1; y < last; y++ {
		row := bitmap.Row(picture, y)
		border = append(border, row[0], row[len(row)-1])
	}
	var median uint32
	for shift := 0; shift < 32; shift += 8 {
		slices.SortFunc(border, func(a, b uint32) int { return int(a>>shift&0xff) - int(b>>shift&0xff) })
		median |= border[len(border)/2] & (0xff << shift)
	}
	c := kernel.Straight(median)
	return frame.WithAlpha(uint8(c), uint8(c>>8), uint8(c>>16), uint8(c>>24))
}
