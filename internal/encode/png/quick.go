package png

import (
	"slices"

	"tumble/internal/encode/deflate"
	"tumble/internal/encode/lossless"
	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// The filters, by the byte that starts a row.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// bandSymbols ends a band. It is small enough to stay in the processor's cache
// and to follow the picture's changes, and large enough to pay for its code.
const bandSymbols = 256 << 10

// quick compresses at the level Fast. Each band of rows is one block, of Paeth's
// residuals or, where that is smaller, of unfiltered pixels and matches.
type quick struct {
	residuals         lossless.Residuals
	matcher           *lossless.Matcher
	filtered, matched band
	out               kernel.BitWriter
}

func (q *quick) compress(view lossless.View, channels int, last bool) deflated {
	var sum deflate.Checksum
	q.out.Reset()
	q.residuals.Start(view, kernel.PaethResiduals)
	for top, bottom := 0, 0; top < view.Height; top = bottom {
		best := &q.filtered
		best.reset(channels)
		for ; bottom < view.Height && best.block.Symbols() < bandSymbols; bottom++ {
			best.addRow(paethFilter(bottom), q.residuals.Parse(bottom))
		}
		if bits := best.block.Plan(); view.LooksFlat(top, bottom, bits) && q.match(view, top, bottom, channels) < bits {
			best = &q.matched
		}
		best.block.Write(&q.out, last && bottom == view.Height)
		sum = sum.Then(best.sum)
	}
	deflate.Finish(&q.out, last)
	return deflated{q.out.Bytes(), sum}
}

// paethFilter names the filter of row y's residuals. With zeros above, Paeth is
// Sub, and calling it that lets a view stand below other rows.
func paethFilter(y int) byte {
	if y == 0 {
		return filterSub
	}
	return filterPaeth
}

// match fills q.matched with some rows, and returns its size in bits.
func (q *quick) match(view lossless.View, top, bottom, channels int) int {
	if q.matcher == nil {
		q.matcher = new(lossless.Matcher)
	}
	// A match may also go up to a row's length to the left.
	rows := deflate.MaxDistance/(1+channels*view.Width) - 1
	q.matcher.Start(view, top, lossless.Reach{Rows: rows, Length: deflate.MaxLength / channels})
	q.matched.reset(channels)
	for y := top; y < bottom; y++ {
		q.matched.addRow(filterNone, q.matcher.Parse(y))
	}
	return q.matched.block.Plan()
}

// A band turns rows of pixels into a block of bytes.
type band struct {
	channels int
	block    deflate.Block
	sum      deflate.Checksum
	packed   []byte
}

func (b *band) reset(channels int) {
	b.channels, b.sum = channels, deflate.Checksum{}
	b.block.Reset()
}

func (b *band) addRow(filter byte, row lossless.Row) {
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
