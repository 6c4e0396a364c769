package deflate

import "tumble/internal/kernel"

// A Squeezer compresses any bytes as tightly as it can. Where zlib takes the
// longest match, it weighs every way to parse the data by its cost in bits. That
// is what keeps it below zlib's level 9, which klauspost/compress only comes near.
type Squeezer struct {
	tree tree
	// The matches at position i of a segment are candidates[firsts[i]:firsts[i+1]].
	candidates []candidate
	firsts     []int32
	steps      []step
	prices     prices

	segment, trial, open, joined Block
}

// A step is the cheapest way from one position to the segment's end.
type step struct {
	price uint32
	take  candidate // Or a literal, if its length is 1.
}

const (
	// A segment is the unit of parsing, and blocks end only between segments.
	segmentMatches = 12 << 10
	segmentBytes   = 1 << 20
	// Past so many symbols, a block gains nothing by sharing its header further.
	fullBlock = 1 << 17
	// A match is rarely worth cutting short, since its rest is a match too. Only
	// these lengths, and its whole length, are tried.
	shortLengths = 24
	rounds       = 4
)

// Write writes data, of under 2 GB, as a run of blocks. Last ends the stream.
func (s *Squeezer) Write(w *kernel.BitWriter, data []byte, last bool) {
	s.tree.reset(data)
	s.prices.set(fixedMain, fixedDistance)
	s.open.Reset()
	openStart, openBits := 0, 0
	for start := 0; start < len(data); {
		end := s.findMatches(start)
		bits := s.parse(data[start:end])
		s.joined.Reset()
		s.joined.join(&s.open)
		s.joined.join(&s.segment)
		if together := s.joined.planFrom(1); start == 0 || together <= openBits+bits && s.open.Symbols() < fullBlock {
			s.open, s.joined, openBits = s.joined, s.open, together
		} else {
			s.writeOpen(w, data[openStart:start], false)
			s.open, s.segment, openStart, openBits = s.segment, s.open, start, bits
		}
		start = end
	}
	s.writeOpen(w, data[openStart:], last)
}

func (s *Squeezer) writeOpen(w *kernel.BitWriter, data []byte, last bool) {
	if storedBytes := len(data) + 5*(len(data)/maxStored+1); 8*storedBytes <= s.open.planFrom(1) {
		putStored(w, data, last)
	} else {
		s.open.Write(w, last)
	}
}

// findMatches lists the matches of the segment that begins at start, and returns
// its end. Positions with a long match count for little toward its size.
func (s *Squeezer) findMatches(start int) (end int) {
	s.candidates, s.firsts = s.candidates[:0], append(s.firsts[:0], 0)
	limit := min(start+segmentBytes, len(s.tree.data))
	for end = start; end < limit; {
		for busy := 0; busy < segmentMatches && end < limit; end++ {
			before := len(s.candidates)
			s.candidates = s.tree.appendMatches(s.candidates, end)
			s.firsts = append(s.firsts, int32(len(s.candidates)))
			if len(s.candidates) == before || s.candidates[len(s.candidates)-1].length < shortLengths {
				busy++
			}
		}
		if limit-end > segmentMatches {
			break
		}
	}
	return end
}

// parse leaves the best parse that it finds in s.segment, and returns its bits.
// Prices and parse depend on each other, so it goes round until they settle.
func (s *Squeezer) parse(data []byte) (best int) {
	for round := range rounds {
		s.findCheapest(data)
		s.trial.Reset()
		for i := 0; i < len(data); i += int(s.steps[i].take.length) {
			if take := s.steps[i].take; take.length == 1 {
				s.trial.Literal(data[i])
			} else {
				s.trial.Match(int(take.length), int(take.distance))
			}
		}
		bits := s.trial.planFrom(1)
		if round > 0 && bits >= best {
			break
		}
		s.prices.set(s.trial.plan.main, s.trial.plan.distance)
		s.segment, s.trial, best = s.trial, s.segment, bits
	}
	return best
}

func (s *Squeezer) findCheapest(data []byte) {
	if cap(s.steps) <= len(data) {
		s.steps = make([]step, len(data)+1)
	}
	steps := s.steps[:len(data)+1]
	steps[len(data)] = step{}
	for i := len(data) - 1; i >= 0; i-- {
		best, length := step{steps[i+1].price + s.prices.literal[data[i]], candidate{length: 1}}, MinLength
		for _, c := range s.candidates[s.firsts[i]:s.firsts[i+1]] {
			whole, distance := min(int(c.length), len(data)-i), s.prices.ofDistance(int(c.distance))
			for ; length <= whole; length++ {
				if length > shortLengths || whole == MaxLength {
					length = whole
				}
				if price := steps[i+length].price + s.prices.length[length] + distance; price <= best.price {
					best = step{price, candidate{uint16(length), c.distance}}
				}
			}
		}
		steps[i] = best
	}
}

// prices holds the bits that each choice takes, extra bits included.
type prices struct {
	literal  [256]uint32
	length   [MaxLength + 1]uint32
	distance [distanceSymbols]uint32
}

func (p *prices) set(main, distance []uint8) {
	// A symbol that the last parse did not use must stay within the next one's reach.
	price := func(lengths []uint8, symbol int, unused uint32) uint32 {
		if symbol < len(lengths) && lengths[symbol] > 0 {
			return uint32(lengths[symbol])
		}
		return unused
	}
	for b := range p.literal {
		p.literal[b] = price(main, b, 13)
	}
	for length := MinLength; length <= MaxLength; length++ {
		symbol, _, extraBits := lengthSymbol(length)
		p.length[length] = price(main, symbol, 12) + uint32(extraBits)
	}
	for symbol := range p.distance {
		p.distance[symbol] = price(distance, symbol, 8)
	}
}

func (p *prices) ofDistance(distance int) uint32 {
	symbol, _, extraBits := distanceSymbol(distance)
	return p.distance[symbol] + uint32(extraBits)
}
