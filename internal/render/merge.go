package render

import (
	"math"
	"math/bits"
	"slices"

	"tumble/internal/geom"
	"tumble/internal/kernel"
)

// A merger lays the pieces that share a stretch of a row over one another, in
// true depth order at every sample.
type merger struct {
	coverage coverage
	shader   shader
	live     []*piece
	pixels   []uint32

	fragments, stack []fragment
}

// A fragment is a piece within one pixel.
type fragment struct {
	*piece
	samples mask
	near    float64 // Its nearness where that was last needed.
}

func sortNearFirst(fragments []fragment) {
	if len(fragments) == 2 { // By far the commonest case.
		if fragments[1].near > fragments[0].near {
			fragments[0], fragments[1] = fragments[1], fragments[0]
		}
		return
	}
	slices.SortFunc(fragments, func(a, b fragment) int {
		if a.near > b.near {
			return -1
		}
		return 1
	})
}

// mergeRun fills the pixels from x to end, which all live pieces cover whole.
func (m *merger) mergeRun(x, end int) {
	if len(m.live) == 0 {
		clear(m.pixels[x:end])
		return
	}
	for x < end {
		shown, length := m.stackAt(x, end-x)
		if length == 0 {
			m.pixels[x] = m.mergePixel(x)
			x++
			continue
		}
		run := m.pixels[x : x+length]
		copy(run, m.shader.from(shown[len(shown)-1].piece, x))
		for i := len(shown) - 2; i >= 0; i-- {
			kernel.OverRow(run, m.shader.from(shown[i].piece, x), run)
		}
		x += length
	}
}

// stackAt returns the live pieces that show at pixel x, nearest first, and for
// how many of the next limit pixels that holds: none, if two cross within x.
func (m *merger) stackAt(x, limit int) (shown []fragment, length int) {
	m.stack = m.stack[:0]
	for _, p := range m.live {
		m.stack = append(m.stack, fragment{piece: p, near: p.nearness.at(float64(x)+0.5, m.shader.y)})
	}
	sortNearFirst(m.stack)
	last := 0
	for i := 1; i < len(m.stack); i++ {
		lead, slope := leadOver(&m.stack[last], &m.stack[i])
		if lead -= slack(slope); lead < 0 {
			return nil, 0
		}
		if slope.X < 0 {
			limit = int(geom.Clamp(lead/-slope.X+1, 1, float64(limit)))
		}
		if !m.stack[last].surface.opaque {
			last = i
		}
	}
	return m.stack[:last+1], limit
}

// leadOver returns how much nearer a is than b, and how that changes from pixel to pixel.
func leadOver(a, b *fragment) (lead float64, slope geom.Vec2) {
	return a.near - b.near, geom.Vec2{X: a.nearness.X - b.nearness.X, Y: a.nearness.Y - b.nearness.Y}
}

// slack returns the most that a lead can change between a pixel's centre and its corners.
func slack(slope geom.Vec2) float64 { return geom.Mul(math.Abs(slope.X)+math.Abs(slope.Y), 0.5) }

// mergePixel returns the mean over the samples of pixel x.
func (m *merger) mergePixel(x int) uint32 {
	m.fragments = m.fragments[:0]
	var covered, shared mask
	for _, p := range m.live {
		if samples := m.coverage.at(p, x); samples != 0 {
			m.fragments = append(m.fragments, fragment{piece: p, samples: samples})
			shared |= covered & samples
			covered |= samples
		}
	}
	var sum uint64
	for _, f := range m.fragments {
		if alone := f.samples &^ shared; alone != 0 {
			sum += kernel.Spread(m.shader.at(f.piece, x)) * uint64(bits.OnesCount32(alone))
		}
	}
	for shared != 0 {
		colour, alike := m.mergeSample(x, bits.TrailingZeros32(shared))
		sum += kernel.Spread(colour) * uint64(bits.OnesCount32(alike&shared))
		shared &^= alike
	}
	return kernel.Mean(sum, m.coverage.samples.shift)
}

// mergeSample returns the colour of one sample of pixel x, and all the samples
// that see the same fragments in the same order. A pixel has few such groups.
func (m *merger) mergeSample(x, sample int) (colour uint32, alike mask) {
	offset := m.coverage.samples.offsets[sample]
	atX, atY := float64(x)+0.5+offset.X, m.shader.y+offset.Y
	m.stack = m.stack[:0]
	for i := range m.fragments {
		f := &m.fragments[i]
		f.near = f.nearness.at(atX, atY)
		if f.samples>>sample&1 != 0 {
			m.stack = append(m.stack, *f)
		}
	}
	sortNearFirst(m.stack)

	alike = m.stack[0].samples
	colour = m.shader.at(m.stack[0].piece, x)
	last := 0
	for ; colour < 0xff000000 && last+1 < len(m.stack); last++ {
		next := &m.stack[last+1]
		alike &= next.samples
		alike &= m.ahead(&m.stack[last], next, offset, alike)
		colour = kernel.Over(colour, m.shader.at(next.piece, x))
	}
	// Any other fragment sets its samples apart, except those where it is hidden.
	farthest := &m.stack[last]
	for i := range m.fragments {
		f := &m.fragments[i]
		if f.samples>>sample&1 == 0 && f.samples&alike != 0 {
			alike &= ^f.samples | m.hidden(farthest, f, colour, offset, alike)
		}
	}
	for i := last + 1; i < len(m.stack); i++ {
		alike &= ^m.stack[i].samples | m.hidden(farthest, &m.stack[i], colour, offset, alike)
	}
	return colour, alike | 1<<sample
}

// hidden returns which of the given samples of f lie behind a stack that ends
// with farthest and has the given colour.
func (m *merger) hidden(farthest, f *fragment, colour uint32, from geom.Vec2, among mask) mask {
	if colour < 0xff000000 {
		return 0
	}
	return m.ahead(farthest, f, from, among&f.samples)
}

// ahead returns at which of the given samples a is nearer than b. Their
// nearness was taken at the offset from.
func (m *merger) ahead(a, b *fragment, from geom.Vec2, among mask) mask {
	lead, slope := leadOver(a, b)
	lead -= slope.Dot(from)
	if margin := slack(slope); lead >= margin {
		return among
	} else if lead < -margin {
		return 0
	}
	offsets := m.coverage.samples.offsets
	for rest := among; rest != 0; rest &= rest - 1 {
		if sample := bits.TrailingZeros32(rest); lead+slope.Dot(offsets[sample]) < 0 {
			among &^= 1 << sample
		}
	}
	return among
}
