package kernel

// addWeightedGo adds weight times each byte of row to the sum at the same index.
func addWeightedGo(sums []uint32, row []byte, weight uint32) {
	sums = sums[:len(row)]
	for i, value := range row {
		sums[i] += uint32(value) * weight
	}
}

// halveGo sets each pixel of dst to the rounded mean of a 2x2 block of the two rows.
func halveGo(dst, upper, lower []uint32) {
	upper, lower = upper[:2*len(dst)], lower[:2*len(dst)]
	for i := range dst {
		a, b, c, d := upper[2*i], upper[2*i+1], lower[2*i], lower[2*i+1]
		even := a&evenBytes + b&evenBytes + c&evenBytes + d&evenBytes + 0x00020002
		odd := a>>8&evenBytes + b>>8&evenBytes + c>>8&evenBytes + d>>8&evenBytes + 0x00020002
		dst[i] = even>>2&evenBytes | odd>>2&evenBytes<<8
	}
}

// AddWeighted adds weight times each byte of row to the sum at the same index.
func AddWeighted(sums []uint32, row []byte, weight uint32) { addWeightedGo(sums, row, weight) }

// Halve sets each pixel of dst to the rounded mean of a 2x2 block of the two rows.
func Halve(dst, upper, lower []uint32) { halveGo(dst, upper, lower) }
