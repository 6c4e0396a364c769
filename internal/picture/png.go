package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/kovidgoyal/imaging/apng"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngEnd       = "\x00\x00\x00\x00IEND\xae\x42\x60\x82"
	// maxProfileBytes is several times the size of the largest printer profiles.
	maxProfileBytes = 16 << 20
)

var errChecksum = errors.New("a checksum is wrong")

// A pngChunk is a length, a name, a body and a checksum.
type pngChunk []byte

const pngChunkOverhead = 12

func (c pngChunk) name() string { return string(c[4:8]) }
func (c pngChunk) body() []byte { return c[8 : len(c)-4] }

func (c pngChunk) intact() bool {
	return crc32.ChecksumIEEE(c[4:len(c)-4]) == binary.BigEndian.Uint32(c[len(c)-4:])
}

// pngChunks holds the chunks of a file, from after its signature up to its end chunk.
type pngChunks []byte

func (chunks pngChunks) all(yield func(pngChunk) bool) {
	for len(chunks) >= pngChunkOverhead {
		length := pngChunkOverhead + int(binary.BigEndian.Uint32(chunks))
		if length > len(chunks) || !yield(pngChunk(chunks[:length])) {
			return
		}
		chunks = chunks[length:]
	}
}

// A pngFile is what the chunks say about the pixels.
type pngFile struct {
	chunks            pngChunks
	size              image.Point
	depth, colourType byte
	interlaced        bool
	keyed             bool // It has a tRNS chunk.
	animated          bool
	compressedBytes   int
}

// PNG's colour types are sums of these.
const (
	pngIndexed  = 1
	pngColoured = 2
	pngAlpha    = 4
)

func inspectPNG(data []byte) (header, error) {
	f, h := &pngFile{}, header{channels: 3}
	length, ended, promisedFrames := 0, false, 0
	for chunk := range pngChunks(data[len(pngSignature):]).all {
		if ended = chunk.name() == "IEND"; ended {
			break
		}
		switch body := chunk.body(); chunk.name() {
		case "IHDR":
			if length > 0 || len(body) != 13 || body[10] != 0 || body[11] != 0 {
				return header{}, errMalformed
			}
			f.size, f.depth, f.colourType, f.interlaced = pngPoint(body), body[8], body[9], body[12] != 0
		case "CgBI":
			return header{}, unsupported("iOS-optimised PNG")
		case "tRNS":
			f.keyed = true
		case "IDAT":
			f.compressedBytes += len(body)
		case "acTL":
			if f.animated = len(body) == 8; f.animated {
				promisedFrames = int(binary.BigEndian.Uint32(body))
			}
		case "fcTL":
			if len(body) != 26 || !fits(pngPoint(body[4:]), pngPoint(body[12:]), f.size) {
				return header{}, errMalformed
			}
			h.frames++
		case "eXIf":
			h.orientation = exifOrientation(body)
		case "iCCP":
			if h.profile == nil {
				h.profile = pngProfile(body)
			}
		}
		length += len(chunk)
	}
	f.chunks = data[len(pngSignature):][:length]
	if !ended && (f.compressedBytes == 0 || h.frames < promisedFrames) {
		return header{}, io.ErrUnexpectedEOF
	}
	if f.animated = f.animated && h.frames > 0; !f.animated {
		h.frames = 1
	}
	if f.colourType&pngColoured == 0 {
		h.channels = 1
	}
	h.size = f.size
	h.decode = func() ([]storedFrame, error) {
		frames, err := f.decode()
		if err != nil && !ended {
			return nil, io.ErrUnexpectedEOF
		}
		return frames, err
	}
	return h, nil
}

func pngPoint(data []byte) image.Point {
	return image.Pt(int(binary.BigEndian.Uint32(data)), int(binary.BigEndian.Uint32(data[4:])))
}

// fits reports whether a patch of the given size and place lies on the canvas.
func fits(size, at, canvas image.Point) bool {
	return size.X > 0 && size.Y > 0 && at.X+size.X <= canvas.X && at.Y+size.Y <= canvas.Y
}

// pngProfile returns an empty profile if the chunk is damaged.
func pngProfile(body []byte) []byte {
	_, compressed, _ := bytes.Cut(body, []byte{0, 0})
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return []byte{}
	}
	profile, err := io.ReadAll(io.LimitReader(reader, maxProfileBytes))
	if err != nil {
		return []byte{}
	}
	return profile
}

func (f *pngFile) decode() ([]storedFrame, error) {
	// Deflate packs 1,032 bytes into one at best, so a small file that claims
	// a huge picture is refused before anything is allocated.
	if f.size.X*f.size.Y/8*int(f.depth) > 1032*f.compressedBytes {
		return nil, io.ErrUnexpectedEOF
	}
	if f.animated {
		return f.decodeAnimation()
	}
	return still(png.Decode(f.withoutMetadata()))
}

// withoutMetadata returns the file with only the chunks that make pixels: the
// decoders would refuse it for a wrong checksum in any other.
func (f *pngFile) withoutMetadata() io.Reader {
	file := append(make([]byte, 0, len(pngSignature)+len(f.chunks)+len(pngEnd)), pngSignature...)
	for chunk := range f.chunks.all {
		switch chunk.name() {
		case "IHDR", "IDAT", "acTL", "fcTL", "fdAT":
			file = append(file, chunk...)
		case "PLTE":
			if f.colourType&pngIndexed != 0 {
				file = append(file, chunk...)
			}
		case "tRNS":
			if f.colourType&pngAlpha == 0 {
				file = append(file, chunk...)
			}
		}
	}
	return bytes.NewReader(append(file, pngEnd...))
}

func (f *pngFile) decodeAnimation() ([]storedFrame, error) {
	animation, err := apng.DecodeAll(f.withoutMetadata())
	if err != nil {
		return nil, err
	}
	frames := animation.Frames
	if frames[0].IsDefault {
		frames = frames[1:]
	}
	disposals := map[byte]disposal{apng.DISPOSE_OP_BACKGROUND: clearPatch, apng.DISPOSE_OP_PREVIOUS: undoPatch}
	return compose(f.size, len(frames), func(i int) (patch, error) {
		frame := frames[i]
		if frame.Image == nil {
			return patch{}, errMalformed
		}
		frames[i].Image = nil // Lets the collector have it.
		return patch{
			pixels: premultiplied(frame.Image), at: image.Pt(frame.XOffset, frame.YOffset),
			replaces: frame.BlendOp == apng.BLEND_OP_SOURCE, disposal: disposals[frame.DisposeOp], seconds: frame.GetDelay(),
		}, nil
	})
}
