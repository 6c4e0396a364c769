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

	"tumble/internal/kernel/gen/idiom"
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

// The kernel alternates between two loops: one queues where taps fall, and one
// reads and blends them. As one loop, its chain of dependent instructions is
// too long for the processor to overlap, and cache misses wait in turn.
const (
	// recordSize is one tap for eight pixels: their texel offsets, then their weights.
	recordSize = 64
	// queueFull records end the first loop, once its eight pixels have all their taps.
	queueFull = 24
	maxTaps   = 64
)

type sampler struct {
	s                       gotypes.Component
	stack, queue            Mem
	u, v                    axis
	w, wStep, stride, scale Mem
	shift                   Mem
	upper, lower            reg.Register // The texture's first and second row.
	repeat                  reg.Register
}

func newSampler() *sampler {
	const slots = 32
	g := &sampler{s: Dereference(Param("s"))}
	// Go aligns the stack to 8 bytes only, and a slot across two cache lines is slow.
	base := GP64()
	LEAQ(AllocLocal(64+32*slots+recordSize*(queueFull+maxTaps)).Offset(63), base)
	ANDQ(I8(-64), base)
	g.stack, g.queue = Mem{Base: base}, Mem{Base: base, Disp: 32 * slots}
	g.repeat = GP32()
	MOVBLZX(address(g.s.Field("Repeat")), g.repeat)
	g.u, g.v = g.axis("U"), g.axis("V")
	g.w, g.wStep, g.stride = g.keep(field(g.s, "W")), g.keep(field(g.s, "WStep")), g.keep(field(g.s, "Stride"))

	y, scale := YMM(), GP64()
	VMOVQ(address(Param("mean").Field("shift")), y.AsX())
	g.shift = g.keep(y)
	LEAQ(address(Param("mean").Field("scale").Index(0)), scale)
	VPBROADCASTQ(Mem{Base: scale}, y)
	g.scale = g.keep(y)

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

	Label("batch")
	end, full := GP64(), GP64()
	LEAQ(g.queue, end)
	Label("locate")
	g.locatePixels(index, end)
	VADDPS(floats("eight", 8), index, index)
	SUBQ(U8(8), left)
	JLE(LabelRef("located"))
	LEAQ(g.queue.Offset(queueFull*recordSize), full)
	CMPQ(end, full)
	JCS(LabelRef("locate"))

	Label("located")
	g.blendQueue(dst, end)
	TESTQ(left, left)
	JG(LabelRef("batch"))
	VZEROUPPER()
	RET()
}

// locatePixels queues every tap of the eight pixels at index.
func (g *sampler) locatePixels(index reg.VecVirtual, end reg.Register) {
	inverse, one := YMM(), YMM()
	VMULPS(g.wStep, index, inverse)
	VADDPS(g.w, inverse, inverse)
	VMAXPS(floats("leastW", 1e-20), inverse, inverse)
	VMOVUPS(floats("one", 1), one)
	VDIVPS(inverse, one, inverse)
	u, v := g.u.centre(index, inverse), g.v.centre(index, inverse)
	rowU, rowV := YMM(), YMM()
	VMOVAPS(g.u.first, rowU)
	VMOVAPS(g.v.first, rowV)
	rows := Load(g.s.Field("Down"), GP32())

	Label("rows")
	tapU, tapV := YMM(), YMM()
	VMOVAPS(rowU, tapU)
	VMOVAPS(rowV, tapV)
	taps := Load(g.s.Field("Across"), GP32())

	Label("taps")
	g.locateTap(g.u.clamp(u, tapU), g.v.clamp(v, tapV), Mem{Base: end})
	ADDQ(U8(recordSize), end)
	VADDPS(g.u.across, tapU, tapU)
	VADDPS(g.v.across, tapV, tapV)
	DECL(taps)
	JNZ(LabelRef("taps"))

	VADDPS(g.u.down, rowU, rowU)
	VADDPS(g.v.down, rowV, rowV)
	DECL(rows)
	JNZ(LabelRef("rows"))
}

func (a *axis) centre(index, inverse reg.VecVirtual) reg.VecVirtual {
	t := YMM()
	VMULPS(a.step, index, t)
	VADDPS(a.at, t, t)
	VMULPS(inverse, t, t)
	return t
}

func (g *sampler) locateTap(u, v reg.VecVirtual, record Mem) {
	TESTL(g.repeat, g.repeat)
	JZ(LabelRef("inside"))
	g.u.wrap(u)
	g.v.wrap(v)
	Label("inside")
	x, y := g.u.split(u), g.v.split(v)
	VPMULLD(g.stride, y, y)
	VPADDD(x, y, y)
	VMOVDQA(y, record)
	// Each half holds four pixels' weights to the right, then theirs downward.
	VPACKUSDW(v, u, u)
	VPMINUW(bytes("whole", 128, 0), u, u)
	VMOVDQA(u, record.Offset(32))
}

// blendQueue turns the queued taps into pixels.
func (g *sampler) blendQueue(dst, end reg.Register) {
	record, shift := GP64(), XMM()
	LEAQ(g.queue, record)
	VMOVDQA(g.shift, shift)
	orders := orders{
		pairs: idiom.InRegister(bytes("pairs", 0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15)),
		first: idiom.InRegister(bytes("first", 0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2, 3)),
		last:  idiom.InRegister(bytes("last", 4, 5, 4, 5, 4, 5, 4, 5, 6, 7, 6, 7, 6, 7, 6, 7)),
	}

	Label("pixels")
	// The sums hold pixels 0, 1, 4, 5 and 2, 3, 6, 7: the order that packing undoes.
	sums := [2]reg.VecVirtual{YMM(), YMM()}
	VPXOR(sums[0], sums[0], sums[0])
	VPXOR(sums[1], sums[1], sums[1])
	taps := Load(g.s.Field("Across"), GP32())
	IMULL(address(g.s.Field("Down")), taps)

	Label("blend")
	upper, lower := cornerWeights(Mem{Base: record, Disp: 32})
	for half, order := range []reg.VecVirtual{orders.first, orders.last} {
		top, bottom := g.gather(Mem{Base: record}, half)
		for _, row := range [][2]reg.VecVirtual{{top, upper}, {bottom, lower}} {
			weights := YMM()
			VPSHUFB(orders.pairs, row[0], row[0])
			VPSHUFB(order, row[1], weights)
			VPMADDUBSW(weights, row[0], row[0])
		}
		VPADDW(bottom, top, top)
		VPSRAW(shift, top, top)
		VPSUBW(top, sums[half], sums[half])
	}
	ADDQ(U8(recordSize), record)
	DECL(taps)
	JNZ(LabelRef("blend"))

	half := bytes("half", 16, 0)
	for _, sum := range sums {
		VPMULHUW(g.scale, sum, sum)
		VPADDW(half, sum, sum)
		VPSRLW(U8(5), sum, sum)
	}
	VPACKUSWB(sums[1], sums[0], sums[0])
	VMOVDQU(sums[0], Mem{Base: dst})
	ADDQ(U8(32), dst)
	CMPQ(record, end)
	JCS(LabelRef("pixels"))
}

// orders are byte shuffles: pairs puts each channel of two texels side by side,
// and first and last spread the weights of two pixels over their channels.
type orders struct{ pairs, first, last reg.VecVirtual }

// cornerWeights returns, in the low four words of each half, the weights of each
// pixel's upper and lower pair of texels as bytes. They are negated, because a
// signed byte holds -128 but not 128.
func cornerWeights(queued Mem) (upper, lower reg.VecVirtual) {
	right, down, both, upper, lower := YMM(), YMM(), YMM(), YMM(), YMM()
	VMOVDQA(queued, right)
	VPUNPCKHQDQ(right, right, down)
	VPMULLW(right, down, both)
	VPMULHRSW(bytes("by128", 0, 1), both, both)
	// Times 0xff01, a weight w adds w to the left byte and takes it from the right.
	shiftRight := idiom.InRegister(bytes("shiftRight", 1, 0xff))
	VPSUBW(both, right, upper)
	VPMULLW(shiftRight, upper, upper)
	VPMULLW(shiftRight, both, lower)
	VPSUBB(down, lower, lower)
	VPADDB(down, upper, upper)
	VPXOR(bytes("minusWhole", 128, 0), upper, upper)
	return upper, lower
}

func (a *axis) clamp(centre, offset reg.VecVirtual) reg.VecVirtual {
	t := YMM()
	VADDPS(offset, centre, t)
	VMAXPS(a.low, t, t)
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

// gather loads the upper and lower pair of texels for four pixels.
// Plain loads are quicker than VPGATHER.
func (g *sampler) gather(offsets Mem, half int) (top, bottom reg.VecVirtual) {
	top, bottom = YMM(), YMM()
	for i, pixel := range []int{0, 1, 4, 5} {
		offset := GP64()
		MOVL(offsets.Offset(4*(pixel+2*half)), offset.As32())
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

// floats and bytes define a 32-byte constant that repeats a pattern.
func floats(name string, pattern ...float32) Mem {
	constant := GLOBL(name, RODATA|NOPTR)
	for i := range 8 {
		DATA(4*i, U32(math.Float32bits(pattern[i%len(pattern)])))
	}
	return constant
}

func bytes(name string, pattern ...byte) Mem {
	return idiom.Bytes(name, func(i int) int { return int(pattern[i%len(pattern)]) })
}
