package webp

import (
	"tumble/internal/encode/lossless"
	"tumble/internal/kernel"
)

// A pictureEncoder writes the VP8L bitstream (RFC 9649), by the same two routes as
// the PNG writer. HugoSmits86/nativewebp takes 6 to 50 times as long, for
// larger files.
type pictureEncoder struct {
	residuals          lossless.Residuals
	matcher            lossless.Matcher
	predicted, matched coded
	out                kernel.BitWriter
}

// The transforms, each with the bit that announces one.
const (
	predictorTransform     = 0<<1 | 1
	subtractGreenTransform = 2<<1 | 1
)

// encode returns bytes that last until the next call.
func (e *pictureEncoder) encode(view lossless.View, alpha bool) []byte {
	best := &e.predicted
	// Matches reach farther here than in a PNG, and residuals come cheaper.
	if bits := e.predict(view); view.LooksFlat(0, view.Height, bits*5/4) && e.match(view) < bits {
		best = &e.matched
	}
	const signature = 0x2f
	header := signature | uint64(view.Width-1)<<8 | uint64(view.Height-1)<<22
	if alpha {
		header |= 1 << 36
	}
	w := &e.out
	w.Reset()
	w.Reserve(256)
	w.Put(header, 40)
	if best == &e.predicted {
		putPredictor(w)
	}
	w.Put(subtractGreenTransform, 3)
	w.Put(0, 3) // No more transforms, no colour cache, and one set of codes.
	best.write(w)
	w.PutBytes()
	return w.Bytes()
}

// predict fills e.predicted, and returns its size in bits.
func (e *pictureEncoder) predict(view lossless.View) int {
	e.residuals.Start(view, kernel.SelectResiduals)
	e.predicted.reset()
	top := e.residuals.Parse(0)
	// The format predicts the very first pixel to be opaque black, not 0, so no run may repeat it.
	top.Pixels[0] = lossless.Subtract(top.Pixels[0], 0xff000000)
	if len(top.Matches) > 0 && top.Matches[0].Start == 1 {
		top.Matches[0].Start++
		top.Matches[0].Length--
	}
	e.predicted.addRow(top)
	for y := 1; y < view.Height; y++ {
		e.predicted.addRow(e.residuals.Parse(y))
	}
	return e.predicted.plan()
}

// match fills e.matched, and returns its size in bits.
func (e *pictureEncoder) match(view lossless.View) int {
	e.matcher.Start(view, 0, lossless.Reach{Rows: maxDistance/view.Width - 1, Length: 256})
	e.matched.reset()
	for y := range view.Height {
		e.matched.addRow(e.matcher.Parse(y))
	}
	return e.matched.plan()
}

// putPredictor names one predictor for every block. The blocks are a small
// picture of their own, in which each code has one symbol and so takes no bits.
func putPredictor(w *kernel.BitWriter) {
	const largestBlocks, selectMode = 7, 11
	w.Put(predictorTransform, 3)
	w.Put(largestBlocks, 3)
	w.Put(0, 1) // No colour cache.
	for _, symbol := range [...]int{selectMode, 0, 0, 0, 0} {
		putOnlySymbol(w, symbol)
	}
}
