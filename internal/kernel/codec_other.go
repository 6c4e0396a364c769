//go:build !amd64 || purego

package kernel

// Without assembly, the Go twins do all the work.

func packRGBFast([]byte, []uint32) bool { return false }

func swapRedBlueFast(_, _ []uint32) bool { return false }

func greenFirstFast(_, _ []uint32) bool { return false }

func mixChannelsFast([]byte, []uint32, *ChannelMix) bool { return false }

func paethResidualsFast(_, _, _ []uint32) bool { return false }

func selectResidualsFast(_, _, _ []uint32) bool { return false }

func putCodesFast(*BitWriter, []byte, *CodeSet) bool { return false }

func commonPrefixFast(_, _ []uint32) int { return 0 }

func findZerosFast([]uint32) int { return 0 }

func byteSumsFast([]byte) (done int, sum, weighted uint64) { return 0, 0, 0 }
