package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"io"
	"strings"
)

const (
	gifScreenBytes     = 13
	gifDescriptorBytes = 10
	gifExtension       = '!'
	gifImage           = ','
	gifTrailer         = ";"
)

func inspectGIF(data []byte) (header, error) {
	if len(data) < gifScreenBytes {
		return header{}, io.ErrUnexpectedEOF
	}
	pair := func(at int) image.Point {
		return image.Pt(int(binary.LittleEndian.Uint16(data[at:])), int(binary.LittleEndian.Uint16(data[at+2:])))
	}
	h := header{size: pair(6), channels: 3}
	at := gifScreenBytes + gifPaletteBytes(data[10])
	for at < len(data) && data[at] != gifTrailer[0] {
		switch {
		case data[at] == gifExtension:
			at += 2
		case data[at] != gifImage:
			return header{}, errMalformed
		case at+gifDescriptorBytes > len(data):
			return header{}, io.ErrUnexpectedEOF
		default:
			// Some encoders state too small a canvas. It grows, as in Pillow.
			corner := pair(at + 1).Add(pair(at + 5))
			h.size = image.Pt(max(h.size.X, corner.X), max(h.size.Y, corner.Y))
			h.frames++
			at += gifDescriptorBytes + gifPaletteBytes(data[at+gifDescriptorBytes-1]) + 1
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		at++
	}
	if at > len(data) || h.frames == 0 {
		return header{}, io.ErrUnexpectedEOF
	}
	h.decode = func() ([]storedFrame, error) { return decodeGIF(data, h.size) }
	return h, nil
}

func gifPaletteBytes(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }

func decodeGIF(data []byte, size image.Point) ([]storedFrame, error) {
	start := binary.LittleEndian.AppendUint32([]byte("GIF89a"), uint32(size.X|size.Y<<16))
	// Files that lack only their last byte are common.
	g, err := gif.DecodeAll(io.MultiReader(bytes.NewReader(start), bytes.NewReader(data[len(start):]), strings.NewReader(gifTrailer)))
	if err != nil {
		return nil, err
	}
	disposals := [8]disposal{gif.DisposalBackground: clearPatch, gif.DisposalPrevious: undoPatch}
	return compose(size, len(g.Image), func(i int) (patch, error) {
		p := patch{pixels: premultiplied(g.Image[i]), at: g.Image[i].Rect.Min, disposal: disposals[g.Disposal[i]]}
		if g.Delay[i] > 1 { // Browsers take one hundredth for no delay at all.
			p.seconds = float64(g.Delay[i]) / 100
		}
		return p, nil
	})
}
