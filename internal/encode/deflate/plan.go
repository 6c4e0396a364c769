package deflate

import (
	"bytes"
	"slices"

	"tumble/internal/encode/huffman"
	"tumble/internal/kernel"
)

// The two alphabets: bytes, the end of a block and lengths; and distances.
const (
	endOfBlock      = 256
	longestSymbol   = 285
	mainSymbols     = 286
	distanceSymbols = 30
)

// The kinds of block.
const (
	stored = iota
	fixedCode
	ownCode
)

var (
	tokenOrder = []uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

	fixedMain = slices.Concat(bytes.Repeat([]byte{8}, 144), bytes.Repeat([]byte{9}, 112),
		bytes.Repeat([]byte{7}, 24), bytes.Repeat([]byte{8}, 8))
	fixedDistance = bytes.Repeat([]byte{5}, distanceSymbols)
)

func lengthSymbol(length int) (symbol int, extra, extraBits uint64) {
	if length == MaxLength {
		return longestSymbol, 0, 0
	}
	symbol, extra, extraBits = huffman.Bucket(length-MinLength, 2)
	return endOfBlock + 1 + symbol, extra, extraBits
}

func distanceSymbol(distance int) (symbol int, extra, extraBits uint64) {
	return huffman.Bucket(distance-1, 1)
}

// A plan is the code that a block will be written in.
type plan struct {
	mainCounts     [mainSymbols]uint32
	distanceCounts [distanceSymbols]uint32
	pieces         int

	kind           uint64
	main, distance []uint8 // Each symbol's length.
	lengths        [mainSymbols + distanceSymbols]uint8
	description    huffman.Description
}

// Plan chooses the code for what b holds, and returns about how many bits Write
// will take. Long stretches of literals are a photograph's residuals: it counts
// only a sample of those, and gives them a code that is quick to write.
func (b *Block) Plan() int {
	const enough, literalsPerMatch = 12 << 10, 32
	if len(b.literals) < literalsPerMatch*len(b.matches) {
		return b.planFrom(1) // The matches take the time, and these literals are no residuals.
	}
	return b.planFrom(max(len(b.literals)/enough, 1))
}

// planFrom counts one literal in sparseness; from all of them, the size is exact.
func (b *Block) planFrom(sparseness int) int {
	p := &b.plan
	p.countLiterals(b.literals, sparseness)
	common := 3 + p.countMatches(b.matches)

	if sparseness > 1 {
		huffman.GroupedLengths(p.lengths[:mainSymbols], p.mainCounts[:])
	} else {
		huffman.Lengths(p.lengths[:mainSymbols], p.mainCounts[:], kernel.LongestCode)
	}
	p.main = bytes.TrimRight(p.lengths[:mainSymbols], "\x00")
	p.distance = p.lengths[len(p.main):][:distanceSymbols]
	huffman.Lengths(p.distance, p.distanceCounts[:], kernel.LongestCode)
	p.distance = bytes.TrimRight(p.distance, "\x00")
	p.description.Describe(p.lengths[:len(p.main)+len(p.distance)], tokenOrder)
	own := 10 + p.description.Cost() +
		huffman.Cost(p.mainCounts[:len(p.main)], p.main) + huffman.Cost(p.distanceCounts[:len(p.distance)], p.distance)
	fixed := huffman.Cost(p.mainCounts[:], fixedMain) + huffman.Cost(p.distanceCounts[:], fixedDistance)
	if p.kind = ownCode; fixed <= own {
		p.kind, p.main, p.distance = fixedCode, fixedMain, fixedDistance
	}
	return common + min(own, fixed)
}

func (p *plan) countLiterals(literals []byte, sparseness int) {
	var counts [4][256]uint32
	huffman.Tally(&counts, literals, sparseness)
	unseen := uint32(min(sparseness-1, 1)) // What a sample misses still needs a code.
	for b := range 256 {
		p.mainCounts[b] = counts[0][b] + counts[1][b] + counts[2][b] + counts[3][b] + unseen
	}
	clear(p.mainCounts[endOfBlock:])
	p.mainCounts[endOfBlock] = 1
}

// countMatches returns the number of extra bits.
func (p *plan) countMatches(matches []match) (extra int) {
	clear(p.distanceCounts[:])
	p.pieces = 0
	var perLength [MaxLength + 1]uint32
	for _, m := range matches {
		pieces, odd, last := m.pieces()
		perLength[MaxLength] += uint32(pieces)
		perLength[odd]++
		perLength[last]++
		pieces += min(odd, 1) + min(last, 1)
		symbol, _, bits := distanceSymbol(int(m.distance))
		p.distanceCounts[symbol] += uint32(pieces)
		extra += pieces * int(bits)
	}
	for length := MinLength; length <= MaxLength; length++ {
		symbol, _, bits := lengthSymbol(length)
		p.mainCounts[symbol] += perLength[length]
		extra += int(perLength[length]) * int(bits)
		p.pieces += int(perLength[length])
	}
	return extra
}
