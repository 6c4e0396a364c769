//go:build !purego

package kernel

// Each of these does the whole row or none of it, and reports which.

func packRGBFast(dst []byte, pixels []uint32) bool {
	fits := inRegisters(len(pixels)) > 0
	if fits {
		packRGBAVX2(dst, pixels)
	}
	return fits
}

func swapRedBlueFast(dst, pixels []uint32) bool {
	fits := inRegisters(len(pixels)) > 0
	if fits {
		swapRedBlueAVX2(dst, pixels)
	}
	return fits
}

func greenFirstFast(dst, pixels []uint32) bool {
	fits := inRegisters(len(pixels)) > 0
	if fits {
		greenFirstAVX2(dst, pixels)
	}
	return fits
}

func mixChannelsFast(dst []byte, pixels []uint32, mix *ChannelMix) bool {
	fits := inRegisters(len(pixels)) > 0
	if fits {
		mixChannelsAVX2(dst, pixels, &mix.Red)
	}
	return fits
}

func paethResidualsFast(residuals, row, above []uint32) bool {
	fits := inRegisters(len(residuals)) > 0
	if fits {
		paethResidualsAVX2(residuals, row, above)
	}
	return fits
}

func selectResidualsFast(residuals, row, above []uint32) bool {
	fits := inRegisters(len(residuals)) > 0
	if fits {
		selectResidualsAVX2(residuals, row, above)
	}
	return fits
}

func putCodesFast(w *BitWriter, symbols []byte, set *CodeSet) bool {
	if !useAVX2 {
		return false
	}
	tables := &set.tables
	if n := len(symbols) &^ 31; n > 0 && set.grouped {
		putGroupedAVX2(&w.buffer, symbols[:n], &tables[0].Bits[0], &set.lookups[0][0][0])
		symbols = symbols[n:]
	}
	if len(symbols) > 0 {
		putCodesBMI2(&w.buffer, symbols, &tables[0].Bits[0], &tables[1].Bits[0], &tables[2].Bits[0], &tables[3].Bits[0])
	}
	return true
}

// Each of these goes as far as whole registers allow, and returns where Go should carry on.

func commonPrefixFast(a, b []uint32) int {
	if n := inRegisters(len(a)); n > 0 {
		return commonPrefixAVX2(a[:n], b)
	}
	return 0
}

func findZerosFast(pixels []uint32) int {
	if n := inRegisters(len(pixels)); n > 0 {
		return findZerosAVX2(pixels[:n])
	}
	return 0
}

func byteSumsFast(data []byte) (done int, sum, weighted uint64) {
	if done = 4 * inRegisters(len(data)/4); done > 0 {
		sum, weighted = byteSumsAVX2(data[:done])
	}
	return done, sum, weighted
}
