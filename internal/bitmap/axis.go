package bitmap

// taps holds the weights of the consecutive source samples that make one result.
type taps struct {
	first   int
	weights []uint32
}

// An axis says how to resample in one direction.
type axis struct {
	taps    []taps
	total   int // The sum of each result's weights.
	samples int // How many source samples are read.
}

// newAxis plans count results for the stretch of length pixels from start, in
// a source that has one sample every pitch pixels.
func newAxis(start, length, pitch, count int) axis {
	a := axis{taps: make([]taps, count), samples: (start + length + pitch - 1) / pitch}
	// In units of 1/count pixels every boundary is a whole number.
	if length >= pitch*count {
		a.weighByArea(start*count, length, pitch*count)
	} else {
		a.weighLinearly(2*start*count, 2*length, 2*pitch*count)
	}
	return a
}

func (a *axis) weighByArea(start, resultWidth, sampleWidth int) {
	a.total = resultWidth
	weights := make([]uint32, 0, a.samples+len(a.taps))
	for i := range a.taps {
		left, used := start+i*resultWidth, len(weights)
		right, first := left+resultWidth, left/sampleWidth
		for edge := first * sampleWidth; edge < right; edge += sampleWidth {
			weights = append(weights, uint32(min(right, edge+sampleWidth)-max(left, edge)))
		}
		a.taps[i] = taps{first, weights[used:]}
	}
}

// weighLinearly needs even widths, so that centres are whole numbers too.
func (a *axis) weighLinearly(start, resultWidth, sampleWidth int) {
	a.total = sampleWidth
	weights := make([]uint32, 0, 2*len(a.taps))
	for i := range a.taps {
		centre := start + i*resultWidth + (resultWidth-sampleWidth)/2
		centre = min(max(centre, 0), (a.samples-1)*sampleWidth)
		beyond, used := centre%sampleWidth, len(weights)
		weights = append(weights, uint32(sampleWidth-beyond))
		if beyond > 0 {
			weights = append(weights, uint32(beyond))
		}
		a.taps[i] = taps{centre / sampleWidth, weights[used:]}
	}
}
