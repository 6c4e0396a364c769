// Package kernel holds the row loops that run once per pixel, and with them all
// of the project's assembly and unsafe code.
//
// Each kernel has a Go twin that defines it. On amd64 with AVX2, assembly that
// the programs under gen write takes its place and gives the same bits; the
// build tag purego keeps the twins.
//
// A pixel is a uint32 with red in the low byte, then green, blue and alpha.
package kernel

import "unsafe"

// Bytes returns the memory of pixels as R, G, B, A bytes, without copying.
func Bytes(pixels []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pixels))), 4*len(pixels))
}

// Pixels is the reverse of Bytes. The slice must start on a multiple of four
// bytes, as the rows of the image package's RGBA pictures do.
func Pixels(rgba []byte) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(rgba))), len(rgba)/4)
}
