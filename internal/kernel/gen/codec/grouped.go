package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"tumble/internal/kernel/gen/idiom"
)

// putGrouped takes a multiple of 32 symbols, in the code of a grouped
// kernel.CodeSet. It joins them into four words of eight; in the rare case that
// one is too long for the writer, it takes those 32 through the scalar loop.
//
// A canonical code is some ones and then at most eight other bits, so its
// complement fits a byte. Codes stay complemented until they are joined.
func putGrouped() {
	begin("putGroupedAVX2", "func(writer *[]byte, symbols []byte, codes *uint64, lookups *byte)")
	var lookups [2][3]vector
	memory := Load(Param("lookups"), GP64())
	for i := range 6 {
		lookups[i/3][i%3] = YMM()
		VBROADCASTI128(Mem{Base: memory, Disp: 16 * i}, lookups[i/3][i%3])
	}
	reversal := [2]vector{
		constant("reverseLow", func(i int) int { return int(bits.Reverse8(uint8(i % 16))) }),
		constant("reverseHigh", func(i int) int { return int(bits.Reverse8(uint8(i << 4))) }),
	}
	nibble, zero, words := everyByte("nibble", 0x0f), everyByte("zero", 0), AllocLocal(64)
	w, codes, next, end := loadWriter(), Load(Param("codes"), GP64()), idiom.Start("symbols"), Load(Param("symbols").Len(), GP64())
	ADDQ(next, end)

	Label("block")
	symbols := idiom.InRegister(Mem{Base: next})
	places := placesOf(symbols, nibble)
	lengths := lookUp(lookups[0], places)
	totals := apply(plain(VPSADBW), zero, lengths)
	tooLong := GP32()
	VPMOVMSKB(apply(VPCMPGTB, everyByte("longestPut", 56), totals), tooLong)
	TESTL(tooLong, tooLong)
	JNZ(LabelRef("long"))

	fromOnes := apply(VPSUBB, symbols, lookUp(lookups[1], places))
	reversed := or(apply(VPSHUFB, and(nibble, fromOnes), reversal[0]), apply(VPSHUFB, highNibbles(fromOnes, nibble), reversal[1]))
	joined := apply(plain(VPXOR), everyByte("ones", 0xff), joinEights(reversed, lengths, zero))
	VMOVDQU(apply(VPSRLVQ, apply(VPSUBQ, totals, idiom.InRegister(inQuads("wordBits", 64))), joined), words)
	VMOVDQU(totals, words.Offset(32))
	for i := range 4 {
		w.put(words.Offset(8*i), words.Offset(32+8*i))
	}
	ADDQ(U8(32), next)
	Label("next")
	CMPQ(next, end)
	JCS(LabelRef("block"))
	w.store()
	VZEROUPPER()
	RET()

	Label("long")
	stop := GP64()
	LEAQ(Mem{Base: next, Disp: 32}, stop)
	w.putFours(next, stop, [4]reg.Register{codes, codes, codes, codes})
	JMP(LabelRef("next"))
}

func highNibbles(bytes vector, nibble Mem) vector {
	return and(nibble, apply(VPSRLW, U8(4), bytes))
}

// placesOf returns each symbol's place in the three lookups. Where the first two
// do not apply, its top bit is set, which looks up 0; the third holds 0 there.
func placesOf(symbols vector, nibble Mem) [3]vector {
	saturate := everyByte("saturate", 0x70)
	wrapped := apply(VPADDB, everyByte("sixteen", 16), symbols)
	return [3]vector{apply(VPADDUSB, saturate, symbols), apply(VPADDUSB, saturate, wrapped), highNibbles(symbols, nibble)}
}

func lookUp(tables, places [3]vector) vector {
	return or(or(apply(VPSHUFB, places[0], tables[0]), apply(VPSHUFB, places[1], tables[1])), apply(VPSHUFB, places[2], tables[2]))
}

// joinEights joins the codes in each quadword. Each comes at the top of its byte,
// and the result is at the top of the quadword: a code moves down by the lengths
// of those after it.
func joinEights(codes, lengths vector, zero Mem) vector {
	pick := func(name string, from vector, order [4]int) vector {
		return apply(VPSHUFB, idiom.Bytes(name, func(i int) int { return i&12 + order[i%4] }), from)
	}
	firstPair := or(pick("secondToTop", codes, [4]int{none, none, none, 1}),
		apply(VPSRLVD, pick("secondAlone", lengths, [4]int{1, none, none, none}), apply(VPSLLD, U8(24), codes)))
	secondPair := or(and(inQuads("topBytes", 0xff000000_ff000000), codes),
		apply(VPSRLVD, apply(VPSRLD, U8(24), lengths), pick("thirdToTop", codes, [4]int{none, none, none, 2})))

	upper := inQuads("upperHalves", 0xffffffff_00000000)
	lowered := func(pair vector, place int) vector {
		return apply(VPSRLVQ, apply(plain(VPSADBW), zero, apply(VPSRLQ, U8(16*(place+1)), lengths)), pair)
	}
	early := or(lowered(apply(VPSLLQ, U8(32), firstPair), 0), lowered(apply(VPSLLQ, U8(32), secondPair), 1))
	return or(early, or(lowered(and(upper, firstPair), 2), and(upper, secondPair)))
}
