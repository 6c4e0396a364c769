//go:build !purego

package kernel

func unfilterPaethFast(dst, above []uint32, filtered []byte, pixelBytes int, fill uint32) bool {
	if useAVX2 && len(dst) > 0 {
		unfilterPaethAVX2(dst, above, filtered, pixelBytes, fill)
	}
	return useAVX2
}

func addWeightedFast(sums []uint32, row []byte, weight uint32) int {
	n := inRegisters(len(row))
	if n > 0 {
		addWeightedAVX2(sums, row[:n], weight)
	}
	return n
}

func halveFast(dst, upper, lower []uint32) int {
	n := inRegisters(len(dst))
	if n > 0 {
		halveAVX2(dst[:n], upper, lower)
	}
	return n
}
