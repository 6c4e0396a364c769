package deflate

import (
	"encoding/binary"
	"math/bits"
)

// A candidate is a match that could start at some position.
type candidate struct{ length, distance uint16 }

const (
	treeHashBits = 16
	treeSlots    = 2 * MaxDistance
	// anyPeriod is a multiple of every size of pixel.
	anyPeriod = 12
	// deepest bounds the time for any data.
	deepest = 200
	nowhere = -MaxDistance - 1
)

// A tree finds the nearest match of every length. The positions that start with
// the same three bytes form a search tree, newest at the root, so one descent
// both finds a position's matches and makes it the root.
type tree struct {
	data     []byte
	roots    [1 << treeHashBits]int32
	children [treeSlots][2]int32 // Those that sort before, and after.
	// The bytes before runEnd repeat every runPeriod.
	runEnd, runPeriod int
}

func (t *tree) reset(data []byte) {
	t.data, t.runEnd = data, 0
	for i := range t.roots {
		t.roots[i] = nowhere
	}
}

// appendMatches adds the matches at a position, from short and near to long and
// far. It must be given every position in turn.
func (t *tree) appendMatches(found []candidate, at int) []candidate {
	if at+MaxLength <= t.runEnd {
		// Deep in a run, nothing could be better, and no position is worth keeping.
		return append(found, candidate{MaxLength, uint16(t.runPeriod)})
	}
	if at+MinLength > len(t.data) {
		return found
	}
	text := t.data[at:min(at+MaxLength, len(t.data))]
	key, longest := uint32(text[0])|uint32(text[1])<<8|uint32(text[2])<<16, MinLength-1
	if run := commonPrefix(text[min(anyPeriod, len(text)):], text); run > 0 {
		// In one tree, a run's positions would make a path as long as the run. Only
		// those with as much run left can match beyond it, so they get their own.
		key |= uint32(run) << 24
		if period := t.periodAt(at); period > 0 {
			t.runPeriod, t.runEnd = period, at+commonPrefix(t.data[at:], t.data[at-period:])
			longest = min(t.runEnd-at, MaxLength)
			found = append(found, candidate{uint16(longest), uint16(period)})
		}
	}
	return t.descend(found, at, &t.roots[key*0x9e3779b1>>(32-treeHashBits)], longest)
}

// periodAt returns the size of the pixel that repeats through a position, or 0.
func (t *tree) periodAt(at int) int {
	for period := 1; period <= min(4, at); period++ {
		if commonPrefix(t.data[at:at+anyPeriod], t.data[at-period:]) == anyPeriod {
			return period
		}
	}
	return 0
}

// descend makes a position the root of its tree, and adds its matches longer than best.
func (t *tree) descend(found []candidate, at int, root *int32, best int) []candidate {
	text := t.data[at:min(at+MaxLength, len(t.data))]
	node := int(*root)
	*root = int32(at)
	own := &t.children[at%treeSlots]
	// On each side: where the next node will hang, and how much of text it is known to share.
	hooks, shared := [2]*int32{&own[0], &own[1]}, [2]int{}
	for depth := 0; depth < deepest && at-node <= MaxDistance; depth++ {
		length := min(shared[0], shared[1])
		length += commonPrefix(text[length:], t.data[node+length:])
		if length > best {
			best, found = length, append(found, candidate{uint16(length), uint16(at - node)})
		}
		children := &t.children[node%treeSlots]
		if length == len(text) {
			*hooks[0], *hooks[1] = children[0], children[1]
			return found
		}
		side := 0
		if t.data[node+length] > text[length] {
			side = 1
		}
		*hooks[side] = int32(node)
		hooks[side], shared[side] = &children[1-side], length
		node = int(children[1-side])
	}
	*hooks[0], *hooks[1] = nowhere, nowhere
	return found
}

// commonPrefix returns for how many bytes a, which is no longer than b, equals b.
func commonPrefix(a, b []byte) (n int) {
	for ; n+8 <= len(a); n += 8 {
		if differing := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differing != 0 {
			return n + bits.TrailingZeros64(differing)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
