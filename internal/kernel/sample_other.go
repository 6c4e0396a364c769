//go:build !amd64 || purego

package kernel

// Sample fills dst from a texture that has one column and one row to spare. It
// may write on to the next multiple of Lanes, so dst needs that capacity.
func Sample(dst, texels []uint32, s *Sampling) { sampleGo(dst, texels, s) }
