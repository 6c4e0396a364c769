package palette

import (
	"tumble/internal/frame"
	"tumble/internal/kernel"
)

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
	// smoothStep is the largest squared distance that a smooth surface covers in that reach.
	smoothStep = 20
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
	kind := flat
	for _, other := range [...]uint32{n.row[left], n.row[right], n.above[x], n.below[x], n.above[left], n.below[right]} {
		if other != pixel {
			if kernel.ColorDistance(pixel, other) > smoothStep {
				return rough
			}
			kind = smooth
		}
	}
	return kind
}
