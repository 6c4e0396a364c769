package export

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// A selection is a set of frame numbers, in rising order. It is held as runs, so
// that its cost does not grow with the frames that it holds or skips.
type selection []run

// A run is the frames from start up to, but not including, end.
type run struct {
	start, end int
	position   int // How many frames of the selection come before it.
}

// newSelection returns the frames that lie in any of the runs.
func newSelection(runs ...run) selection {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.start, b.start) })
	var s selection
	for _, r := range runs {
		switch last := len(s) - 1; {
		case r.end <= r.start:
		case last >= 0 && r.start <= s[last].end:
			s[last].end = max(s[last].end, r.end)
		default:
			s = append(s, run{r.start, r.end, s.count()})
		}
	}
	return s
}

func (s selection) count() int {
	if len(s) == 0 {
		return 0
	}
	last := s[len(s)-1]
	return last.position + last.end - last.start
}

// at returns the number of the frame at a position.
func (s selection) at(position int) int {
	r := s[sort.Search(len(s), func(i int) bool { return s[i].position > position })-1]
	return r.start + position - r.position
}

func (s selection) holds(number int) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].end > number })
	return i < len(s) && s[i].start <= number
}

// between returns the frames at the positions from start up to end.
func (s selection) between(start, end int) selection {
	runs := make([]run, len(s))
	for i, r := range s {
		runs[i] = run{start: r.start + max(start-r.position, 0), end: min(r.end, r.start+end-r.position)}
	}
	return newSelection(runs...)
}

// Frames is the value of --frames. The zero value asks for all of them.
type Frames struct{ ranges []frameRange }

// A frameRange includes both ends. An open one has no last frame.
type frameRange struct {
	first, last int
	open        bool
}

var frameRangeSyntax = regexp.MustCompile(`^(\d{1,9})(?:\s*(-)\s*(\d{1,9})?)?$`)

// ParseFrames reads a list such as "0-9,20,30-".
func ParseFrames(text string) (Frames, error) {
	var frames Frames
	for part := range strings.SplitSeq(text, ",") {
		match := frameRangeSyntax.FindStringSubmatch(strings.TrimSpace(part))
		if match == nil {
			return Frames{}, fmt.Errorf("%q is not a frame or a range; write them as in 0-9,20,30-", part)
		}
		first, _ := strconv.Atoi(match[1])
		last, _ := strconv.Atoi(cmp.Or(match[3], match[1]))
		if last < first {
			return Frames{}, fmt.Errorf("%s runs backward; write %d-%d", part, last, first)
		}
		frames.ranges = append(frames.ranges, frameRange{first, last, match[2] != "" && match[3] == ""})
	}
	return frames, nil
}

func (f Frames) given() bool { return f.ranges != nil }

// of returns the frames asked for in an animation of total frames.
func (f Frames) of(total int) (selection, error) {
	if !f.given() {
		return newSelection(run{end: total}), nil
	}
	runs := make([]run, len(f.ranges))
	for i, r := range f.ranges {
		if r.last >= total {
			return nil, Mistakef("--frames: there is no frame %d; the frames of this scene are 0 to %d", r.last, total-1)
		}
		if runs[i] = (run{start: r.first, end: r.last + 1}); r.open {
			runs[i].end = total
		}
	}
	return newSelection(runs...), nil
}

// A Shard is one of so many shares of a job, counted from 1. The zero value is all of it.
type Shard struct{ Number, Of int }

var shardSyntax = regexp.MustCompile(`^(\d{1,9})/(\d{1,9})$`)

// ParseShard reads a share such as "2/8".
func ParseShard(text string) (Shard, error) {
	var shard Shard
	if match := shardSyntax.FindStringSubmatch(text); match != nil {
		shard.Number, _ = strconv.Atoi(match[1])
		shard.Of, _ = strconv.Atoi(match[2])
	}
	if shard.Number < 1 || shard.Number > shard.Of {
		return Shard{}, errors.New("write K/N with K from 1 to N, as in 2/8")
	}
	return shard, nil
}

// Name returns a word for the shard, or "" for a whole job.
func (s Shard) Name() string {
	if s.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%dof%d", s.Number, s.Of)
}

// bounds returns which of count things in a row are the shard's.
func (s Shard) bounds(count int) (start, end int) {
	if s.Of == 0 {
		return 0, count
	}
	return ceilDivide((s.Number-1)*count, s.Of), ceilDivide(s.Number*count, s.Of)
}

func ceilDivide(a, b int) int { return (a + b - 1) / b }
