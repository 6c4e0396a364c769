//go:build !amd64 || purego

package kernel

// Cross marks where an edge crosses the lines of samples in a row. For each bit
// i of lines, it flips that bit in the pixel at x + i·step + offsets[i], or in
// the nearest one that toggles has.
func Cross(toggles []uint32, x, step int64, offsets *[32]int64, lines uint32) {
	crossGo(toggles, x, step, offsets, lines)
}
