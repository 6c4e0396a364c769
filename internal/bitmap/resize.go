package bitmap

import (
	"image"
	"math"
	"math/bits"

	"tumble/internal/kernel"
)

// Resize returns the picture at another size. Along an axis that shrinks, each
// pixel is the exact mean of the area that it covers; along one that grows, it
// is interpolated linearly.
func Resize(src *image.RGBA, width, height int) *image.RGBA {
	size := src.Rect.Size()
	if size == image.Pt(width, height) {
		return atOrigin(src)
	}
	dst := image.NewRGBA(image.Rect(0, 0, width, height))
	if size == image.Pt(2*width, 2*height) {
		for y := range height {
			kernel.Halve(Row(dst, y), Row(src, 2*y), Row(src, 2*y+1))
		}
		return dst
	}
	across, down := newAxis(0, size.X, 1, width), newAxis(0, size.Y, 1, height)
	sums, mean := make([]uint32, 4*size.X), newDivider(across.total*down.total)
	for y, rows := range down.taps {
		sumRows(sums, src.Pix, src.Stride, rows)
		sumPixelColumns(Row(dst, y), sums, across.taps, mean)
	}
	return dst
}

// A Plane is one channel of a picture, perhaps stored at a lower resolution.
type Plane struct {
	Samples []byte
	Stride  int
	// Pitch is how many of the picture's pixels one sample spans each way.
	Pitch image.Point
}

// Resize returns width x height samples for the part of the picture in rect,
// filtered as by the function Resize. It reads no sample that lies outside rect.
func (p Plane) Resize(rect image.Rectangle, width, height int) Plane {
	unit := image.Pt(1, 1)
	samples := p.Samples[rect.Min.Y/p.Pitch.Y*p.Stride+rect.Min.X/p.Pitch.X:]
	if p.Pitch == unit && rect.Size() == image.Pt(width, height) {
		return Plane{samples, p.Stride, unit}
	}
	across := newAxis(rect.Min.X%p.Pitch.X, rect.Dx(), p.Pitch.X, width)
	down := newAxis(rect.Min.Y%p.Pitch.Y, rect.Dy(), p.Pitch.Y, height)
	dst := Plane{make([]byte, width*height), width, unit}
	sums, mean := make([]uint32, across.samples), newDivider(across.total*down.total)
	for y, rows := range down.taps {
		sumRows(sums, samples, p.Stride, rows)
		sumSampleColumns(dst.Samples[y*width:], sums, across.taps, mean)
	}
	return dst
}

// sumRows sets sums to the weighted sum of some rows of bytes.
func sumRows(sums []uint32, pix []byte, stride int, rows taps) {
	clear(sums)
	for i, weight := range rows.weights {
		kernel.AddWeighted(sums, pix[(rows.first+i)*stride:][:len(sums)], weight)
	}
}

func sumPixelColumns(dst, sums []uint32, across []taps, mean divider) {
	for x, columns := range across {
		var r, g, b, a uint64
		for i, weight := range columns.weights {
			sum := (*[4]uint32)(sums[4*(columns.first+i):])
			r += uint64(sum[0]) * uint64(weight)
			g += uint64(sum[1]) * uint64(weight)
			b += uint64(sum[2]) * uint64(weight)
			a += uint64(sum[3]) * uint64(weight)
		}
		dst[x] = mean.of(r) | mean.of(g)<<8 | mean.of(b)<<16 | mean.of(a)<<24
	}
}

func sumSampleColumns(dst []byte, sums []uint32, across []taps, mean divider) {
	for x, columns := range across {
		var sum uint64
		covered := sums[columns.first:][:len(columns.weights)]
		for i, weight := range columns.weights {
			sum += uint64(covered[i]) * uint64(weight)
		}
		dst[x] = byte(mean.of(sum))
	}
}

// A divider turns weighted sums into rounded means by multiplying, which is
// several times faster than dividing.
type divider struct{ total, inverse uint64 }

func newDivider(total int) divider {
	return divider{uint64(total), math.MaxUint64/(2*uint64(total)) + 1}
}

func (d divider) of(sum uint64) uint32 {
	mean, _ := bits.Mul64(2*sum+d.total, d.inverse)
	return uint32(mean)
}
