package palette

import (
	"image"

	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// A Mapper turns frames into indexes, for one goroutine. Its tables fill as
// colours turn up, but only ever remember what the palette alone decides, so
// the indexes do not depend on which frames it has seen.
type Mapper struct {
	palette *Palette
	// cells answers for most opaque pixels, with the entry nearest to their cell's centre.
	cells *kernel.ColorCells
	// fine marks the cells whose pixels are matched one by one instead.
	fine    [len(kernel.ColorCells{}) / 64]uint64
	matches [1 << matchBits]match
	mixes   *[1 << mixBits]mix
	// strangers counts the pixels of this frame that are far from every entry.
	strangers int
}

const matchBits = 12

// A match remembers the entry for one pixel value.
type match struct {
	pixel           uint32
	index           uint8
	known, stranger bool
	// glaring says that even a single such pixel counts.
	glaring bool
}

// crowded is the squared distance within which entries are closer than cells can tell apart.
const crowded = 12

// NewMapper returns a mapper for the palette.
func (p *Palette) NewMapper() *Mapper {
	m := &Mapper{palette: p, cells: new(kernel.ColorCells)}
	if p.exact {
		return m
	}
	// A colour that has an entry gets that entry, wherever in its cell it lies.
	for i, color := range p.Colors {
		if color < 0xff000000 {
			continue
		}
		cell := kernel.ColorCell(color)
		if m.cells[cell] != 0 || i == MaxColors-1 {
			m.fine[cell/64] |= 1 << (cell % 64)
		}
		if m.cells[cell] = uint8(i + 1); m.isFine(cell) {
			m.cells[cell] = 0
		}
	}
	return m
}

func (m *Mapper) isFine(cell uint32) bool { return m.fine[cell/64]>>(cell%64)&1 != 0 }

// Map writes the indexes of f's pixels within rect to dst, row after row.
func (m *Mapper) Map(dst []byte, f *frame.Frame, rect image.Rectangle) {
	m.strangers = 0
	picture, calmest := rowsOf(f), smooth
	if m.palette.options.Tolerance > 0 {
		calmest = rough // A pattern on what moves costs more bytes than the colours that it saves.
	}
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		row, behind := dst[(y-rect.Min.Y)*rect.Dx():][:rect.Dx()], m.palette.backdrop[y][rect.Min.X:rect.Max.X]
		copy(row, behind)
		span := Within(f.Spans[y], rect)
		if span.Empty() {
			continue
		}
		m.mapRow(row[span.Start-rect.Min.X:span.End-rect.Min.X], picture.around(y), span.Start, y, calmest)
		if !m.palette.plain {
			// Where the backdrop shows between things, it keeps the dither that it has elsewhere.
			pixels, backdrop := f.Row(y), f.Backdrop.Row(y)
			for x := span.Start; x < span.End; x++ {
				if pixels[x] == backdrop[x] {
					row[x-rect.Min.X] = behind[x-rect.Min.X]
				}
			}
		}
	}
}

// Within returns the part of span that lies in rect's columns.
func Within(span frame.Span, rect image.Rectangle) frame.Span {
	if span = (frame.Span{Start: max(span.Start, rect.Min.X), End: min(span.End, rect.Max.X)}); span.Empty() {
		return frame.Span{}
	}
	return span
}

// mapRow writes the indexes of row y from column start on. Surfaces from smooth
// up to calmest are dithered, if that is left to the mapper.
func (m *Mapper) mapRow(dst []byte, around neighbourhood, start, y int, calmest surface) {
	pixels := around.row[start:][:len(dst)]
	for x := 0; x < len(pixels); {
		x += m.cells.LookUp(dst[x:], pixels[x:])
		x += m.matchUnknown(dst[x:], pixels[x:])
	}
	switch p := m.palette; {
	case p.exact || p.options.Dither == DitherNone:
	case p.options.Dither == DitherOrdered:
		m.dither(dst, pixels, start, y)
	default:
		m.ditherSmooth(dst, around, start, y, calmest)
	}
}

// matchUnknown writes the indexes of pixels up to the first that cells can
// answer for, and returns how many it wrote.
func (m *Mapper) matchUnknown(dst []byte, pixels []uint32) int {
	for x := 0; x < len(pixels); {
		pixel := pixels[x]
		if pixel >= 0xff000000 && !m.palette.exact && m.learnCell(pixel) {
			return x
		}
		found := &m.matches[pixel*0x9e3779b1>>(32-matchBits)]
		if !found.known || found.pixel != pixel {
			index, distance := m.palette.nearest(m.palette.options.Alpha.Shown(pixel))
			*found = match{pixel, index, true, m.palette.isStranger(distance), m.palette.exact || distance > glaringError}
		}
		start, index := x, found.index
		for ; x < len(pixels) && pixels[x] == pixel; x++ {
			dst[x] = index
		}
		if found.stranger && (found.glaring || x-start >= shortestPatch) {
			m.strangers += x - start
		}
	}
	return len(pixels)
}

// learnCell reports whether cells can answer for an opaque pixel, and sees that it does if so.
func (m *Mapper) learnCell(pixel uint32) bool {
	cell := kernel.ColorCell(pixel)
	if m.cells[cell] == 0 && !m.isFine(cell) {
		// No pixel is at the very centre; green leans the other way so that the errors cancel.
		index, distance := m.palette.visible.Nearest(pixel&0xfffcfcfc | 0x020102)
		if distance <= crowded && m.palette.typicalError <= crowded || m.palette.isStranger(distance) || index == MaxColors-1 {
			m.fine[cell/64] |= 1 << (cell % 64)
		} else {
			m.cells[cell] = index + 1
		}
	}
	return m.cells[cell] != 0
}
