package picture

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"syscall"

	"tumble/internal/bitmap"
	"tumble/internal/kernel"
)

const (
	stripSuffix    = ".mcmeta"
	maxStripBytes  = 2e6
	ticksPerSecond = 20
)

// A strip is a picture whose tiles play in turn, as a Minecraft .mcmeta file describes.
type strip struct {
	tile   image.Point
	steps  []stripStep
	blends bool // Each step fades into the next, tick by tick.
}

type stripStep struct {
	corner image.Point
	ticks  int
}

type stripFile struct {
	Animation *stripAnimation `json:"animation"`
}

type stripAnimation struct {
	Frametime   *float64     `json:"frametime"`
	Width       int          `json:"width"`
	Height      int          `json:"height"`
	Interpolate bool         `json:"interpolate"`
	Frames      []stripFrame `json:"frames"`
}

type stripFrame struct {
	Index int      `json:"index"`
	Time  *float64 `json:"time"`
}

// UnmarshalJSON also accepts a bare index.
func (f *stripFrame) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &f.Index)
	}
	type fields stripFrame // Without this method.
	return json.Unmarshal(data, (*fields)(f))
}

// readStrip makes the picture a strip if the file at path says that it is one.
func (f *File) readStrip(path string) error {
	data, err := readFile(path, maxStripBytes)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENAMETOOLONG) {
		return nil
	}
	if err != nil {
		return err
	}
	f.Paths, f.contents = append(f.Paths, path), append(f.contents, data)
	if f.strip, err = parseStrip(data, image.Pt(f.Width, f.Height)); f.strip != nil {
		f.Width, f.Height = f.strip.tile.X, f.strip.tile.Y
	}
	return err
}

// parseStrip returns nil for a file that describes no animation.
func parseStrip(data []byte, size image.Point) (*strip, error) {
	var file stripFile
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s cannot be this %s", cmp.Or(wrongType.Field, "the file"), wrongType.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("this is not valid JSON: %w", err)
	}
	if file.Animation == nil {
		return nil, nil
	}
	return file.Animation.strip(size)
}

func (a *stripAnimation) strip(size image.Point) (*strip, error) {
	s := &strip{tile: image.Pt(cmp.Or(a.Width, size.X), cmp.Or(a.Height, size.Y)), blends: a.Interpolate}
	if a.Width == 0 && a.Height == 0 {
		s.tile = image.Pt(min(size.X, size.Y), min(size.X, size.Y))
	}
	if s.tile.X < 1 || s.tile.Y < 1 || size.X%s.tile.X != 0 || size.Y%s.tile.Y != 0 {
		return nil, fmt.Errorf("the %dx%d picture does not divide into tiles of %dx%d; set animation.width and animation.height",
			size.X, size.Y, s.tile.X, s.tile.Y)
	}
	columns := size.X / s.tile.X
	tiles := columns * (size.Y / s.tile.Y)
	if len(a.Frames) == 0 {
		for i := range min(tiles, maxFrames+1) {
			a.Frames = append(a.Frames, stripFrame{Index: i})
		}
	}
	frames := 0
	for _, frame := range a.Frames {
		if frame.Index < 0 || frame.Index >= tiles {
			return nil, fmt.Errorf("there is no tile %d; the picture has tiles 0 to %d", frame.Index, tiles-1)
		}
		const maxTicks = 1 << 31
		ticks := *cmp.Or(frame.Time, a.Frametime, new(1.0))
		if ticks < 1 || ticks > maxTicks {
			return nil, fmt.Errorf("a frame cannot last %g ticks; give 1 or more, at %d a second", ticks, ticksPerSecond)
		}
		step := stripStep{image.Pt(frame.Index%columns*s.tile.X, frame.Index/columns*s.tile.Y), int(ticks)}
		s.steps = append(s.steps, step)
		frames += s.framesIn(step)
	}
	return s, checkLimits(s.tile, frames)
}

func (s *strip) framesIn(step stripStep) int {
	if s.blends {
		return step.ticks
	}
	return 1
}

func (s *strip) delays() []float64 {
	var delays []float64
	for _, step := range s.steps {
		for range s.framesIn(step) {
			delays = append(delays, float64(step.ticks/s.framesIn(step))/ticksPerSecond)
		}
	}
	return delays
}

// play returns the frames, calling cut once for each tile that they use.
func (s *strip) play(cut func(corner image.Point) *image.RGBA) []*image.RGBA {
	tiles := map[image.Point]*image.RGBA{}
	for _, step := range s.steps {
		if tiles[step.corner] == nil {
			tiles[step.corner] = cut(step.corner)
		}
	}
	var frames []*image.RGBA
	for i, step := range s.steps {
		tile, next := tiles[step.corner], tiles[s.steps[(i+1)%len(s.steps)].corner]
		frames = append(frames, tile)
		for tick := 1; tick < s.framesIn(step); tick++ {
			frames = append(frames, crossFade(tile, next, tick, step.ticks))
		}
	}
	return frames
}

func crossFade(from, to *image.RGBA, tick, ticks int) *image.RGBA {
	dst := image.NewRGBA(from.Rect)
	for y := range dst.Rect.Dy() {
		a, b := kernel.Bytes(bitmap.Row(from, y)), kernel.Bytes(bitmap.Row(to, y))
		for i := range a {
			dst.Pix[y*dst.Stride+i] = byte((int(a[i])*(ticks-tick) + int(b[i])*tick + ticks/2) / ticks)
		}
	}
	return dst
}
