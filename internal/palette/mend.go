package palette

import (
	"cmp"
	"image"
	"slices"

	"tumble/internal/frame"
	"tumble/internal/kernel"
)

const (
	// unnoticed is the squared distance of a change that is lost in motion: two levels in each channel.
	unnoticed = 12
	// fewStrangers is how many pixels far from every entry pass as specks, such as blends along an edge.
	fewStrangers = 8
	// Blends along edges are often strangers, yet are not worth a frame's own palette.
	// So a stranger counts only in a run of shortestPatch, or past glaringError: 24 levels in each channel.
	shortestPatch, glaringError = 6, 3 * 24 * 24
	// spotChecks is about how many pixels tell whether a frame is served as well as the surveyed ones.
	spotChecks = 256
	// mendPoints bounds the colours that new entries are chosen from.
	mendPoints = 4096
)

// isStranger reports whether a colour so far from its entry is unlike any that was surveyed.
func (p *Palette) isStranger(distance int32) bool {
	if p.exact {
		return distance > 0
	}
	return distance > max(2*p.worstError, 16*unnoticed)
}

// Mend follows Map, with the same arguments. If the frame has colours that the
// surveys missed, it gives them entries, corrects dst and returns the frame's
// own palette; otherwise nil. Entries that the frame uses keep their colours as
// far as there is room, so the rest of the picture does not flicker.
func (m *Mapper) Mend(dst []byte, f *frame.Frame, rect image.Rectangle) []uint32 {
	p := m.palette
	if p.exact && m.strangers == 0 || !p.exact && m.strangers <= fewStrangers && !p.servesBadly(f, rect) {
		return nil
	}
	strays, uses := p.findStrays(dst, f, rect)
	if len(strays) == 0 {
		return nil
	}
	colors, replaced := p.withEntriesFor(strays, &uses)

	// The transparent entry keeps its index, and a copy of another stands in for it in the search.
	searched := slices.Clone(colors)
	if p.Clear >= 0 {
		searched[p.Clear] = searched[0]
	}
	var set kernel.ColorSet
	set.Reset(searched)
	p.eachRun(dst, f, rect, func(run []byte, color uint32) {
		if replaced[run[0]] || p.isStray(color, run[0]) {
			index, _ := set.Nearest(color)
			for i := range run {
				run[i] = index
			}
		}
	})
	return colors
}

// servesBadly reports whether what is drawn within rect is on the whole much further from the palette than the surveys were.
func (p *Palette) servesBadly(f *frame.Frame, rect image.Rectangle) bool {
	var sum, count int32
	for check := range spotChecks {
		y := rect.Min.Y + check*rect.Dy()/spotChecks
		if span := Within(f.Spans[y], rect); !span.Empty() {
			x := span.Start + int(scatter(uint32(check))>>8)%(span.End-span.Start)
			_, distance := p.nearest(p.options.Alpha.Shown(f.Row(y)[x]))
			sum, count = sum+min(distance, p.worstError+4*unnoticed), count+1
		}
	}
	return sum > count*(3*p.typicalError+unnoticed+int32(p.options.Tolerance))
}

func (p *Palette) isStray(color uint32, index uint8) bool {
	return kernel.ColorDistance(color, p.Colors[index]) > 2*p.typicalError
}

// eachRun visits the runs of one pixel value and one index within rect.
func (p *Palette) eachRun(dst []byte, f *frame.Frame, rect image.Rectangle, visit func(run []byte, color uint32)) {
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		pixels, indexes := f.Row(y)[rect.Min.X:rect.Max.X], dst[(y-rect.Min.Y)*rect.Dx():]
		backdrop := f.Backdrop.Row(y)[rect.Min.X:]
		for start, end := 0, 1; start < len(pixels); start, end = end, end+1 {
			for end < len(pixels) && pixels[end] == pixels[start] && indexes[end] == indexes[start] && (pixels[end] == backdrop[end]) == (pixels[start] == backdrop[start]) {
				end++
			}
			if pixels[start] == backdrop[start] {
				visit(indexes[start:end], p.Colors[indexes[start]]) // The backdrop stays as it is, dither and all.
			} else {
				visit(indexes[start:end], p.options.Alpha.Shown(pixels[start]))
			}
		}
	}
}

// findStrays returns the colours that their entries serve badly, and how many other pixels each entry has.
func (p *Palette) findStrays(dst []byte, f *frame.Frame, rect image.Rectangle) (strays []point, uses [MaxColors]int) {
	var runs []sample
	p.eachRun(dst, f, rect, func(run []byte, color uint32) {
		switch {
		case !p.isStray(color, run[0]):
			uses[run[0]] += len(run)
		case len(run) >= ditherBlock:
			runs = append(runs, sample{color, int32(len(run)), flat})
		default:
			runs = append(runs, sample{color, int32(len(run)), rough})
		}
	})
	// All runs are read while their colours are few, so that a few all get entries.
	found, stride := newHistogram(2*mendPoints+1), 1+len(runs)/mendPoints
	for i, run := range runs {
		if len(found.points) <= MaxColors {
			found.add(run.color, int64(run.pixels), run.surface)
		} else if i%stride == 0 {
			found.add(run.color, int64(run.pixels)*int64(stride), run.surface)
		}
	}
	return found.points, uses
}

// withEntriesFor returns the palette with colours for strays in its spare and
// unused entries, and if those are very few, in the least used.
func (p *Palette) withEntriesFor(strays []point, uses *[MaxColors]int) (colors []uint32, replaced [MaxColors]bool) {
	size := p.options.Colors
	if p.options.Tolerance > 0 {
		size = min(size, max(len(p.Colors), fewestTolerated)) // A larger table would lengthen every code.
	}
	var slots []int
	for i := range size {
		if i != p.Clear {
			slots = append(slots, i)
		}
	}
	slices.SortFunc(slots, func(a, b int) int { return cmp.Or(uses[a]-uses[b], a-b) })
	room := max(1, len(slots)/8)
	for room < len(slots) && uses[slots[room]] == 0 {
		room++
	}
	colors = slices.Clone(p.Colors)
	for i, color := range cluster(strays, room, 1, 0) {
		if slot := slots[i]; slot < len(p.Colors) {
			colors[slot], replaced[slot] = color, true
		} else {
			colors = append(colors, color)
		}
	}
	return colors, replaced
}
