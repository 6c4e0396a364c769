package gif

import (
	"image"
	"slices"
	"sync"

	"tumble/internal/encode"
	"tumble/internal/frame"
	"tumble/internal/palette"
)

type encoder struct {
	*Stream
	*scratch
	output []byte
}

// A scratch is the memory that one frame needs while it is being encoded.
type scratch struct {
	compressor compressor
	parser     lossyParser
	indexes    []byte
}

// scratches serve all streams, which spares each small job of a batch its own.
var scratches = sync.Pool{New: func() any { return new(scratch) }}

// NewEncoder returns an encoder for one goroutine.
func (s *Stream) NewEncoder() encode.Encoder { return &encoder{Stream: s} }

// Encode returns the frame's delay, rectangle and pixels.
func (e *encoder) Encode(index int, before, current *frame.Frame) ([]byte, error) {
	mapper := e.mappers.Get().(*palette.Mapper)
	defer e.mappers.Put(mapper)
	e.scratch = scratches.Get().(*scratch)
	defer scratches.Put(e.scratch)

	rect := e.rectangle(index, before, current)
	e.indexes = slices.Grow(e.indexes[:0], rect.Dx()*rect.Dy())[:rect.Dx()*rect.Dy()]
	mapper.Map(e.indexes, current, rect)
	own := mapper.Mend(e.indexes, current, rect)
	if e.Differential() && index > 0 && e.palette.Clear >= 0 {
		e.clearUnchanged(before, current, rect)
	}

	e.output = e.appendControl(e.output[:0], index)
	e.output = appendWords(append(e.output, 0x2c), rect.Min.X, rect.Min.Y, rect.Dx(), rect.Dy())
	colors := e.palette.Colors
	if own == nil {
		e.output = append(e.output, 0)
	} else {
		const hasTable = 0x80
		colors = own
		e.output = appendTable(append(e.output, hasTable|byte(tableBits(own)-1)), own)
	}

	e.compressor.begin(max(2, tableBits(colors)))
	if e.lossy > 0 {
		e.parser.worth, e.parser.alpha = int32(e.lossy), e.alpha
		e.parser.parse(&e.compressor.codeWriter, e.indexes, colors, current, rect)
	} else {
		e.compressor.compress(e.indexes)
	}
	e.output = e.compressor.appendBlocks(e.output)
	return e.output, nil
}

// rectangle returns the part of the canvas that a frame must store.
func (e *encoder) rectangle(index int, before, current *frame.Frame) image.Rectangle {
	var rect image.Rectangle
	switch {
	case index > 0 && e.Differential():
		rect = current.Changed(before)
	case index > 0 && e.palette.Plain() && e.alpha.Shown(current.Backdrop.Row(0)[0]) == 0:
		rect = current.Bounds()
	default:
		// Some readers take the first frame's size for the canvas's.
		return image.Rect(0, 0, current.Width, current.Height)
	}
	if rect.Empty() {
		return image.Rect(0, 0, 1, 1) // A frame is still needed to carry the delay.
	}
	return rect
}

func (e *encoder) appendControl(dst []byte, index int) []byte {
	const keep, erase, hasClear = 1 << 2, 2 << 2, 1
	var flags byte
	switch {
	case !e.Differential():
		flags = erase | hasClear
	case index > 0 && e.palette.Clear >= 0:
		flags = keep | hasClear
	default:
		flags = keep
	}
	delay := max(e.start(index+1)-e.start(index), shortestDelay)
	return append(appendWords(append(dst, 0x21, 0xf9, 4, flags), int(delay)), byte(max(e.palette.Clear, 0)), 0)
}

// unchangedRun is the shortest run of unchanged pixels that is looked for.
const unchangedRun = 8

// clearUnchanged makes runs of unchanged pixels transparent, where one run of
// that index is cheaper than their own.
func (e *encoder) clearUnchanged(before, current *frame.Frame, rect image.Rectangle) {
	transparent := byte(e.palette.Clear)
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		indexes := e.indexes[(y-rect.Min.Y)*rect.Dx():][:rect.Dx()]
		span := palette.Within(current.Spans[y].Union(before.Spans[y]), rect)
		start, end := max(span.Start-rect.Min.X, 0), max(span.End-rect.Min.X, 0)
		if !e.palette.Plain() {
			fill(indexes[:start], transparent)
			fill(indexes[end:], transparent)
		}
		was, is := before.Row(y)[span.Start:span.End], current.Row(y)[span.Start:span.End]
		clearRuns(indexes[start:end], was, is, transparent)
	}
}

func clearRuns(indexes []byte, was, is []uint32, transparent byte) {
	for x := 0; x < len(is); x += unchangedRun {
		if is[x] != was[x] {
			continue
		}
		start, changes := x, 0
		for ; start > 0 && is[start-1] == was[start-1]; start-- {
			changes += differs(indexes[start-1], indexes[start])
		}
		for x++; x < len(is) && is[x] == was[x]; x++ {
			changes += differs(indexes[x-1], indexes[x])
		}
		// Turning to transparency and back makes two changes of index itself.
		if changes > 2 && x-start >= unchangedRun {
			fill(indexes[start:x], transparent)
		}
	}
}

func differs(a, b byte) int { return int(-uint32(a^b) >> 31) }

func fill(indexes []byte, index byte) {
	if len(indexes) > 0 {
		indexes[0] = index
		for filled := 1; filled < len(indexes); filled *= 2 {
			copy(indexes[filled:], indexes[:filled])
		}
	}
}
