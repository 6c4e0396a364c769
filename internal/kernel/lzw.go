package kernel

//go:generate go run -C gen ./lzw -out ../lzw_amd64.s -stubs ../lzw_stubs_amd64.go -pkg kernel

const (
	// LZWCodes is the number of codes in a full dictionary.
	LZWCodes = 1 << 12

	lzwSlots = 1 << 15
	// lzwSpread scatters symbols over the slots.
	lzwSpread = 0x4f1b
	// A slot holds an age in its top 12 bits, then a symbol in 8, then a code in 12.
	lzwAge = 1 << 20
)

// An LZW is a dictionary of strings, and a parse in progress.
//
// A string is found by hashing its last symbol with the code of the rest. Two
// that collide are not both kept: forgetting a string costs a few bits, whereas
// probing would cost a branch that cannot be predicted.
type LZW struct {
	// Current is the code of the string matched so far, and Next the code that the next new string gets.
	Current, Next uint32
	age           uint32
	// Written holds, at each new string's code, the code written when it was added.
	Written [LZWCodes]uint16
	slots   [lzwSlots]uint32
}

// Forget empties the dictionary. New strings get codes from first on.
func (d *LZW) Forget(first uint32) {
	d.Next = first
	if d.age += lzwAge; d.age == 0 {
		clear(d.slots[:])
		d.age = lzwAge
	}
}

// Parse extends the parse by symbols until they end or the dictionary is full,
// and returns how many it took. The dictionary must not be full already.
func (d *LZW) Parse(symbols []byte) int { return d.parse(symbols) }

// parseGo chooses with masks: in a photograph, whether a string is known is a coin toss.
func (d *LZW) parseGo(symbols []byte) int {
	current, next, age := d.Current, d.Next, d.age
	taken := 0
	for ; taken < len(symbols) && next < LZWCodes; taken++ {
		symbol := uint32(symbols[taken])
		slot, tag := &d.slots[(current^symbol*lzwSpread)%lzwSlots], age|symbol<<12
		d.Written[next] = uint16(current)
		code := *slot ^ tag
		known := uint32((int64(code) - LZWCodes) >> 63)
		current = symbol ^ (symbol^code)&known
		*slot = tag | (next ^ (next^code)&known)
		next += 1 + known
	}
	d.Current, d.Next = current, next
	return taken
}
