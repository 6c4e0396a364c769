package inflate

// input reads bits, lowest first, from pieces of memory.
type input struct {
	piece []byte
	at    int
	later [][]byte
	// bits holds count unread bits. Any above those are the next ones in piece.
	bits  uint64
	count uint
	// padding counts the zero bits supplied after the input ran out.
	padding uint
}

// overran reports whether bits past the end of the input have been used.
func (in *input) overran() bool { return in.padding > in.count }

// more moves on to a piece with bytes left, if there is one.
func (in *input) more() bool {
	for in.at == len(in.piece) && len(in.later) > 0 {
		in.piece, in.at, in.later = in.later[0], 0, in.later[1:]
	}
	return in.at < len(in.piece)
}

func (in *input) need(count uint) {
	for ; in.count < count; in.count += 8 {
		if in.more() {
			in.bits |= uint64(in.piece[in.at]) << in.count
			in.at++
		} else {
			in.padding += 8
		}
	}
}

func (in *input) take(count uint) int {
	in.need(count)
	value := in.bits & (1<<count - 1)
	in.bits, in.count = in.bits>>count, in.count-count
	return int(value)
}

func (in *input) takeSymbol(c *code) entry {
	in.need(maxCodeLength)
	e := c.find(in.bits)
	in.take(e.length())
	return e
}

// takeBytes fills at least one byte of dst, from a byte boundary.
func (in *input) takeBytes(dst []byte) int {
	if in.count > 0 || !in.more() {
		dst[0] = byte(in.take(8))
		return 1
	}
	n := copy(dst, in.piece[in.at:])
	in.at, in.bits = in.at+n, 0
	return n
}
