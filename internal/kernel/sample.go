package kernel

import "math"

//go:generate go run -C gen ./sample -out ../sample_amd64.s

// MaxTaps is the most taps a pixel may have. Up to here, rounding their weights
// cannot change a flat colour.
const MaxTaps = 64

// Lanes is how many pixels Sample writes at a time.
const Lanes = 8

// A Sampling says how a run of pixels reads a texture. Each pixel is the mean
// of a grid of bilinear taps around its centre.
type Sampling struct {
	// Pixel i is at (U.At + i·U.Step) / (W + i·WStep), and likewise for V.
	U, V     Axis
	W, WStep float32
	// Across and Down are the sides of the grid of taps.
	Across, Down int32
	// Stride is the distance between the texture's rows, in texels.
	Stride int32
	// Repeat wraps the taps around the texture.
	Repeat bool
	// Tint multiplies red, green, blue and alpha, in 256ths up to 256.
	Tint [4]uint16
}

// An Axis is the part of a Sampling that concerns one texture coordinate. Its
// unit is the texel, and texel centres are at whole numbers.
type Axis struct {
	At, Step float32
	// First is the offset of a pixel's first tap; Across and Down lead to the next ones.
	First, Across, Down float32
	// Taps are held between Low and High. Unless the texture repeats, both must
	// lie between 0 and its last texel.
	Low, High float32
	// Sharp, from 1 to 4096, is how many times narrower than a texel the blend
	// from one to the next is.
	Sharp float32
	// Size is the length of a texture that repeats, and Inverse is 1/Size.
	Size, Inverse float32
}

// leastW stands in for a divisor that has passed zero. That happens in pixels
// that a face barely touches, whose centres may lie beyond its horizon.
const leastW = 1e-20

// belowOne times a size is the last position that is still inside it.
const belowOne = 1 - 1.0/(1<<23)

// tapWeight returns the share of each tap, in 32768ths.
func (s *Sampling) tapWeight() uint32 {
	taps := uint32(s.Across * s.Down)
	return (1<<15 + taps/2) / taps
}

func sampleGo(dst, texels []uint32, s *Sampling) {
	const lanes, one = 0x0000ffff0000ffff, 1<<32 | 1
	weight, stride := uint64(s.tapWeight()), int(s.Stride)
	uGain, uBias := s.U.ramp()
	vGain, vBias := s.V.ramp()
	for i := range dst {
		inverse := 1 / above(s.W+float32(float32(i)*s.WStep), leastW)
		rowU := float32((s.U.At+float32(float32(i)*s.U.Step))*inverse) + s.U.First
		rowV := float32((s.V.At+float32(float32(i)*s.V.Step))*inverse) + s.V.First
		var redGreen, blueAlpha uint64
		for range s.Down {
			tapU, tapV := rowU, rowV
			for range s.Across {
				u, v := below(above(tapU, s.U.Low), s.U.High), below(above(tapV, s.V.Low), s.V.High)
				if s.Repeat {
					u, v = s.U.wrap(u), s.V.wrap(v)
				}
				x, y := int32(u), int32(v)
				right, down := blendWeight(u-float32(x), uGain, uBias), blendWeight(v-float32(y), vGain, vBias)
				quad := texels[int(y)*stride+int(x):][:stride+2]
				top := Spread(quad[0])*(128-right) + Spread(quad[1])*right
				bottom := Spread(quad[stride])*(128-right) + Spread(quad[stride+1])*right
				// The second blend needs 22 bits a channel, so it takes two at a time.
				first := (top&lanes*(128-down) + bottom&lanes*down + 63*one) >> 7 & lanes
				second := (top>>16&lanes*(128-down) + bottom>>16&lanes*down + 63*one) >> 7 & lanes
				redGreen += (first*weight + one<<14) >> 15 & lanes
				blueAlpha += (second*weight + one<<14) >> 15 & lanes
				tapU, tapV = tapU+s.U.Across, tapV+s.V.Across
			}
			rowU, rowV = rowU+s.U.Down, rowV+s.V.Down
		}
		dst[i] = tinted(redGreen, s.Tint[0]) | tinted(redGreen>>32, s.Tint[1])<<8 |
			tinted(blueAlpha, s.Tint[2])<<16 | tinted(blueAlpha>>32, s.Tint[3])<<24
	}
}

// ramp returns the line that takes a position between two texels, from 0 to 1,
// to the second one's weight in 128ths, with a half added for rounding.
func (a *Axis) ramp() (gain, bias float32) {
	return float32(a.Sharp * 128), 64.5 - float32(a.Sharp*64)
}

func blendWeight(fraction, gain, bias float32) uint64 {
	return uint64(min(max(int32(float32(fraction*gain)+bias), 0), 128))
}

func (a *Axis) wrap(x float32) float32 {
	x -= float32(float32(math.Floor(float64(float32(x*a.Inverse)))) * a.Size)
	return below(above(x, 0), a.Size*belowOne)
}

// tinted takes the low half of sum, a channel in 128ths, to a tinted byte.
func tinted(sum uint64, tint uint16) uint32 { return (uint32(sum)*uint32(tint) + 1<<14) >> 15 }

// above and below are max and min as the processor has them: NaN gives the limit.
func above(x, limit float32) float32 {
	if x > limit {
		return x
	}
	return limit
}

func below(x, limit float32) float32 {
	if x < limit {
		return x
	}
	return limit
}
