package huffman

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tumble/internal/kernel"
)

func TestLengthsAreThoseOfTheTextbookExample(t *testing.T) {
	lengths := make([]uint8, 7)
	Lengths(lengths, []uint32{45, 13, 12, 0, 16, 9, 5}, 7)
	if want := []uint8{1, 3, 3, 0, 3, 4, 4}; !slices.Equal(lengths, want) {
		t.Errorf("got %v, want %v", lengths, want)
	}
}

func TestEveryCodeIsCompleteAndWithinItsLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		counts := make([]uint32, 2+random.IntN(maxSymbols-1))
		for range random.IntN(len(counts) + 1) {
			counts[random.IntN(len(counts))] = 1 << random.IntN(30)
		}
		lengths, longest := make([]uint8, len(counts)), 9+random.IntN(6)
		Lengths(lengths, counts, longest)
		filled := 0
		for symbol, length := range lengths {
			if int(length) > longest || length == 0 && counts[symbol] > 0 {
				t.Fatalf("a symbol seen %d times has length %d; the limit is %d", counts[symbol], length, longest)
			}
			if length > 0 {
				filled += 1 << (longest - int(length))
			}
		}
		if filled != 1<<longest {
			t.Fatalf("the code fills %d of %d", filled, 1<<longest)
		}
	}
}

func TestCodesAreThoseOfRFC1951sExampleBackwards(t *testing.T) {
	var codes kernel.Codes
	Assign(&codes, []uint8{3, 3, 3, 3, 3, 2, 4, 4})
	if want := []uint64{0b010, 0b110, 0b001, 0b101, 0b011, 0b00, 0b0111, 0b1111}; !slices.Equal(codes.Bits[:8], want) {
		t.Errorf("got %b, want %b", codes.Bits[:8], want)
	}
}
