package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Where the fields of kernel.BitWriter and kernel.Codes lie.
const (
	writerBuffer, writerDone, writerPending, writerCount = 0, 24, 32, 40
	codesBits, codesLengths                              = 0, 288 * 8
)

// putCodes takes a multiple of four symbols. It is scalar: a symbol costs four
// instructions, and gathers are no quicker.
func putCodes() {
	begin("putCodesBMI2", "func(writer *[]byte, symbols []byte, a, b, c, d *uint64)")
	var tables [4]reg.Register
	for i, name := range []string{"a", "b", "c", "d"} {
		tables[i] = Load(Param(name), GP64())
	}
	writer, out, pending, count := Load(Param("writer"), GP64()), GP64(), GP64(), GP64()
	MOVQ(Mem{Base: writer, Disp: writerBuffer}, out)
	ADDQ(Mem{Base: writer, Disp: writerDone}, out)
	MOVQ(Mem{Base: writer, Disp: writerPending}, pending)
	MOVQ(Mem{Base: writer, Disp: writerCount}, count)
	next, end := start("symbols"), Load(Param("symbols").Len(), GP64())
	ADDQ(next, end)

	Label("four")
	value, length := joinFour(next, tables)
	SHLXQ(count, value, value)
	ORQ(value, pending)
	ADDQ(length, count)
	MOVQ(pending, Mem{Base: out})
	MOVQ(count, length)
	ANDQ(U8(7), count)
	ANDQ(U8(56), length)
	SHRXQ(length, pending, pending)
	SHRQ(U8(3), length)
	ADDQ(length, out)
	ADDQ(U8(4), next)
	CMPQ(next, end)
	JCS(LabelRef("four"))

	writer = Load(Param("writer"), GP64())
	SUBQ(Mem{Base: writer, Disp: writerBuffer}, out)
	MOVQ(out, Mem{Base: writer, Disp: writerDone})
	MOVQ(pending, Mem{Base: writer, Disp: writerPending})
	MOVQ(count, Mem{Base: writer, Disp: writerCount})
	RET()
}

// joinFour joins four codes without regard to those before, so that the
// processor can work on several groups at once.
func joinFour(symbols reg.Register, tables [4]reg.Register) (value, length reg.GPVirtual) {
	value, length = GP64(), GP64()
	for i, table := range tables {
		symbol := GP64()
		MOVBLZX(Mem{Base: symbols, Disp: i}, symbol.As32())
		entry := Mem{Base: table, Index: symbol, Scale: 8}
		if i == 0 {
			MOVQ(entry.Offset(codesBits), value)
			MOVQ(entry.Offset(codesLengths), length)
			continue
		}
		code := GP64()
		SHLXQ(length, entry.Offset(codesBits), code)
		ADDQ(entry.Offset(codesLengths), length)
		ORQ(code, value)
	}
	return value, length
}

// byteSums takes a multiple of 32 bytes.
func byteSums() {
	begin("byteSumsAVX2", "func(data []byte) (sum, weighted uint64)")
	next, end := start("data"), Load(Param("data").Len(), GP64())
	ADDQ(next, end)
	countdown, ones := constant("countdown", func(i int) int { return 32 - i }), constant("wordOnes", func(i int) int { return 1 - i%2 })
	zero, sums, earlier, within := zeros(), zeros(), zeros(), zeros()
	Label("block")
	block, blockSums := load(Mem{Base: next}), YMM()
	VPADDQ(sums, earlier, earlier)
	VPSADBW(zero, block, blockSums)
	VPADDQ(blockSums, sums, sums)
	VPMADDUBSW(countdown, block, block)
	VPMADDWD(ones, block, block)
	VPADDD(block, within, within)
	ADDQ(U8(32), next)
	CMPQ(next, end)
	JCS(LabelRef("block"))

	VPSLLQ(U8(5), earlier, earlier)
	VPUNPCKLDQ(zero, within, block)
	VPUNPCKHDQ(zero, within, within)
	VPADDQ(block, earlier, earlier)
	VPADDQ(within, earlier, earlier)
	Store(addLanes(sums), Return("sum"))
	Store(addLanes(earlier), Return("weighted"))
	VZEROUPPER()
	RET()
}

func addLanes(lanes reg.VecVirtual) reg.Register {
	half, quarter, total := XMM(), XMM(), GP64()
	VEXTRACTI128(U8(1), lanes, half)
	VPADDQ(lanes.AsX(), half, half)
	VPSRLDQ(U8(8), half, quarter)
	VPADDQ(quarter, half, half)
	VMOVQ(half, total)
	return total
}
