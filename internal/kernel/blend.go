package kernel

const evenBytes = 0x00ff00ff

// Over returns the premultiplied pixel front laid over back.
func Over(front, back uint32) uint32 { return front + fade(back, 255-front>>24) }

// fade multiplies all four channels by amount/255, rounded.
func fade(pixel, amount uint32) uint32 {
	even := (pixel&evenBytes)*amount + 0x00800080
	odd := (pixel>>8&evenBytes)*amount + 0x00800080
	return (even+even>>8&evenBytes)>>8&evenBytes | (odd+odd>>8&evenBytes)&^evenBytes
}

// Premultiply turns a pixel with straight alpha into a premultiplied one.
func Premultiply(pixel uint32) uint32 { return fade(pixel|0xff000000, pixel>>24) }

// Straight turns a premultiplied pixel into one with straight alpha.
// Premultiply gives the same pixel back.
func Straight(pixel uint32) uint32 {
	alpha := pixel >> 24
	scale := straightScale[alpha]
	r := (pixel&0xff*scale + 1<<15) >> 16
	g := (pixel>>8&0xff*scale + 1<<15) >> 16
	b := (pixel>>16&0xff*scale + 1<<15) >> 16
	return alpha<<24 | b<<16 | g<<8 | r
}

// straightScale holds 255/alpha with 16 bits of fraction, rounded up.
var straightScale = func() (scale [256]uint32) {
	for alpha := uint32(1); alpha < 256; alpha++ {
		scale[alpha] = (255<<16 + alpha - 1) / alpha
	}
	return scale
}()
