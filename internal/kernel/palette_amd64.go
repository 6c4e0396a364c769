//go:build !purego

package kernel

func (s *ColorSet) lowestRank(pixel uint32) int32 {
	if useAVX2 {
		return lowestRankAVX2(&s.groups[0].redBlue[0][0], len(s.groups), pixel)
	}
	return s.lowestRankGo(pixel)
}
