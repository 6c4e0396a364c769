package palette

import (
	"slices"

	"tumble/internal/frame"
	"tumble/internal/kernel"
)

// Options says what kind of palette to make.
type Options struct {
	// Colors is the most that it may hold, from 2 to MaxColors, transparency included.
	Colors int
	Alpha  Alpha
	Dither Dither
	// WantClear asks for a transparent entry even on an opaque backdrop, unless a colour would be missed for it.
	WantClear bool
	// Tolerance, if above 0, is the squared error in a detailed pixel that is not worth more colours.
	Tolerance int
}

// A Palette is the colours of one animation. It is immutable.
type Palette struct {
	// Colors holds the entries; a transparent one, if there is one, is the last.
	Colors []uint32
	// Clear is the index of the transparent entry, or -1.
	Clear int

	options Options
	// visible holds all entries but the transparent one.
	visible kernel.ColorSet
	// exact says that every surveyed colour has an entry.
	exact bool
	// typicalError and worstError are squared distances from the surveyed pixels to their entries.
	typicalError, worstError int32
	// backdrop holds the backdrop's indexes, row by row.
	backdrop [][]byte
	plain    bool
}

const (
	// rounds of k-means follow the first cut into boxes. More add under 0.05 dB each.
	rounds = 3
	// fewColors is the size below which an entry is worth more as a colour than as transparency.
	fewColors       = 16
	backdropSamples = 4096
)

// New returns the palette for an animation on backdrop, from surveys of at least one frame.
func New(backdrop *frame.Backdrop, surveys []*Survey, options Options) *Palette {
	p := &Palette{options: options, Clear: -1, plain: isPlain(backdrop)}
	behind := surveyBackdrop(backdrop, p.plain, options.Alpha)
	colors, complete := listedColors(append([]*Survey{behind}, surveys...))

	room := options.Colors
	if !backdrop.Opaque() || options.WantClear && room >= fewColors && (!complete || len(colors) != room) {
		room--
	}
	if p.exact = complete && len(colors) <= room && (options.Tolerance == 0 || len(colors) <= fewestTolerated); !p.exact {
		colors = p.choose(room, behind, surveys)
	}
	if len(colors) == 0 {
		colors = []uint32{0xff000000} // Nothing visible was seen.
	}
	p.visible.Reset(colors)
	if p.Colors = colors; room < options.Colors {
		p.Colors = append(p.Colors, 0)
		p.Clear = len(colors)
	}
	p.measure(surveys)
	p.mapBackdrop(backdrop)
	return p
}

// Plain reports whether the backdrop is one colour.
func (p *Palette) Plain() bool { return p.plain }

func isPlain(backdrop *frame.Backdrop) bool {
	for y := range backdrop.Height {
		if !backdrop.Flat(y) || backdrop.Row(y)[0] != backdrop.Row(0)[0] {
			return false
		}
	}
	return true
}

func surveyBackdrop(backdrop *frame.Backdrop, plain bool, alpha Alpha) *Survey {
	if !plain {
		whole := func(int) frame.Span { return frame.Span{End: backdrop.Width} }
		return survey(rows{backdrop.Height, backdrop.Row}, whole, alpha, backdropSamples)
	}
	s := &Survey{area: backdrop.Width * backdrop.Height}
	if color := alpha.Shown(backdrop.Row(0)[0]); color != 0 {
		s.colors, s.samples = []uint32{color}, []sample{{color, int32(s.area), flat}}
	}
	return s
}

// listedColors returns the visible colours that the surveys list, and whether those are all that they saw.
func listedColors(surveys []*Survey) (colors []uint32, complete bool) {
	complete = true
	for _, s := range surveys {
		colors = append(colors, s.colors...)
		if s.overflow {
			return nil, false
		}
	}
	slices.Sort(colors)
	return slices.DeleteFunc(slices.Compact(colors), func(c uint32) bool { return c == 0 }), complete
}

// choose returns at most room colours that come near to all that was surveyed.
func (p *Palette) choose(room int, behind *Survey, surveys []*Survey) []uint32 {
	samples, uncovered := len(behind.samples), 0
	for _, s := range surveys {
		samples += len(s.samples)
		uncovered += behind.area - s.area
	}
	all, detailed := newHistogram(samples), int64(0)
	for _, s := range surveys {
		for _, sample := range s.samples {
			all.add(sample.color, int64(sample.pixels), sample.surface)
		}
		detailed += int64(s.detailed)
	}
	for _, sample := range behind.samples {
		pixels := 1 + int64(sample.pixels)*int64(uncovered)/int64(behind.area)
		if !p.plain {
			// The backdrop is dithered once and stays; what moves in front of it needs the colours more.
			pixels, sample.surface = 1+pixels/2, min(sample.surface, smooth)
		}
		all.add(sample.color, pixels, sample.surface)
	}
	colors := cluster(all.points, room, rounds, float64(int64(p.options.Tolerance)*detailed))
	if p.plain && len(behind.colors) > 0 {
		// The background must match the page around it, however little of it shows.
		p.visible.Reset(colors)
		index, _ := p.visible.Nearest(behind.colors[0])
		colors[index] = behind.colors[0]
	}
	slices.Sort(colors)
	return slices.Compact(colors)
}

// measure notes how well the surveyed pixels are served, by which others are known for strangers.
func (p *Palette) measure(surveys []*Survey) {
	var sum, count int64
	for _, s := range surveys {
		for _, sample := range s.samples {
			_, distance := p.visible.Nearest(sample.color)
			p.worstError = max(p.worstError, distance)
			sum, count = sum+int64(distance), count+1
		}
	}
	p.typicalError = int32(sum / max(count, 1))
}

func (p *Palette) mapBackdrop(backdrop *frame.Backdrop) {
	p.backdrop = make([][]byte, backdrop.Height)
	if p.plain {
		index, _ := p.nearest(p.options.Alpha.Shown(backdrop.Row(0)[0]))
		row := slices.Repeat([]byte{index}, backdrop.Width)
		for y := range p.backdrop {
			p.backdrop[y] = row
		}
		return
	}
	m, picture := p.NewMapper(), rows{backdrop.Height, backdrop.Row}
	for y := range p.backdrop {
		row := make([]byte, backdrop.Width)
		if period := min(len(row), patternSide); backdrop.Flat(y) {
			m.mapRow(row[:period], picture.around(y), 0, y, flat)
			for filled := period; filled < len(row); filled *= 2 {
				copy(row[filled:], row[:filled])
			}
		} else {
			m.mapRow(row, picture.around(y), 0, y, flat)
		}
		p.backdrop[y] = row
	}
}

// nearest returns the entry for a shown colour, and their squared distance.
func (p *Palette) nearest(color uint32) (index uint8, distance int32) {
	if p.Clear >= 0 && color == 0 {
		return uint8(p.Clear), 0
	}
	index, distance = p.visible.Nearest(color)
	if faint := kernel.ColorDistance(color, 0); p.options.Alpha.Keep && p.Clear >= 0 && faint < distance {
		return uint8(p.Clear), faint
	}
	return index, distance
}
