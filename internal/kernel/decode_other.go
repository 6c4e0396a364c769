//go:build !amd64 || purego

package kernel

func unfilterPaethFast(_, _ []uint32, _ []byte, _ int, _ uint32) bool { return false }
func addWeightedFast(_ []uint32, _ []byte, _ uint32) int              { return 0 }
func halveFast(_, _, _ []uint32) int                                  { return 0 }
