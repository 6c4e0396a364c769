package check

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strings"

	"tumble/internal/kernel"
	"tumble/internal/output"
	"tumble/internal/picture"
)

// Pictures opens a PNG, GIF, APNG or WebP.
func Pictures(path string) (Clip, error) {
	stream, err := picture.OpenStream(path)
	if err != nil {
		return nil, err
	}
	return pictureClip{stream}, nil
}

type pictureClip struct{ *picture.Stream }

func (c pictureClip) Plays() int   { return c.Stream.Plays }
func (c pictureClip) Close() error { return nil }

func firstPicture(path string) (*image.RGBA, error) {
	clip, err := Pictures(path)
	if err != nil {
		return nil, err
	}
	first, _, err := clip.Next()
	return first, err
}

// Raw returns the opener of bare frames of one size, with 3 or 4 bytes to a pixel.
func Raw(size image.Point, channels int) Opener {
	return func(path string) (Clip, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		return &rawClip{source: bufio.NewReader(file), Closer: file, size: size, channels: channels}, nil
	}
}

// Y4M opens a YUV4MPEG2 file. Its Y, U and V stand in for red, green and blue.
func Y4M(path string) (Clip, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return readY4M(file)
}

// Video returns the opener that has ffmpeg decode to YUV4MPEG2, given the
// arguments that name the container and the decoder.
func Video(batch *output.Batch, ffmpeg string, arguments ...string) Opener {
	return func(path string) (Clip, error) {
		decoder, err := batch.Decode(ffmpeg, slices.Concat(arguments,
			[]string{"-i", output.FileURL(path), "-pix_fmt", "yuva444p", "-strict", "-1", "-f", "yuv4mpegpipe"}))
		if err != nil {
			return nil, err
		}
		return readY4M(decoder)
	}
}

// maxSide keeps a damaged header from asking for all memory.
const maxSide = 1 << 14

func readY4M(source io.ReadCloser) (Clip, error) {
	c := &rawClip{source: bufio.NewReader(source), Closer: source, planar: true}
	header, err := c.source.ReadSlice('\n')
	var frames, seconds float64
	for field := range strings.FieldsSeq(string(header)) {
		// Each field fits at most one of these.
		_, _ = fmt.Sscanf(field, "W%d", &c.size.X)
		_, _ = fmt.Sscanf(field, "H%d", &c.size.Y)
		_, _ = fmt.Sscanf(field, "F%g:%g", &frames, &seconds)
		c.channels += map[string]int{"C444": 3, "C444alpha": 4}[field]
	}
	if err == nil && (c.channels < 3 || c.channels > 4 || frames <= 0 || !c.size.In(image.Rect(1, 1, maxSide+1, maxSide+1))) {
		err = errors.New("it is not 4:4:4 YUV4MPEG2")
	}
	if err != nil {
		_ = source.Close()
		return nil, err
	}
	c.seconds = seconds / frames
	return c, nil
}

// A rawClip reads frames of uncompressed channels: pixel by pixel, or if planar
// as YUV4MPEG2 has them.
type rawClip struct {
	source *bufio.Reader
	io.Closer
	size     image.Point
	channels int
	planar   bool
	seconds  float64

	data    []byte
	picture *image.NRGBA
}

func (c *rawClip) Plays() int { return 1 }

func (c *rawClip) Next() (*image.RGBA, float64, error) {
	pixels := c.size.X * c.size.Y
	pixelStep, channelStep := c.channels, 1
	if c.planar {
		if _, err := c.source.ReadSlice('\n'); err != nil {
			return nil, 0, err
		}
		pixelStep, channelStep = 1, pixels
	}
	if c.data == nil {
		c.data, c.picture = make([]byte, pixels*c.channels), image.NewNRGBA(image.Rectangle{Max: c.size})
	}
	if _, err := io.ReadFull(c.source, c.data); err != nil {
		return nil, 0, err
	}
	for i := range pixels {
		c.picture.Pix[4*i+3] = 255
		for channel := range c.channels {
			c.picture.Pix[4*i+channel] = c.data[i*pixelStep+channel*channelStep]
		}
	}
	return premultiplied(c.picture), c.seconds, nil
}

// premultiplied returns a picture that may share the straight one's memory.
func premultiplied(straight *image.NRGBA) *image.RGBA {
	picture := &image.RGBA{Pix: straight.Pix, Stride: straight.Stride, Rect: straight.Rect}
	if straight.Opaque() {
		return picture
	}
	picture.Pix = bytes.Clone(picture.Pix)
	kernel.PremultiplyRow(kernel.Pixels(picture.Pix))
	return picture
}
