package png

import (
	"slices"

	"tumble/internal/encode/deflate"
	"tumble/internal/encode/lossless"
	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// A band turns rows of pixels into a block of bytes.
type band struct {
	channels int
	block    deflate.Block
	sum      deflate.Checksum
	packed   []byte
	tally    tally
}

func (b *band) reset(channels int) {
	b.channels, b.sum, b.tally = channels, deflate.Checksum{}, tally{}
	b.block.Reset()
}

func (b *band) addRow(filter byte, row lossless.Row) {
	b.tally.add(row)
	b.block.Literal(filter)
	x, stride := 0, 1+b.channels*len(row.Pixels)
	for _, m := range row.Matches {
		b.addLiterals(row.Pixels[x:m.Start])
		if m.IsRun() && x < m.Start && row.Pixels[m.Start] == 0 {
			b.block.Zeros(m.Length * b.channels)
		} else {
			b.block.Match(m.Length*b.channels, m.Up*stride+m.Left*b.channels)
		}
		x = m.Start + m.Length
	}
	b.addLiterals(row.Pixels[x:])
	b.sum = b.sum.Then(b.checksum(filter, row))
}

func (b *band) addLiterals(pixels []uint32) {
	if len(pixels) > 0 {
		pack(b.block.Literals(b.channels*len(pixels)), pixels)
	}
}

func (b *band) checksum(filter byte, row lossless.Row) deflate.Checksum {
	repeated := func(span frame.Span) deflate.Checksum {
		if span.Empty() {
			return deflate.Checksum{}
		}
		return deflate.SumOfWord(row.Pixels[span.Start], b.channels).Times(span.End - span.Start)
	}
	busy := row.Pixels[row.Busy.Start:row.Busy.End]
	b.packed = slices.Grow(b.packed[:0], 4*len(busy))[:b.channels*len(busy)]
	pack(b.packed, busy)
	return deflate.SumOfWord(uint32(filter), 1).
		Then(deflate.SumOfWord(row.Pixels[0], b.channels)).
		Then(repeated(frame.Span{Start: 1, End: row.Busy.Start})).
		Then(deflate.Sum(b.packed)).
		Then(repeated(frame.Span{Start: row.Busy.End, End: len(row.Pixels)}))
}

// pack fills dst with three or four bytes of each pixel, as its length says.
func pack(dst []byte, pixels []uint32) {
	if len(dst) == 4*len(pixels) {
		copy(dst, kernel.Bytes(pixels))
	} else {
		kernel.PackRGB(dst, pixels)
	}
}
