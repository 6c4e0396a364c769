package lossless

// LooksFlat reports whether a Matcher may tell some rows of a view in fewer bits
// than their Residuals took. It reads only a sample, because a Matcher is
// ten times slower than Residuals on a photograph.
func (v View) LooksFlat(top, bottom, residualBits int) bool {
	total := 0
	for y := top; y < bottom; y++ {
		busy := inner(v.busy(y), v.Width)
		total += busy.End - busy.Start
	}
	// Many short stretches, at uneven steps: a whole row might lie along an edge.
	const stretches, stretch = 64, 32
	var s sample
	gap := max(total/stretches-stretch, 0)
	for y, x := top, 0; y < bottom; y++ {
		busy := inner(v.busy(y), v.Width)
		row, above := v.Row(y)[busy.Start-1:busy.End], v.Row(max(y-1, 0))[busy.Start-1:]
		for ; x < len(row)-1; x += stretch + 2*gap*int(hash(uint32(s.pixels)))>>hashBits {
			s.add(row[x:min(x+1+stretch, len(row))], above[x:])
		}
		x -= len(row) - 1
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
