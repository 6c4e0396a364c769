package png

import (
	"bytes"
	"slices"

	"github.com/klauspost/compress/flate"

	"tumble/internal/encode/deflate"
	"tumble/internal/encode/lossless"
	"tumble/internal/kernel"
)

// thorough compresses by reading every byte: all at the level Best, and indexed
// pictures at either level.
type thorough struct {
	level Level

	rows    []byte
	filters filterer
	indexes indexRows

	trial    *flate.Writer
	tried    bytes.Buffer
	squeezer *deflate.Squeezer
	out      [2]kernel.BitWriter
}

func (t *thorough) compress(view lossless.View, format format, last bool) deflated {
	if format.palette == nil {
		return t.compressColors(view, format.channels(), last)
	}
	t.rows = t.indexes.appendRows(t.rows[:0], view, format.palette)
	if t.level == Fast {
		return deflated{t.try(t.rows, last), deflate.Sum(t.rows)}
	}
	return t.squeeze(&t.out[0], t.rows, last)
}

// compressColors squeezes the rows as other encoders would filter them, and in
// whichever other ways a quick trial favours. The trial is rough: it is hard on
// unfiltered rows, whose matches take more finding, and flatters some filters.
func (t *thorough) compressColors(view lossless.View, channels int, last bool) (best deflated) {
	var sizes [filterAdaptive + 1]int
	for filter := range sizes {
		t.rows = t.filters.appendRows(t.rows[:0], view, channels, byte(filter))
		sizes[filter] = len(t.try(t.rows, last))
	}
	smallest, free := slices.Min(sizes[:]), 0
	for filter, size := range sizes {
		chance := size == smallest && size+size/50 < sizes[filterAdaptive]
		if filter == filterNone || filter == filterAdaptive {
			chance = size <= smallest*3/2
		}
		if !chance {
			continue
		}
		t.rows = t.filters.appendRows(t.rows[:0], view, channels, byte(filter))
		if result := t.squeeze(&t.out[free], t.rows, last); best.blocks == nil || len(result.blocks) < len(best.blocks) {
			best, free = result, 1-free
		}
	}
	return best
}

// try compresses rows with the library. Writing to memory, it cannot fail.
func (t *thorough) try(rows []byte, last bool) []byte {
	if t.trial == nil {
		t.trial, _ = flate.NewWriter(nil, 7)
	}
	t.tried.Reset()
	t.trial.Reset(&t.tried)
	_, _ = t.trial.Write(rows)
	if last {
		_ = t.trial.Close()
	} else {
		_ = t.trial.Flush()
	}
	return t.tried.Bytes()
}

func (t *thorough) squeeze(out *kernel.BitWriter, rows []byte, last bool) deflated {
	if t.squeezer == nil {
		t.squeezer = new(deflate.Squeezer)
	}
	out.Reset()
	t.squeezer.Write(out, rows, last)
	deflate.Finish(out, last)
	return deflated{out.Bytes(), deflate.Sum(rows)}
}
