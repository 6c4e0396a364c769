package png

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"tumble/internal/encode/deflate"
)

const signature = "\x89PNG\r\n\x1a\n"

// A format is the way that a file holds its pixels.
type format struct {
	alpha   bool
	palette *Palette // If it is indexed.
}

// channels returns the bytes in a pixel that is not indexed.
func (f format) channels() int {
	if f.alpha {
		return 4
	}
	return 3
}

// appendStart appends all that comes before the first pixels.
func (f format) appendStart(dst []byte, width, height int) []byte {
	const rgb, indexed, rgba, perceptual = 2, 3, 6, 0
	depth, colorType := 8, rgb
	if f.palette != nil {
		depth, colorType = f.palette.depth(), indexed
	} else if f.alpha {
		colorType = rgba
	}
	dst = appendChunk(append(dst, signature...), "IHDR", words(width, height), []byte{byte(depth), byte(colorType), 0, 0, 0})
	dst = appendChunk(dst, "sRGB", []byte{perceptual})
	if f.palette != nil {
		dst = f.palette.appendChunks(dst)
	}
	return dst
}

func appendEnd(dst []byte) []byte { return appendChunk(dst, "IEND") }

func appendChunk(dst []byte, name string, parts ...[]byte) []byte {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	dst = binary.BigEndian.AppendUint32(slices.Grow(dst, length+12), uint32(length))
	start := len(dst)
	dst = append(dst, name...)
	for _, part := range parts {
		dst = append(dst, part...)
	}
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

func words(values ...int) []byte {
	data := make([]byte, 0, 4*len(values))
	for _, value := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(value))
	}
	return data
}

// zlibHeader announces deflate with the full window.
var zlibHeader = []byte{0x78, 0x01}

func zlibTrailer(sum deflate.Checksum) []byte { return binary.BigEndian.AppendUint32(nil, sum.Value()) }
