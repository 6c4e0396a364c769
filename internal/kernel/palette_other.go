//go:build !amd64 || purego

package kernel

func (s *ColorSet) lowestRank(pixel uint32) int32 { return s.lowestRankGo(pixel) }
