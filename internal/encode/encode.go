// Package encode says what an animation format must provide. Each package under
// it is one format; none starts a goroutine or opens a file.
package encode

import "tumble/internal/frame"

// A Clip is all that a format knows before the first frame is drawn.
type Clip struct {
	Backdrop *frame.Backdrop // It gives the size, and whether there is transparency.
	Timing   frame.Timing
}

// A Stream turns one clip into bytes: the header, each frame's bytes in order,
// then the trailer. It is safe for concurrent use.
//
// A frame's bytes depend only on its index, itself and the frame before, so
// frames are encoded in parallel and the result never depends on who did what.
type Stream interface {
	// Header returns the bytes before the first frame.
	Header() []byte
	// Trailer returns the bytes after the last frame.
	Trailer() []byte
	// Differential reports whether its encoders read the frame before.
	Differential() bool
	// NewEncoder returns an encoder for one goroutine.
	NewEncoder() Encoder
}

// An Encoder holds the scratch memory that encoding a frame needs.
type Encoder interface {
	// Append appends the bytes of frame index to dst. Before is nil for the first
	// frame, and may be nil if the stream is not differential.
	Append(dst []byte, index int, before, current *frame.Frame) ([]byte, error)
}
