// Command sample writes the AVX2 form of kernel.Sample. The Go twin says what it computes.
package main

import (
	"log"
	"math"
	"os"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	loadKernelTypes()
	ConstraintExpr("!purego")
	Implement("sampleAVX2")
	newSampler().emit()
	Generate()
}

// loadKernelTypes reads the layout of Sampling from the main module, one folder up.
func loadKernelTypes() {
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	Package("tumble/internal/kernel")
	if err := os.Chdir("gen"); err != nil {
		log.Fatal(err)
	}
}

// An axis holds the fields of kernel.Axis, each broadcast to a slot on the stack.
type axis struct {
	at, step, first, across, down, low, high, gain, bias, size, inverse, last Mem
}

type sampler struct {
	s                              gotypes.Component
	stack                          Mem
	u, v                           axis
	w, wStep, stride, weight, tint Mem
	offsets                        Mem
	upper, lower                   reg.Register // The texture's first and second row.
	repeat                         reg.Register
}

func newSampler() *sampler {
	g := &sampler{s: Dereference(Param("s"))}
	// Go aligns the stack to 8 bytes only, and a slot across two cache lines is slow.
	base := GP64()
	LEAQ(AllocLocal(32*32).Offset(31), base)
	ANDQ(I8(-32), base)
	g.stack = Mem{Base: base}
	g.offsets = g.slot()
	g.repeat = GP32()
	MOVBLZX(address(g.s.Field("Repeat")), g.repeat)
	g.u, g.v = g.axis("U"), g.axis("V")
	g.w, g.wStep, g.stride = g.keep(field(g.s, "W")), g.keep(field(g.s, "WStep")), g.keep(field(g.s, "Stride"))

	// Negated, like the blend weights: 32768 fits a signed word only that way.
	weight, x, y := Load(Param("tapWeight"), GP32()), XMM(), YMM()
	NEGL(weight)
	VMOVD(weight, x)
	VPBROADCASTW(x, y)
	g.weight = g.keep(y)
	VPBROADCASTQ(address(g.s.Field("Tint").Index(0)), y)
	g.tint = g.keep(y)

	g.upper, g.lower = Load(Param("texels").Base(), GP64()), GP64()
	MOVLQSX(address(g.s.Field("Stride")), g.lower)
	LEAQ(Mem{Base: g.upper, Index: g.lower, Scale: 4}, g.lower)
	return g
}

func (g *sampler) axis(name string) axis {
	c := g.s.Field(name)
	keep := func(name string) Mem { return g.keep(field(c, name)) }
	a := axis{
		at: keep("At"), step: keep("Step"), first: keep("First"), across: keep("Across"), down: keep("Down"),
		low: keep("Low"), high: keep("High"), size: keep("Size"), inverse: keep("Inverse"),
	}
	sharp, t := field(c, "Sharp"), YMM()
	VMULPS(floats(name+"Gain", 128), sharp, t)
	a.gain = g.keep(t)
	VMULPS(floats(name+"Slope", -64), sharp, t)
	VADDPS(floats(name+"Middle", 64.5), t, t)
	a.bias = g.keep(t)
	VMULPS(floats(name+"BelowOne", 1-1.0/(1<<23)), field(c, "Size"), t)
	a.last = g.keep(t)
	return a
}

func (g *sampler) emit() {
	dst, left := Load(Param("dst").Base(), GP64()), Load(Param("dst").Len(), GP64())
	index := YMM()
	VMOVUPS(floats("index", 0, 1, 2, 3, 4, 5, 6, 7), index)

	Label("pixels")
	inverse, one := YMM(), YMM()
	VMULPS(g.wStep, index, inverse)
	VADDPS(g.w, inverse, inverse)
	VMAXPS(floats("leastW", 1e-20), inverse, inverse)
	VMOVUPS(floats("one", 1), one)
	VDIVPS(inverse, one, inverse)
	rowU, rowV := g.u.firstTap(index, inverse), g.v.firstTap(index, inverse)
	sums := [2]reg.VecVirtual{YMM(), YMM()}
	VPXOR(sums[0], sums[0], sums[0])
	VPXOR(sums[1], sums[1], sums[1])
	rows := Load(g.s.Field("Down"), GP32())

	Label("rows")
	tapU, tapV := YMM(), YMM()
	VMOVAPS(rowU, tapU)
	VMOVAPS(rowV, tapV)
	taps := Load(g.s.Field("Across"), GP32())

	Label("taps")
	g.tap(tapU, tapV, sums)
	VADDPS(g.u.across, tapU, tapU)
	VADDPS(g.v.across, tapV, tapV)
	DECL(taps)
	JNZ(LabelRef("taps"))

	VADDPS(g.u.down, rowU, rowU)
	VADDPS(g.v.down, rowV, rowV)
	DECL(rows)
	JNZ(LabelRef("rows"))

	VPMULHRSW(g.tint, sums[0], sums[0])
	VPMULHRSW(g.tint, sums[1], sums[1])
	VPACKUSWB(sums[1], sums[0], sums[0])
	VMOVDQU(sums[0], Mem{Base: dst})
	VADDPS(floats("eight", 8), index, index)
	ADDQ(U8(32), dst)
	SUBQ(U8(8), left)
	JG(LabelRef("pixels"))
	VZEROUPPER()
	RET()
}

func (a *axis) firstTap(index, inverse reg.VecVirtual) reg.VecVirtual {
	t := YMM()
	VMULPS(a.step, index, t)
	VADDPS(a.at, t, t)
	VMULPS(inverse, t, t)
	VADDPS(a.first, t, t)
	return t
}

// tap adds one bilinear tap for eight pixels to sums, which hold pixels 0, 1, 4, 5
// and 2, 3, 6, 7: the order that packing them to bytes undoes.
func (g *sampler) tap(tapU, tapV reg.VecVirtual, sums [2]reg.VecVirtual) {
	u, v := g.u.clamp(tapU), g.v.clamp(tapV)
	TESTL(g.repeat, g.repeat)
	JZ(LabelRef("inside"))
	g.u.wrap(u)
	g.v.wrap(v)
	Label("inside")
	x, y := g.u.split(u), g.v.split(v)
	VPMULLD(g.stride, y, y)
	VPADDD(x, y, y)
	VMOVDQA(y, g.offsets)

	// Each weight w becomes the bytes (w-128, -w): a signed byte holds -128 but not 128.
	weights := YMM()
	VPACKUSDW(v, u, weights)
	VPMINUW(bytes("whole", 128, 0), weights, weights)
	VPMULLW(bytes("bothBytes", 1, 0xff), weights, weights)
	VPXOR(bytes("minusWhole", 128, 0), weights, weights)

	for half, sum := range sums {
		top, bottom := g.gather(half)
		p, t := byte(4*half), YMM()
		VPSHUFB(bytes(named("right", half), p, p+1, p, p+1, p, p+1, p, p+1, p+2, p+3, p+2, p+3, p+2, p+3, p+2, p+3), weights, t)
		VPMADDUBSW(t, top, top)
		VPMADDUBSW(t, bottom, bottom)
		const zero = 0x80
		p += 9
		VPSHUFB(bytes(named("down", half), zero, p, zero, p, zero, p, zero, p, zero, p+2, zero, p+2, zero, p+2, zero, p+2), weights, t)
		VPSUBW(bottom, top, bottom)
		VPMULHRSW(t, bottom, bottom)
		VPADDW(bottom, top, top)
		VPMULHRSW(g.weight, top, top)
		VPADDW(top, sum, sum)
	}
}

func (a *axis) clamp(tap reg.VecVirtual) reg.VecVirtual {
	t := YMM()
	VMAXPS(a.low, tap, t)
	VMINPS(a.high, t, t)
	return t
}

func (a *axis) wrap(x reg.VecVirtual) {
	const floor = 9
	t := YMM()
	VMULPS(a.inverse, x, t)
	VROUNDPS(U8(floor), t, t)
	VMULPS(a.size, t, t)
	VSUBPS(t, x, x)
	VPXOR(t, t, t)
	VMAXPS(t, x, x)
	VMINPS(a.last, x, x)
}

// split returns the texel that x lies in, and turns x into the weight of the next.
func (a *axis) split(x reg.VecVirtual) reg.VecVirtual {
	texel, t := YMM(), YMM()
	VCVTTPS2DQ(x, texel)
	VCVTDQ2PS(texel, t)
	VSUBPS(t, x, x)
	VMULPS(a.gain, x, x)
	VADDPS(a.bias, x, x)
	VCVTTPS2DQ(x, x)
	return texel
}

// gather loads the upper and lower pair of texels for four pixels, with each
// channel's two values side by side. Plain loads are quicker than VPGATHER.
func (g *sampler) gather(half int) (top, bottom reg.VecVirtual) {
	top, bottom = YMM(), YMM()
	for i, pixel := range []int{0, 1, 4, 5} {
		offset := GP64()
		MOVL(g.offsets.Offset(4*(pixel+2*half)), offset.As32())
		for row, into := range []reg.VecVirtual{top, bottom} {
			pair := Mem{Base: []reg.Register{g.upper, g.lower}[row], Index: offset, Scale: 4}
			if i == 0 {
				VMOVQ(pair, into.AsX())
				continue
			}
			t := YMM()
			VPBROADCASTQ(pair, t)
			VPBLENDD(U8(3<<(2*i)), t, into, into)
		}
	}
	pairs := YMM()
	VMOVDQU(bytes(named("pairs", half), 0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15), pairs)
	VPSHUFB(pairs, top, top)
	VPSHUFB(pairs, bottom, bottom)
	return top, bottom
}

func (g *sampler) slot() Mem {
	slot := g.stack
	g.stack = g.stack.Offset(32)
	return slot
}

func (g *sampler) keep(y reg.VecVirtual) Mem {
	slot := g.slot()
	VMOVDQA(y, slot)
	return slot
}

func address(c gotypes.Component) Mem {
	resolved, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return resolved.Addr
}

// field broadcasts a four-byte field.
func field(c gotypes.Component, name string) reg.VecVirtual {
	y := YMM()
	VPBROADCASTD(address(c.Field(name)), y)
	return y
}

func named(name string, half int) string { return name + string(rune('A'+half)) }

// floats and bytes define a 32-byte constant that repeats a pattern.
func floats(name string, pattern ...float32) Mem {
	constant := GLOBL(name, RODATA|NOPTR)
	for i := range 8 {
		DATA(4*i, U32(math.Float32bits(pattern[i%len(pattern)])))
	}
	return constant
}

func bytes(name string, pattern ...byte) Mem {
	constant := GLOBL(name, RODATA|NOPTR)
	for i := 0; i < 32; i += 8 {
		var word uint64
		for j := range 8 {
			word |= uint64(pattern[(i+j)%len(pattern)]) << (8 * j)
		}
		DATA(i, U64(word))
	}
	return constant
}
