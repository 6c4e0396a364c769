package webp

import (
	"slices"

	"tumble/internal/encode/huffman"
	"tumble/internal/encode/lossless"
	"tumble/internal/kernel"
)

// The five alphabets. Green's also holds the lengths of matches.
const (
	green = iota
	red
	blue
	alpha
	distances
	alphabets
)

var (
	alphabetSizes = [alphabets]int{256 + 24, 256, 256, 256, 40}
	tokenOrder    = []uint8{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
)

const (
	maxLength = 4096
	// The first distance codes stand for places nearby; the rest count pixels.
	nearbyCodes = 120
	maxDistance = 1<<20 - nearbyCodes
)

// coded is a picture as literal pixels and matches, and the codes for them.
type coded struct {
	literals []uint32 // As kernel.GreenFirst leaves them.
	matches  []match
	// repeated is the last pixel added.
	repeated uint32
	codes    [alphabets]code
}

type match struct {
	after                int32 // So many literals come before it.
	length, distanceCode int32
}

func (c *coded) reset() { c.literals, c.matches = c.literals[:0], c.matches[:0] }

func (c *coded) addRow(row lossless.Row) {
	x := 0
	for _, m := range row.Matches {
		// Unlike PNG's, these rows follow one another directly, so a run can carry on.
		if m.IsRun() && m.Start == 1 && x == 0 && len(c.literals) > 0 && row.Pixels[0] == c.repeated {
			m.Start, m.Length = 0, m.Length+1
		}
		c.addLiterals(row.Pixels[x:m.Start])
		c.addMatch(m.Length, distanceCode(m, len(row.Pixels)))
		x = m.Start + m.Length
	}
	c.addLiterals(row.Pixels[x:])
	c.repeated = row.Pixels[len(row.Pixels)-1]
}

func (c *coded) addLiterals(pixels []uint32) {
	start := len(c.literals)
	c.literals = slices.Grow(c.literals, len(pixels))[:start+len(pixels)]
	kernel.GreenFirst(c.literals[start:], pixels)
}

func (c *coded) addMatch(length, distanceCode int) {
	next := match{after: int32(len(c.literals)), distanceCode: int32(distanceCode)}
	if last := len(c.matches) - 1; last >= 0 && c.matches[last].after == next.after && c.matches[last].distanceCode == next.distanceCode {
		length += int(c.matches[last].length)
		c.matches = c.matches[:last]
	}
	for ; length > 0; length -= maxLength {
		next.length = int32(min(length, maxLength))
		c.matches = append(c.matches, next)
	}
}

// distanceCode returns the code, counted from 0, of where a match comes from.
func distanceCode(m lossless.Match, width int) int {
	switch {
	case m.IsRun():
		return 1
	case m.Up == 1 && m.Left == 0:
		return 0
	case m.Up == 1 && m.Left == 1:
		return 2
	case m.Up == 1 && m.Left == -1:
		return 3
	}
	return nearbyCodes + m.Up*width + m.Left - 1
}

// plan chooses the codes, and returns the bits that write will take.
func (c *coded) plan() (bits int) {
	var channels [4][256]uint32
	huffman.Tally(&channels, kernel.Bytes(c.literals), 1)
	var counts [alphabets][256 + 24]uint32
	for i := range channels {
		copy(counts[i][:], channels[i][:])
	}
	for _, m := range c.matches {
		length, _, lengthBits := huffman.Bucket(int(m.length-1), 1)
		distance, _, distanceBits := huffman.Bucket(int(m.distanceCode), 1)
		counts[green][256+length]++
		counts[distances][distance]++
		bits += int(lengthBits + distanceBits)
	}
	for i, size := range alphabetSizes {
		bits += c.codes[i].fit(counts[i][:size])
	}
	return bits
}

func (c *coded) write(w *kernel.BitWriter) {
	for i := range c.codes {
		c.codes[i].put(w)
	}
	const longestMatch = 2*kernel.LongestCode + 10 + 18
	w.Reserve(4*kernel.LongestCode*len(c.literals) + longestMatch*len(c.matches))
	tables := kernel.NewCodeSet([4]*kernel.Codes{&c.codes[green].table, &c.codes[red].table, &c.codes[blue].table, &c.codes[alpha].table})
	start := int32(0)
	for _, m := range c.matches {
		w.PutCodes(kernel.Bytes(c.literals[start:m.after]), &tables)
		start = m.after
		length, extra, extraBits := huffman.Bucket(int(m.length-1), 1)
		w.Put(c.codes[green].table.With(256+length, extra, extraBits))
		w.Put(c.codes[distances].table.With(huffman.Bucket(int(m.distanceCode), 1)))
	}
	w.PutCodes(kernel.Bytes(c.literals[start:]), &tables)
}

// A code is the prefix code of one alphabet.
type code struct {
	// only is the one symbol in use, which then takes no bits; or several.
	only        int
	description huffman.Description
	table       kernel.Codes
}

const several = -1

// fit makes c the code for symbols seen so many times, and returns its bits and theirs.
func (c *code) fit(counts []uint32) int {
	used := func(count uint32) bool { return count > 0 }
	c.only = max(slices.IndexFunc(counts, used), 0)
	if !slices.ContainsFunc(counts[c.only+1:], used) {
		c.table = kernel.Codes{}
		return onlySymbolBits
	}
	lengths := make([]uint8, len(counts))
	huffman.Lengths(lengths, counts, kernel.LongestCode)
	huffman.Assign(&c.table, lengths)
	c.only = several
	c.description.Describe(lengths, tokenOrder)
	return 2 + c.description.Cost() + huffman.Cost(counts, lengths)
}

func (c *code) put(w *kernel.BitWriter) {
	w.Reserve(onlySymbolBits + c.description.Cost())
	if c.only != several {
		putOnlySymbol(w, c.only)
		return
	}
	w.Put(0, 1) // Not a simple code.
	c.description.PutCode(w)
	w.Put(0, 1) // Every symbol's length follows.
	c.description.PutLengths(w)
}

const onlySymbolBits = 11

// putOnlySymbol writes a simple code of one symbol below 256.
func putOnlySymbol(w *kernel.BitWriter, symbol int) {
	const simpleWithOneByte = 0b101
	w.Put(simpleWithOneByte|uint64(symbol)<<3, onlySymbolBits)
}
