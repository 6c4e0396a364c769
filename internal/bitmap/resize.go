package bitmap

import (
	"image"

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
	across, down := newAxis(size.X, width), newAxis(size.Y, height)
	sums := make([]uint32, 4*size.X)
	total := uint64(across.total) * uint64(down.total)
	for y, rows := range down.taps {
		sumRows(sums, src.Pix, src.Stride, rows)
		out := Row(dst, y)
		for x, columns := range across.taps {
			r, g, b, a := total/2, total/2, total/2, total/2
			for i, weight := range columns.weights {
				sum := sums[4*(columns.first+i):][:4]
				r += uint64(sum[0]) * uint64(weight)
				g += uint64(sum[1]) * uint64(weight)
				b += uint64(sum[2]) * uint64(weight)
				a += uint64(sum[3]) * uint64(weight)
			}
			out[x] = uint32(r/total | g/total<<8 | b/total<<16 | a/total<<24)
		}
	}
	return dst
}

// sumRows sets sums to the weighted sum of the rows that taps names.
func sumRows(sums []uint32, pix []byte, stride int, rows taps) {
	clear(sums)
	for i, weight := range rows.weights {
		kernel.AddWeighted(sums, pix[(rows.first+i)*stride:][:len(sums)], weight)
	}
}

// taps holds the weights of the consecutive source samples that make one result.
type taps struct {
	first   int
	weights []uint32
}

// An axis says how to resample in one direction. The weights of each result sum to total.
type axis struct {
	taps  []taps
	total int
}

func newAxis(from, to int) axis {
	if to > from {
		return linearAxis(from, to)
	}
	return areaAxis(from, to)
}

// areaAxis measures in units of which a source sample is to wide and a result from.
func areaAxis(from, to int) axis {
	a := axis{taps: make([]taps, to), total: from}
	weights := make([]uint32, 0, from+to)
	for i := range a.taps {
		start, end, used := i*from, (i+1)*from, len(weights)
		for j := start / to; j*to < end; j++ {
			weights = append(weights, uint32(min(end, (j+1)*to)-max(start, j*to)))
		}
		a.taps[i] = taps{start / to, weights[used:]}
	}
	return a
}

// linearAxis measures in units of which a source sample is 2*to wide.
func linearAxis(from, to int) axis {
	a := axis{taps: make([]taps, to), total: 2 * to}
	weights := make([]uint32, 0, 2*to)
	for i := range a.taps {
		centre, used := min(max((2*i+1)*from-to, 0), (from-1)*a.total), len(weights)
		beyond := centre % a.total
		weights = append(weights, uint32(a.total-beyond))
		if beyond > 0 {
			weights = append(weights, uint32(beyond))
		}
		a.taps[i] = taps{centre / a.total, weights[used:]}
	}
	return a
}
