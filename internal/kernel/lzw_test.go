package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestLZWParseEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	got, want := new(LZW), new(LZW)
	for _, alphabet := range []int{1, 2, 16, 256} {
		got.Forget(258)
		want.Forget(258)
		for range 150 {
			symbols := make([]byte, random.IntN(900))
			for i := range symbols {
				symbols[i] = byte(random.IntN(alphabet))
			}
			if taken, twin := got.Parse(symbols), want.parseGo(symbols); taken != twin || *got != *want {
				t.Fatalf("of %d symbols from %d, %d and %d were taken, or the dictionaries differ", len(symbols), alphabet, taken, twin)
			}
			if got.Next == LZWCodes {
				got.Forget(258)
				want.Forget(258)
			}
		}
	}
}
