package kernel

// Fade multiplies all four channels of a premultiplied pixel by amount/255, rounded.
func Fade(pixel, amount uint32) uint32 { return fade(pixel, amount) }
