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

	rows, rival []byte
	filters     filterer
	indexes     indexRows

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

// compressColors picks the filter by a quick trial of each. The trial is hard on
// unfiltered rows, whose matches take more finding, so they get a second chance.
func (t *thorough) compressColors(view lossless.View, channels int, last bool) deflated {
	smallest := 0
	for i, filter := range []byte{filterPaeth, filterAdaptive, filterUp, filterSub, filterAverage} {
		t.rival = t.filters.appendRows(t.rival[:0], view, channels, filter)
		if size := len(t.try(t.rival, last)); i == 0 || size < smallest {
			t.rows, t.rival, smallest = t.rival, t.rows, size
		}
	}
	t.rival = t.filters.appendRows(t.rival[:0], view, channels, filterNone)
	unfiltered := len(t.try(t.rival, last))

	var results []deflated
	if smallest <= unfiltered*3/2 {
		results = append(results, t.squeeze(&t.out[0], t.rows, last))
	}
	if unfiltered <= smallest*3/2 {
		results = append(results, t.squeeze(&t.out[1], t.rival, last))
	}
	return slices.MinFunc(results, func(a, b deflated) int { return len(a.blocks) - len(b.blocks) })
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
