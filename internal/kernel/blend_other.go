//go:build !amd64 || purego

package kernel

// Without assembly, the Go twins do the whole of each row.

func overRowFast(_, _, _ []uint32) int { return 0 }

func straightenFast([]uint32) int { return 0 }

func accumulateFast([]uint64, []uint32) int { return 0 }
