package frame

import (
	"image/color"

	"tumble/internal/kernel"
)

// A Color is 8-bit sRGB with premultiplied alpha. The zero value is transparent.
// Its field is hidden so that no channel can exceed alpha.
type Color struct{ pixel uint32 }

// Opaque returns a colour that hides whatever is behind it.
func Opaque(r, g, b uint8) Color { return WithAlpha(r, g, b, 255) }

// WithAlpha returns the colour with the given straight channels.
func WithAlpha(r, g, b, a uint8) Color {
	return Color{kernel.Premultiply(uint32(r) | uint32(g)<<8 | uint32(b)<<16 | uint32(a)<<24)}
}

// Pixel returns the colour as a premultiplied pixel.
func (c Color) Pixel() uint32 { return c.pixel }

// Alpha returns 0 for a transparent colour and 255 for an opaque one.
func (c Color) Alpha() uint8 { return uint8(c.pixel >> 24) }

// RGBA makes a Color a color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c.pixel), G: uint8(c.pixel >> 8), B: uint8(c.pixel >> 16), A: c.Alpha()}.RGBA()
}
