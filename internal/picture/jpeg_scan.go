package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// A jpegCodes gives, for the next 16 bits of a scan, the length of the Huffman
// code that they start with in the high byte and its symbol in the low, or 0.
// Common codes are in a table of their own, which stays in the cache.
type jpegCodes struct {
	short [1 << shortCode]uint16
	long  [1 << 16]uint16
}

const shortCode = 10

// readJPEGCodes takes the number of codes of each length, and data that starts
// with their symbols. It returns no codes if they are impossible.
func readJPEGCodes(counts, data []byte) (*jpegCodes, []byte) {
	codes, next := new(jpegCodes), 0
	for i, count := range counts {
		length, share := i+1, 1<<(15-i)
		if int(count) > len(data) || next+int(count)*share > 1<<16 {
			return nil, nil
		}
		for _, symbol := range data[:count] {
			slots := codes.long[next : next+share]
			if length <= shortCode {
				slots = codes.short[next>>(16-shortCode) : (next+share)>>(16-shortCode)]
			}
			for slot := range slots {
				slots[slot] = uint16(length)<<8 | uint16(symbol)
			}
			next += share
		}
		data = data[count:]
	}
	return codes, data
}

// next returns the symbol at the top of bits, the number that follows it, and
// how many bits both take. That is 0 if no code matches.
func (c *jpegCodes) next(bits uint64) (symbol uint8, number int64, taken uint) {
	entry := c.short[bits>>(64-shortCode)]
	if entry == 0 {
		entry = c.long[bits>>48]
	}
	length, width := uint(entry>>8)&31, uint(entry)&15
	rest := bits << length
	// A number whose first bit is 0 is negative, and counts up from 1 - 2^width.
	return uint8(entry), int64(rest>>1>>(63-width)) + ^(int64(rest)>>63)&(1-1<<width), length + width
}

// mostBlockBytes bounds what one block reads: 64 codes and numbers, and a word.
const mostBlockBytes = 64*4 + 8

// unstuff returns the bits up to the next marker, followed by room to read a
// block past their end, and the data from that marker on.
func unstuff(buffer, data []byte) (bits, rest []byte) {
	for bits = buffer[:0]; ; data = data[2:] {
		end := bytes.IndexByte(data, 0xff)
		if end < 0 {
			end = len(data)
		}
		bits, data = append(bits, data[:end]...), data[end:]
		if len(data) < 2 || data[1] != 0 {
			return append(bits, make([]byte, mostBlockBytes)...), data
		}
		bits = append(bits, 0xff)
	}
}

// scan fills the planes, and reports whether the data held exactly that.
func (j *smallJPEG) scan(data []byte, units image.Point) bool {
	total, bits := units.X*units.Y, make([]byte, 0, len(data)+mostBlockBytes)
	for unit, restarts := 0, 0; unit < total; restarts++ {
		end := total
		if j.restartEvery > 0 {
			end = min(unit+j.restartEvery, total)
		}
		bits, data = unstuff(bits, data)
		if !j.readUnits(bits, unit, end, units.X) {
			return false
		}
		marker := byte(jpegRestart + restarts%8)
		if unit = end; unit == total {
			marker = jpegEnd
		}
		var found bool
		if data, found = bytes.CutPrefix(data, []byte{0xff, marker}); !found {
			return false
		}
	}
	return true
}

func (j *smallJPEG) readUnits(bits []byte, unit, end, across int) bool {
	var means [3]int64
	at, limit := uint(0), uint(8*(len(bits)-mostBlockBytes))
	for ; unit < end; unit++ {
		column, row := unit%across, unit/across
		for i := range j.components {
			c := &j.components[i]
			for y := range c.blocks.Y {
				for x := range c.blocks.X {
					var block jpegBlock
					if at = c.readBlock(&block, &means[i], bits, at); at > limit {
						return false
					}
					c.store(&block, column*c.blocks.X+x, row*c.blocks.Y+y)
				}
			}
		}
	}
	return true
}

// readBlock sums the waves of the block that starts at a bit, and returns the bit
// after it: past any limit, if the block is damaged.
func (c *jpegComponent) readBlock(block *jpegBlock, mean *int64, bits []byte, at uint) uint {
	const damaged, endOfBlock = ^uint(0), 0
	words := block[:(c.samples.X*c.samples.Y+1)/2]
	symbol, change, taken := c.mean.next(binary.BigEndian.Uint64(bits[at/8:]) << (at % 8))
	if taken == 0 || symbol > 15 {
		return damaged
	}
	at, *mean = at+taken, *mean+change
	for i := range words {
		words[i] = *mean * c.waves[0][i]
	}
	for k := 1; k < 64; k++ {
		symbol, steps, taken := c.detail.next(binary.BigEndian.Uint64(bits[at/8:]) << (at % 8))
		if at, k = at+taken, k+int(symbol>>4); taken == 0 || k > 63 {
			return damaged
		}
		if symbol == endOfBlock {
			break
		}
		wave := &c.waves[k]
		block[0] += steps * wave[0]
		block[1] += steps * wave[1]
		for i := 2; i < len(words); i++ {
			words[i] += steps * wave[i]
		}
	}
	return at
}

func (c *jpegComponent) store(block *jpegBlock, column, row int) {
	// The high lift keeps the low half from borrowing from the high one.
	const lift, grey = 1 << 30, 128<<waveShift + 1<<(waveShift-1)
	i := 0
	for y := range c.samples.Y {
		samples := c.plane.Samples[(row*c.samples.Y+y)*c.plane.Stride+column*c.samples.X:][:c.samples.X]
		for x := range samples {
			value := int32((block[i/2&7]+lift<<32+lift)>>(i%2*32)) - lift
			samples[x] = byte(min(max((value+grey)>>waveShift, 0), 255))
			i++
		}
	}
}
