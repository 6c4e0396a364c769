package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestNearestColorEqualsItsTwinAndAFullSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var set ColorSet
	for count := 1; count <= 256; count++ {
		// Few levels make ties, and the extremes.
		pixel := []func() uint32{random.Uint32, func() uint32 { return random.Uint32() & 0x03030303 * 85 }}[count%2]
		colors := make([]uint32, count)
		for i := range colors {
			colors[i] = pixel()
		}
		set.Reset(colors)
		for range 100 {
			p, want := pixel(), 0
			for i, color := range colors {
				if ColorDistance(p, color) < ColorDistance(p, colors[want]) {
					want = i
				}
			}
			index, distance := set.Nearest(p)
			if int(index) != want || distance != ColorDistance(p, colors[want]) || set.lowestRank(p) != set.lowestRankGo(p) {
				t.Fatalf("%08x among %d colours: got %d at %d, and its twin %d; want %d", p, count, index, distance, uint8(set.lowestRankGo(p)), want)
			}
		}
	}
}
