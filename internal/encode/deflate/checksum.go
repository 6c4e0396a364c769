package deflate

import "tumble/internal/kernel"

const modulus = 65521

// A Checksum is the Adler-32 of a run of bytes. Unlike hash/adler32's, it can be
// joined to another and repeated, so runs need not be read. The zero value is
// that of no bytes.
type Checksum struct{ length, sum, weighted uint64 }

// Sum returns the checksum of data.
func Sum(data []byte) (c Checksum) {
	for len(data) > 0 {
		n := min(len(data), 1<<20)
		sum, weighted := kernel.ByteSums(data[:n])
		c, data = c.Then(Checksum{uint64(n), sum, weighted}), data[n:]
	}
	return c
}

// SumOfWord returns the checksum of so many of a word's bytes, from the lowest.
func SumOfWord(word uint32, bytes int) (c Checksum) {
	for ; c.length < uint64(bytes); c.length++ {
		c.sum += uint64(word & 0xff)
		c.weighted += c.sum
		word >>= 8
	}
	return c
}

// Then returns the checksum of c's bytes followed by next's.
func (c Checksum) Then(next Checksum) Checksum {
	return Checksum{c.length + next.length, (c.sum + next.sum) % modulus, (c.weighted + c.sum*next.length + next.weighted) % modulus}
}

// Times returns the checksum of a few bytes, repeated n times.
func (c Checksum) Times(n int) Checksum {
	times := uint64(n)
	pairs := times * (times - 1) / 2 % modulus
	return Checksum{c.length * times, c.sum * times % modulus, (c.weighted*times + c.sum*c.length*pairs) % modulus}
}

// Value returns the checksum as a zlib stream ends with it.
func (c Checksum) Value() uint32 {
	return uint32((c.weighted+c.length)%modulus<<16 | (c.sum+1)%modulus)
}
