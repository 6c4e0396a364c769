package lossless

import (
	"tumble/internal/kernel"
)

const hashBits = 12

// A Reach is how far a format's matches can go, in pixels.
type Reach struct {
	Rows   int // To the row above is 1.
	Length int // A longer match takes two.
}

// A Matcher is the Parser whose rows are the pixels themselves.
//
// Flat art is runs of one colour with an edge pixel between, which fill a general
// compressor's tables with copies of one run. Looking first at the neighbours, and
// remembering only where something began, finds better matches far sooner.
type Matcher struct {
	view  View
	top   int
	reach Reach
	row   Row
	// Where a colour, and a pair of colours, last began a match or stood alone.
	singles [1 << hashBits]place
	pairs   [1 << hashBits][2]place
}

// A place's row counts from 1, so that the zero value is nowhere.
type place struct{ x, row int32 }

// Start makes m parse a view from row top. No match refers to a row before that.
func (m *Matcher) Start(view View, top int, reach Reach) {
	*m = Matcher{view: view, top: top, reach: reach, row: Row{Matches: m.row.Matches}}
}

// Parse returns row y.
func (m *Matcher) Parse(y int) Row {
	m.row = Row{m.view.Row(y), m.row.Matches[:0], inner(m.view.busy(y), m.view.Width)}
	var above []uint32
	if y > m.top && m.reach.Rows > 0 {
		above = m.view.Row(y - 1)
	}
	for x := 0; x < m.view.Width; {
		match := m.find(x, y, above)
		if match.Length > 0 {
			m.row.Matches = append(m.row.Matches, match)
		}
		x = max(match.Start+match.Length, x+1)
	}
	return m.row
}

// find returns the best match at column x or just after, or one of no length.
func (m *Matcher) find(x, y int, above []uint32) Match {
	pixels := m.row.Pixels
	pixel, run := pixels[x], m.run(x)
	best := Match{Start: x}
	if x > 0 && pixels[x-1] == pixel {
		best.Length, best.Left = run, 1
	}
	text := pixels[x:min(x+m.reach.Length, len(pixels))]
	if run >= m.reach.Length {
		if best.Length == 0 {
			return Match{Start: x + 1, Length: run - 1, Left: 1}
		}
		return best
	}
	// A run's distance is nearly free, so another match must be clearly longer.
	needed := best.Length + best.Length/8 + 1
	try := func(source []uint32, from, up int) {
		if n := min(len(text), len(source)-from); n >= needed && source[from+needed-1] == text[needed-1] && source[from] == pixel {
			if length := kernel.CommonPrefix(text[:n], source[from:]); length >= needed {
				best, needed = Match{x, length, up, x - from}, length+1
			}
		}
	}
	for _, from := range [...]int{x, x + 1, max(x-1, 0)} {
		try(above, from, 1)
	}
	single := &m.singles[hash(pixel)]
	pair := &m.pairs[hash(pixel+pixels[min(x+run, len(pixels)-1)]*0x01000193)]
	for _, p := range [...]place{pair[0], pair[1], *single} {
		if up := y + 1 - int(p.row); p.row > 0 && up <= m.reach.Rows {
			try(m.view.Row(y-up), int(p.x), up)
		}
	}
	if best.Up > 0 || best.Left != 1 {
		here := place{int32(x), int32(y + 1)}
		*single, pair[0], pair[1] = here, here, pair[0]
	}
	return best
}

// run returns how many pixels from x on are the same.
func (m *Matcher) run(x int) int {
	pixels, busy := m.row.Pixels, m.row.Busy
	end := x + 1
	if end == len(pixels) || pixels[end] != pixels[x] {
		return 1
	}
	if end = max(end, busy.Start); end < busy.End {
		end += kernel.CommonPrefix(pixels[end:busy.End], pixels[end-1:])
	}
	if end >= busy.End && pixels[len(pixels)-1] == pixels[x] {
		end = len(pixels)
	}
	return end - x
}

func hash(pixel uint32) uint32 { return pixel * 0x9e3779b1 >> (32 - hashBits) }

// LooksFlat reports whether a Matcher may do better than Residuals on some rows
// of a view: whether, in a sample, few of the drawn pixels bring a new colour.
func (v View) LooksFlat(top, bottom int) bool {
	const rows = 6
	var recent [1 << 9]uint32
	var pixels, fresh int
	note := func(y int) (count, unseen int) {
		busy := inner(v.busy(y), v.Width)
		for _, pixel := range v.Row(y)[busy.Start:busy.End] {
			slot := &recent[hash(pixel)%uint32(len(recent))]
			if *slot != pixel {
				unseen++
			}
			*slot = pixel
		}
		return busy.End - busy.Start, unseen
	}
	for top < bottom && v.busy(top).Empty() {
		top++
	}
	for top < bottom && v.busy(bottom-1).Empty() {
		bottom--
	}
	step := (bottom-top)/rows + 1
	for y := top + step/2; y < bottom; y += step {
		count, unseen := note(y)
		pixels, fresh = pixels+count, fresh+unseen
	}
	return 100*fresh <= Thresh*pixels
}

var Thresh = 33
