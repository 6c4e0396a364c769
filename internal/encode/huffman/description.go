package huffman

import "tumble/internal/kernel"

// A Description is a list of code lengths as a file holds it: with runs
// shortened, and then in a prefix code of its own.
type Description struct {
	tokens  []token
	counts  [tokenKinds]uint32
	lengths [tokenKinds]uint8
	order   []uint8 // In which the file lists the tokens' own lengths.
}

// A token is a length from 0 to 15, or a run with its size in extra.
type token struct{ kind, extra uint8 }

const (
	repeatLast = 16 + iota
	fewZeros
	manyZeros
	tokenKinds

	fewestListed = 4
)

var extraBits = [tokenKinds]uint8{repeatLast: 2, fewZeros: 3, manyZeros: 7}

// Describe makes d the description of lengths. Order is the format's order of
// the 19 kinds of token.
func (d *Description) Describe(lengths, order []uint8) {
	d.tokens, d.counts = d.tokens[:0], [tokenKinds]uint32{}
	for len(lengths) > 0 {
		run := 1
		for run < len(lengths) && lengths[run] == lengths[0] {
			run++
		}
		d.addRun(lengths[0], run)
		lengths = lengths[run:]
	}
	Lengths(d.lengths[:], d.counts[:], 7)
	for len(order) > fewestListed && d.lengths[order[len(order)-1]] == 0 {
		order = order[:len(order)-1]
	}
	d.order = order
}

func (d *Description) addRun(length uint8, run int) {
	if length != 0 {
		d.add(length, 0)
		run--
	}
	for run > 0 {
		n := 1
		switch {
		case run < 3:
			d.add(length, 0)
		case length != 0:
			n = min(run, 6)
			d.add(repeatLast, n-3)
		case run < 11:
			n = run
			d.add(fewZeros, n-3)
		default:
			n = min(run, 138)
			d.add(manyZeros, n-11)
		}
		run -= n
	}
}

func (d *Description) add(kind uint8, extra int) {
	d.tokens = append(d.tokens, token{kind, uint8(extra)})
	d.counts[kind]++
}

// Cost returns the bits that PutCode and PutLengths write.
func (d *Description) Cost() int {
	return 4 + 3*len(d.order) + Cost(d.counts[:], d.lengths[:]) + Cost(d.counts[:], extraBits[:])
}

// PutCode writes the first part: the code that the tokens are in.
func (d *Description) PutCode(w *kernel.BitWriter) {
	w.Put(uint64(len(d.order)-fewestListed), 4)
	for _, kind := range d.order {
		w.Put(uint64(d.lengths[kind]), 3)
	}
}

// PutLengths writes the second part: the tokens.
func (d *Description) PutLengths(w *kernel.BitWriter) {
	var codes kernel.Codes
	Assign(&codes, d.lengths[:])
	for _, t := range d.tokens {
		length := codes.Lengths[t.kind]
		w.Put(codes.Bits[t.kind]|uint64(t.extra)<<length, length+uint64(extraBits[t.kind]))
	}
}
