//go:build !purego

package kernel

// Sample fills dst from a texture that has one column and one row to spare. It
// may write on to the next multiple of Lanes, so dst needs that capacity.
func Sample(dst, texels []uint32, s *Sampling) {
	if !useAVX2 {
		sampleGo(dst, texels, s)
	} else if len(dst) > 0 {
		sampleAVX2(dst[:(len(dst)+Lanes-1)&^(Lanes-1)], texels, s, s.mean())
	}
}

//go:noescape
func sampleAVX2(dst, texels []uint32, s *Sampling, mean tapMean)
