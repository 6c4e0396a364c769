//go:build !purego

package kernel

// Each of these does as much of a row as fills whole registers, and returns how
// many pixels that was.

func overRowFast(dst, front, back []uint32) int {
	n := inRegisters(len(dst))
	if n > 0 {
		overRowAVX2(dst[:n], front, back)
	}
	return n
}

func straightenFast(row []uint32) int {
	n := inRegisters(len(row))
	if n > 0 {
		straightenAVX2(row[:n], &straightScale)
	}
	return n
}

func accumulateFast(sums []uint64, row []uint32) int {
	n := inRegisters(len(sums))
	if n > 0 {
		accumulateAVX2(sums[:n], row)
	}
	return n
}

func inRegisters(pixels int) int {
	if !useAVX2 {
		return 0
	}
	return pixels &^ (Lanes - 1)
}
