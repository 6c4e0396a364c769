// Package pngchunk writes the chunks that a PNG file is made of.
package pngchunk

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// Signature comes before the first chunk.
const Signature = "\x89PNG\r\n\x1a\n"

// Append appends a chunk whose body is the parts joined together.
func Append(dst []byte, name string, parts ...[]byte) []byte {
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
