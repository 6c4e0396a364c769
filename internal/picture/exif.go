package picture

import (
	"bytes"
	"encoding/binary"

	"tumble/internal/bitmap"
)

const exifPrefix = "Exif\x00\x00"

var tiffSignatures = []string{"II*\x00", "MM\x00*"}

// A directory is the first table of tags in a TIFF file or an EXIF block.
// Tags are read one at a time, so that a damaged one spoils no other.
type directory struct {
	data    []byte
	order   binary.ByteOrder
	entries []byte
}

const (
	entryBytes     = 12
	tagOrientation = 274
)

func firstDirectory(data []byte) directory {
	if len(data) < 8 || !startsWithAny(data, tiffSignatures) {
		return directory{}
	}
	d := directory{data: data, order: binary.LittleEndian}
	if data[0] == 'M' {
		d.order = binary.BigEndian
	}
	if start := int(d.order.Uint32(data[4:])) + 2; start <= len(data) {
		count := min(int(d.order.Uint16(data[start-2:])), (len(data)-start)/entryBytes)
		d.entries = data[start:][:count*entryBytes]
	}
	return d
}

// field returns a tag's bytes and the width of each value in them.
func (d directory) field(tag uint16) (values []byte, width int) {
	const short, long = 3, 4
	for entry := d.entries; len(entry) > 0; entry = entry[entryBytes:] {
		if d.order.Uint16(entry) != tag {
			continue
		}
		switch d.order.Uint16(entry[2:]) {
		case short:
			width = 2
		case long:
			width = 4
		default:
			width = 1
		}
		length := width * int(d.order.Uint32(entry[4:]))
		if length <= 4 {
			return entry[8:][:length], width
		}
		if start := int(d.order.Uint32(entry[8:])); start+length <= len(d.data) {
			return d.data[start:][:length], width
		}
	}
	return nil, 1
}

// number returns a tag's first value, or 0 if it has none.
func (d directory) number(tag uint16) int {
	values, width := d.field(tag)
	switch {
	case len(values) == 0:
		return 0
	case width == 2:
		return int(d.order.Uint16(values))
	case width == 4:
		return int(d.order.Uint32(values))
	}
	return int(values[0])
}

var upright bitmap.Orientation

// exifOrientation returns what turns the picture upright.
func exifOrientation(exif []byte) bitmap.Orientation {
	changes := [...]bitmap.Orientation{
		2: {MirrorX: true},
		3: {MirrorX: true, MirrorY: true},
		4: {MirrorY: true},
		5: {Transpose: true},
		6: {MirrorY: true, Transpose: true},
		7: {MirrorX: true, MirrorY: true, Transpose: true},
		8: {MirrorX: true, Transpose: true},
	}
	// In PNG and WebP, programs disagree on whether JPEG's prefix belongs.
	value := firstDirectory(bytes.TrimPrefix(exif, []byte(exifPrefix))).number(tagOrientation)
	if value >= len(changes) {
		return upright
	}
	return changes[value]
}
