package lossless

// LooksFlat reports whether a Matcher may tell some rows of a view in fewer bits
// than their Residuals took. It reads only a few of them, because a Matcher is
// ten times slower than Residuals on a photograph.
func (v View) LooksFlat(top, bottom, residualBits int) bool {
	total := 0
	for y := top; y < bottom; y++ {
		busy := inner(v.busy(y), v.Width)
		total += busy.End - busy.Start
	}
	// Rows are taken at even steps through the busy pixels, so none is empty.
	var s sample
	step := min(total/4, 20<<10) + 1
	for y, due := top, step/2; y < bottom; y++ {
		busy := inner(v.busy(y), v.Width)
		if due -= busy.End - busy.Start; due < 0 {
			s.add(v.Row(y)[busy.Start-1:busy.End], v.Row(max(y-1, 0))[busy.Start-1:])
			due += step
		}
	}
	// A surprise costs Residuals about 15 bits in a photograph, and 30 or more at a
	// hard edge. With very few colours, whole patterns may repeat whatever it costs.
	const bitsPerSurprise = 22
	return 50*s.fresh <= s.pixels || 3*s.fresh <= 2*s.pixels && bitsPerSurprise*s.surprises*total <= residualBits*s.pixels
}

type sample struct {
	pixels    int
	surprises int // Pixels unlike those to their left and above,
	fresh     int // and those of them whose colour is not in recent.
	recent    [1 << 9]uint32
}

// add counts all but the first pixel of a row.
func (s *sample) add(row, above []uint32) {
	surprises, fresh := 0, 0
	for x := 1; x < len(row); x++ {
		pixel := row[x]
		slot := &s.recent[hash(pixel)%uint32(len(s.recent))]
		// On a photograph, branches would be mispredicted half the time.
		surprise := min(pixel^row[x-1], pixel^above[x], 1)
		surprises += int(surprise)
		fresh += int(min(pixel^*slot, surprise))
		*slot = pixel
	}
	s.pixels, s.surprises, s.fresh = s.pixels+len(row)-1, s.surprises+surprises, s.fresh+fresh
}
