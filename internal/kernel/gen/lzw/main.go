// Command lzw writes the assembly that parses symbols into LZW codes. It gains on
// its twin by conditional moves, which Go will not use on the way to a load.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// These repeat the constants of kernel.LZW and the offsets of its fields.
const (
	codes  = 1 << 12
	slots  = 1 << 15
	spread = 0x4f1b

	currentAt, nextAt, ageAt, writtenAt = 0, 4, 8, 12
	slotsAt                             = writtenAt + 2*codes
)

func main() {
	ConstraintExpr("!purego")
	TEXT("parseLZW", NOSPLIT, "func(lzw *uint32, symbols []byte) int")
	Pragma("noescape")
	lzw := Mem{Base: Load(Param("lzw"), GP64())}
	symbols, count := Load(Param("symbols").Base(), GP64()), Load(Param("symbols").Len(), GP64())
	current, next, age, taken := GP32(), GP64(), GP32(), GP64()
	MOVL(lzw.Offset(currentAt), current)
	MOVL(lzw.Offset(nextAt), next.As32())
	MOVL(lzw.Offset(ageAt), age)
	XORL(taken.As32(), taken.As32())

	Label("symbol")
	CMPQ(taken, count)
	JAE(LabelRef("done"))
	slot, tag, code, entry := GP64(), GP32(), GP32(), GP32()
	symbol := GP32()
	MOVBLZX(Mem{Base: symbols, Index: taken, Scale: 1}, symbol)
	INCQ(taken)
	IMUL3L(U32(spread), symbol, slot.As32())
	ANDL(U32(slots-1), slot.As32())
	RORXL(U8(32-12), symbol, tag)
	ORL(age, tag)
	MOVW(current.As16(), lzw.Offset(writtenAt).Idx(next, 2))
	XORL(current, slot.As32())
	MOVL(tag, code)
	XORL(lzw.Offset(slotsAt).Idx(slot, 4), code)
	MOVL(symbol, current)
	MOVL(next.As32(), entry)
	CMPL(code, U32(codes))
	CMOVLCS(code, current)
	CMOVLCS(code, entry)
	SBBL(I8(-1), next.As32())
	ORL(tag, entry)
	MOVL(entry, lzw.Offset(slotsAt).Idx(slot, 4))
	CMPL(next.As32(), U32(codes))
	JB(LabelRef("symbol"))

	Label("done")
	MOVL(current, lzw.Offset(currentAt))
	MOVL(next.As32(), lzw.Offset(nextAt))
	Store(taken, ReturnIndex(0))
	RET()
	Generate()
}
