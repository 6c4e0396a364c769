package gif

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"tumble/internal/kernel"
)

// A codeWriter packs the LZW codes of one frame.
type codeWriter struct {
	symbolBits int
	packed     []byte
	// pending holds the low bits of a byte that is not yet full.
	pending, pendingBits uint64
}

func (w *codeWriter) clearCode() uint16 { return 1 << w.symbolBits }

// firstCode returns the code of the first string that a dictionary learns.
func (w *codeWriter) firstCode() uint32 { return 1<<w.symbolBits + 2 }

func (w *codeWriter) begin(symbolBits int) {
	*w = codeWriter{symbolBits: symbolBits, packed: w.packed[:0]}
	w.pack([]uint16{w.clearCode()}, uint64(symbolBits+1))
}

// write packs all the codes that one dictionary gave, and then the code that
// clears it or ends the frame.
func (w *codeWriter) write(codes []uint16, last bool) {
	// A code is as wide as the highest that could stand in its place.
	highest := int(w.firstCode()) - 1
	for len(codes) > 0 {
		width := bits.Len(uint(highest))
		count := min(len(codes), 1<<width-highest)
		w.pack(codes[:count], uint64(width))
		codes, highest = codes[count:], highest+count
	}
	closing := w.clearCode()
	if last {
		closing++
	}
	w.pack([]uint16{closing}, uint64(bits.Len(uint(min(highest, kernel.LZWCodes-1)))))
}

func (w *codeWriter) pack(codes []uint16, width uint64) {
	at, room := len(w.packed), 2*len(codes)+8
	packed := slices.Grow(w.packed, room)[:at+room]
	pending, count := w.pending, w.pendingBits
	width &= 15
	for len(codes) > 0 {
		if len(codes) >= 4 {
			low, high := uint64(codes[0])|uint64(codes[1])<<width, uint64(codes[2])|uint64(codes[3])<<width
			pending |= (low | high<<(2*width)) << (count & 7)
			count, codes = count+4*width, codes[4:]
		} else {
			pending |= uint64(codes[0]) << (count & 7)
			count, codes = count+width, codes[1:]
		}
		binary.LittleEndian.PutUint64(packed[at:], pending)
		at, pending, count = at+int(count/8), pending>>(count&56), count%8
	}
	w.packed, w.pending, w.pendingBits = packed[:at], pending, count
}

// appendBlocks appends the finished frame's data in the blocks that GIF cuts it into.
func (w *codeWriter) appendBlocks(dst []byte) []byte {
	if w.pendingBits > 0 {
		w.packed = append(w.packed, byte(w.pending))
	}
	dst = append(dst, byte(w.symbolBits))
	for block := range slices.Chunk(w.packed, 255) {
		dst = append(append(dst, byte(len(block))), block...)
	}
	return append(dst, 0)
}

// A compressor finds the codes of a frame's indexes, without loss. It replaces
// compress/lzw, which is several times slower and reads a background pixel by pixel.
type compressor struct {
	codeWriter
	dictionary kernel.LZW
	// runs holds, for each symbol, the codes of two, three and more of it in a row.
	runs [256][]uint16
}

// longRun is the length from which a run is quicker to jump over than to parse.
const longRun = 24

func (c *compressor) compress(symbols []byte) {
	d := &c.dictionary
	c.forget()
	d.Current = uint32(symbols[0])
	for symbols = symbols[1:]; len(symbols) > 0; {
		start, end := findRun(symbols)
		c.parse(symbols[:start])
		c.parseRun(symbols[start:end])
		symbols = symbols[end:]
	}
	d.Written[d.Next] = uint16(d.Current)
	c.write(d.Written[c.firstCode():d.Next+1], true)
}

func (c *compressor) forget() {
	c.dictionary.Forget(c.firstCode())
	for symbol := range 1 << c.symbolBits {
		c.runs[symbol] = c.runs[symbol][:0]
	}
}

func (c *compressor) parse(symbols []byte) {
	for d := &c.dictionary; len(symbols) > 0; {
		symbols = symbols[d.Parse(symbols):]
		if d.Next == kernel.LZWCodes {
			c.write(d.Written[c.firstCode():], false)
			c.forget()
		}
	}
}

// parseRun is parse for symbols that are all the same.
func (c *compressor) parseRun(run []byte) {
	for d := &c.dictionary; len(run) > 0; {
		symbol := run[0]
		known := c.runs[symbol]
		if d.Current == uint32(symbol) && len(known) > 0 {
			jump := min(len(known), len(run))
			d.Current, run = uint32(known[jump-1]), run[jump:]
		}
		if len(run) == 0 {
			return
		}
		longest, next := uint32(symbol), d.Next
		if len(known) > 0 {
			longest = uint32(known[len(known)-1])
		}
		extends := d.Current == longest
		c.parse(run[:1])
		run = run[1:]
		switch {
		case extends && d.Next == next:
			c.runs[symbol] = append(known, uint16(d.Current))
		case extends && d.Next > next:
			c.runs[symbol] = append(known, uint16(next))
		}
	}
}

// findRun returns the first long run of one symbol, or an empty one at the end.
func findRun(symbols []byte) (start, end int) {
	for at := 0; at+8 <= len(symbols); at += 16 {
		word := binary.LittleEndian.Uint64(symbols[at:])
		if word != bits.RotateLeft64(word, 8) {
			continue
		}
		for start = at; start > 0 && symbols[start-1] == byte(word); {
			start--
		}
		for end = at + 8; end+8 <= len(symbols) && binary.LittleEndian.Uint64(symbols[end:]) == word; {
			end += 8
		}
		if end+8 <= len(symbols) {
			end += bits.TrailingZeros64(binary.LittleEndian.Uint64(symbols[end:])^word) / 8
		}
		if end-start >= longRun {
			return start, end
		}
	}
	return len(symbols), len(symbols)
}
