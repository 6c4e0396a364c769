package bitmap

// An axis says how to resample in one direction. Every result reads equally
// many consecutive samples, some perhaps with no weight, so that the loops over
// them are predictable.
type axis struct {
	samples int      // How many the source has.
	taps    int      // How many each result reads.
	firsts  []int    // Where each result's samples start.
	weights []uint32 // For each result in turn.
	total   int      // The sum of each result's weights.
}

// newAxis plans count results for the stretch of length pixels from start, in
// a source that has one sample every pitch pixels.
func newAxis(start, length, pitch, count int) axis {
	a := axis{firsts: make([]int, count), samples: (start + length + pitch - 1) / pitch}
	// In units of 1/count pixels every boundary is a whole number.
	if length >= pitch*count {
		a.weighByArea(start*count, length, pitch*count)
	} else {
		a.weighLinearly(2*start*count, 2*length, 2*pitch*count)
	}
	return a
}

func (a *axis) allocate(taps, total int) {
	a.taps, a.total = min(taps, a.samples), total
	a.weights = make([]uint32, a.taps*len(a.firsts))
}

func (a *axis) weightsOf(result int) []uint32 { return a.weights[result*a.taps:][:a.taps] }

// weigh sets a result's weights, starting at first unless that would pass the last sample.
func (a *axis) weigh(result, first int, weightOf func(sample int) int) {
	a.firsts[result] = min(first, a.samples-a.taps)
	for i := range a.taps {
		a.weightsOf(result)[i] = uint32(max(0, weightOf(a.firsts[result]+i)))
	}
}

func (a *axis) weighByArea(start, resultWidth, sampleWidth int) {
	a.allocate((resultWidth+sampleWidth-1)/sampleWidth+1, resultWidth)
	for i := range a.firsts {
		left := start + i*resultWidth
		a.weigh(i, left/sampleWidth, func(sample int) int {
			return min(left+resultWidth, (sample+1)*sampleWidth) - max(left, sample*sampleWidth)
		})
	}
}

// weighLinearly needs even widths, so that centres are whole numbers too.
func (a *axis) weighLinearly(start, resultWidth, sampleWidth int) {
	a.allocate(2, sampleWidth)
	for i := range a.firsts {
		centre := start + i*resultWidth + (resultWidth-sampleWidth)/2
		centre = min(max(centre, 0), (a.samples-1)*sampleWidth)
		a.weigh(i, centre/sampleWidth, func(sample int) int {
			return sampleWidth - max(centre-sample*sampleWidth, sample*sampleWidth-centre)
		})
	}
}
