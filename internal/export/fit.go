package export

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"tumble/internal/encode/png"
	"tumble/internal/geom"
	"tumble/internal/palette"
)

// smoothFPS is the rate below which frames are given up only after all else.
const smoothFPS = 12

// OverBudget is the error for an output that no encoding makes small enough.
type OverBudget struct {
	path             string
	budget, smallest int64
}

func (e OverBudget) Error() string {
	return fmt.Sprintf("%s cannot be made to fit in %s bytes: the smallest size reached was %s. Try a smaller --size or a shorter --duration",
		e.path, humanize.Comma(e.budget), humanize.Comma(e.smallest))
}

// fit writes the first rung of the ladder that meets the budget. Sizes fall along
// the ladder, so after the top rung it is searched by halves.
func (p *part) fit(ctx context.Context, s *studio) error {
	rungs, budget := ladder(p.target), p.Output.Limits.Bytes
	var best []byte
	smallest, low, high := int64(math.MaxInt64), 0, len(rungs)
	for try := 0; low < high; try = (low + high) / 2 {
		data, err := s.encodeBytes(ctx, rungs[try])
		if err != nil {
			return err
		}
		if smallest = min(smallest, int64(len(data))); int64(len(data)) <= budget {
			best, high = data, try
		} else {
			low = try + 1
		}
	}
	if best == nil {
		return OverBudget{p.Output.Path, budget, smallest}
	}
	if lost := givenUp(p.target, rungs[high]); lost != "" {
		p.plan.notef("to fit in %s bytes, %s has %s", humanize.Comma(budget), p.Output.Path, lost)
	}
	p.target = rungs[high]
	_, err := p.file.Write(best)
	return err
}

// ladder returns ever smaller encodings of a target, starting with itself: slight
// losses, then frames down to a smooth rate, then heavy losses, then more frames.
func ladder(t target) []target {
	rungs := []target{t}
	slight, heavy := losses(t)
	descend := func(steps []func(*target)) {
		for _, step := range steps {
			step(&t)
			rungs = append(rungs, t)
		}
	}
	whole := t.reel
	thin := func(fps float64) {
		least := max(int(math.Ceil(geom.Mul(whole.timing().Seconds(), fps))), 2)
		for frames := t.reel.frames.count(); frames > least && t.format != Sheet; {
			frames = max(frames*7/8, least)
			t.reel = whole.thinned(frames)
			rungs = append(rungs, t)
		}
	}
	descend(slight)
	thin(smoothFPS)
	descend(heavy)
	thin(2)
	return rungs
}

// losses returns the steps by which a format trades the picture for bytes.
func losses(t target) (slight, heavy []func(*target)) {
	colors := func(colors, lossy int) func(*target) {
		return func(t *target) {
			t.GIF.Colors, t.GIF.Lossy, t.GIF.Dither = min(cmp.Or(t.GIF.Colors, 256), colors), lossy, palette.DitherNone
		}
	}
	quality := func(levels ...int) (steps []func(*target)) {
		for _, level := range levels {
			steps = append(steps, func(t *target) { t.Quality = min(cmp.Or(t.Quality, 100), level) })
		}
		return steps
	}
	squeeze := func(t *target) { t.Compress = png.Best }
	switch {
	case t.format == GIF:
		for _, lossy := range []int{0, 30, 100, 200} {
			slight = append(slight, colors(256, lossy))
		}
		for _, step := range [][2]int{{256, 300}, {192, 400}, {128, 500}, {128, 700}, {96, 1000}, {64, 1400}, {48, 2000}, {32, 3000}, {16, 5000}} {
			heavy = append(heavy, colors(step[0], step[1]))
		}
		return slight, heavy
	case t.format == WebP && t.FFmpeg != "":
		return quality(90, 80, 70, 60, 50), quality(40, 30, 20, 10, 1)
	case t.format.isVideo():
		return quality(72, 64, 56, 48, 40, 32, 24), quality(16, 8, 1)
	case t.format == APNG:
		reduce := func(colors int) func(*target) { return func(t *target) { t.reduceTo = colors } }
		return []func(*target){squeeze, reduce(256)}, []func(*target){reduce(128), reduce(64), reduce(48), reduce(32), reduce(16)}
	case t.format != WebP:
		return []func(*target){squeeze}, nil
	}
	return nil, nil
}

// givenUp says what the second target lacks of the first, or returns "".
func givenUp(asked, got target) string {
	var lost []string
	if before, after := asked.reel.timing(), got.reel.timing(); after.Frames < before.Frames {
		lost = append(lost, fmt.Sprintf("%.3g fps instead of %.3g", after.Rate.FPS(), before.Rate.FPS()))
	}
	if colors := cmp.Or(got.GIF.Colors, 256); colors < cmp.Or(asked.GIF.Colors, 256) {
		lost = append(lost, fmt.Sprintf("%d colours", colors))
	}
	if got.reduceTo > 0 {
		lost = append(lost, fmt.Sprintf("%d colours", got.reduceTo))
	}
	if got.GIF.Dither != asked.GIF.Dither {
		lost = append(lost, "no dither")
	}
	if got.GIF.Lossy > 0 {
		lost = append(lost, "lossy compression")
	}
	if got.Quality != asked.Quality {
		lost = append(lost, fmt.Sprintf("quality %d", got.Quality))
	}
	return strings.Join(lost, ", ")
}
