package palette

import "tumble/internal/frame"

// A surface is the character of a picture around one pixel.
type surface uint8

const (
	// rough has enough detail to hide the steps between a palette's colours.
	rough surface = iota
	// smooth changes so slowly that those steps would show as bands.
	smooth
	// flat is one colour, which should come out exactly.
	flat
)

const (
	// surfaceReach is how far from a pixel its surface is judged.
	surfaceReach = 4
	// smoothStep bounds how many levels a channel of a smooth surface changes in that reach. It is a power of two.
	smoothStep = 4
)

// rows is a picture that can be read a row at a time: a frame or a backdrop.
type rows struct {
	height int
	row    func(y int) []uint32
}

func rowsOf(f *frame.Frame) rows { return rows{f.Height, f.Row} }

// A neighbourhood is a row and the two that its surfaces are judged by.
type neighbourhood struct{ above, row, below []uint32 }

func (r rows) around(y int) neighbourhood {
	return neighbourhood{r.row(max(y-surfaceReach, 0)), r.row(y), r.row(min(y+surfaceReach, r.height-1))}
}

func (n neighbourhood) surfaceAt(x int) surface {
	pixel, last := n.row[x], len(n.row)-1
	left, right := max(x-surfaceReach, 0), min(x+surfaceReach, last)
	// The tests are joined without branches, which a photograph would make unpredictable.
	bias := spread(pixel) + smoothStep*lanes
	strayed := func(other uint32) uint64 {
		apart := bias + 0x100*lanes - spread(other)
		return apart ^ 0x100*lanes
	}
	a, b, c, d, e, f := n.row[left], n.row[right], n.above[x], n.below[x], n.above[left], n.below[right]
	switch {
	case (strayed(a)|strayed(b)|strayed(c)|strayed(d)|strayed(e)|strayed(f))&^((2*smoothStep-1)*lanes) != 0:
		return rough
	case (a^pixel)|(b^pixel)|(c^pixel)|(d^pixel)|(e^pixel)|(f^pixel) != 0:
		return smooth
	}
	return flat
}

// lanes has a one in each 16-bit lane.
const lanes = 0x0001000100010001

// spread gives each channel of a pixel a lane.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & (0xff * lanes) }
