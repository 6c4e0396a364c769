package export

import (
	"context"
	"errors"
	"io"

	"tumble/internal/encode"
	"tumble/internal/encode/gif"
	"tumble/internal/encode/png"
	"tumble/internal/encode/raw"
	"tumble/internal/encode/sheet"
	"tumble/internal/encode/webp"
	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/palette"
)

// Encoding holds the choices that formats offer. The zero value is the defaults.
type Encoding struct {
	GIF      gif.Options
	Compress png.Level
	// Quality, from 1 to 100, makes WebP lossy and sets the quality of video.
	Quality int
	// FFmpeg is the path of that program, or "" if there is none.
	FFmpeg string
}

// A target is all that decides an output's bytes.
type target struct {
	format Format
	reel   reel
	Encoding
	// reduceTo, if set, is how many colours an APNG is reduced to.
	reduceTo int
	// surveys, if set, spares looking at the reel's colours again.
	surveys []*palette.Survey
}

var rawLayouts = map[Format]raw.Layout{RGB: raw.RGB, RGBA: raw.RGBA, BGRA: raw.BGRA, Y4M: raw.Y4M}

// NeedsFFmpeg reports whether a format goes through ffmpeg with these choices.
func (e Encoding) NeedsFFmpeg(format Format) bool {
	return format.isVideo() || format == WebP && e.Quality > 0
}

// checkLimits tells, without drawing, whether the format can hold the reel.
func (t target) checkLimits() (err error) {
	switch clip := t.reel.clip(); t.format {
	case GIF:
		err = gif.Check(clip)
	case APNG:
		_, err = png.NewAnimation(clip, png.Fast, nil)
	case WebP:
		_, err = webp.New(clip)
	case Sheet:
		_, err = sheet.New(clip, png.Fast)
	}
	return err
}

// newStream returns the stream of a format that we encode frame by frame. Those
// that need to know the colours first look at some frames now.
func (s *studio) newStream(ctx context.Context, t target) (encode.Stream, error) {
	switch clip := t.reel.clip(); t.format {
	case PNG:
		return stills{s, t.Compress}, nil
	case GIF:
		return s.newGIF(ctx, t)
	case APNG:
		return s.newAPNG(ctx, t)
	case WebP:
		return webp.New(clip)
	default:
		return raw.New(clip, rawLayouts[t.format]), nil
	}
}

// survey looks at the colours of the frames at some positions of a reel.
func (s *studio) survey(ctx context.Context, r reel, positions []int, look func(*frame.Frame) *palette.Survey) ([]*palette.Survey, error) {
	surveys := make([]*palette.Survey, len(positions))
	return surveys, s.draw(ctx, r.only(positions), visiting(func(position int, f *frame.Frame) error {
		surveys[position] = look(f)
		return nil
	}))
}

// colorsOf returns the surveys that a target's palette is chosen from, or nil if it has none.
func (s *studio) colorsOf(ctx context.Context, t target) ([]*palette.Survey, error) {
	const samplesPerFrame = 1024
	switch clip := t.reel.clip(); {
	case t.surveys != nil:
		return t.surveys, nil
	case t.format == GIF:
		look := func(f *frame.Frame) *palette.Survey { return gif.NewSurvey(clip, f, t.GIF) }
		return s.survey(ctx, t.reel, gif.SampleFrames(clip.Timing, t.GIF), look)
	case t.reduceTo > 0:
		look := func(f *frame.Frame) *palette.Survey {
			return palette.NewSurvey(f, palette.Alpha{Keep: true}, samplesPerFrame)
		}
		return s.survey(ctx, t.reel, gif.SampleFrames(clip.Timing, gif.Options{Lossy: 1}), look)
	}
	return nil, nil
}

func (s *studio) newGIF(ctx context.Context, t target) (encode.Stream, error) {
	surveys, err := s.colorsOf(ctx, t)
	if err != nil {
		return nil, err
	}
	stream, err := gif.New(t.reel.clip(), surveys, t.GIF)
	if err == nil && t.reel.heldUntil > 0 {
		stream.Hold(t.reel.scene.Timing.Rate, t.reel.shownFrom)
	}
	return stream, err
}

func (s *studio) newReducedAPNG(ctx context.Context, t target) (encode.Stream, error) {
	options := palette.Options{Colors: t.reduceTo, Alpha: palette.Alpha{Keep: true}, Dither: palette.DitherNone}
	surveys, err := s.colorsOf(ctx, t)
	if err != nil {
		return nil, err
	}
	chosen := palette.New(t.reel.scene.Backdrop, surveys, options)
	indexed := &png.Palette{NewIndexer: func() png.Indexer { return chosen.NewMapper().Map }}
	for _, color := range chosen.Colors {
		indexed.Colors = append(indexed.Colors, kernel.Straight(color))
	}
	return png.NewAnimation(t.reel.clip(), t.Compress, indexed)
}

func (s *studio) newAPNG(ctx context.Context, t target) (encode.Stream, error) {
	if t.reduceTo > 0 {
		return s.newReducedAPNG(ctx, t)
	}
	if t.Compress != png.Best {
		return png.NewAnimation(t.reel.clip(), t.Compress, nil)
	}
	census, tooMany := new(png.Census), errors.New("too many colours")
	err := s.draw(ctx, t.reel, visiting(func(_ int, f *frame.Frame) error {
		if !census.Add(f) {
			return tooMany
		}
		return nil
	}))
	if err != nil && !errors.Is(err, tooMany) {
		return nil, err
	}
	return png.NewAnimation(t.reel.clip(), t.Compress, census.Palette())
}

// stills is the stream whose every frame is a whole PNG file.
type stills struct {
	studio *studio
	level  png.Level
}

func (stills) Header() []byte               { return nil }
func (stills) Trailer() []byte              { return nil }
func (stills) Differential() bool           { return false }
func (s stills) NewEncoder() encode.Encoder { return s.studio.stillEncoder(s.level) }

type stillEncoder struct {
	encoder *png.Encoder
	level   png.Level
}

func (e stillEncoder) Encode(_ int, _, f *frame.Frame) ([]byte, error) {
	return e.encoder.Encode(f), nil
}

// A destination takes the bytes of one output.
type destination interface {
	io.Writer
	// Patch overwrites the first bytes.
	Patch(header []byte) error
	Size() int64
}

// A recording is an output in the making.
type recording struct {
	reel reel
	sink sink
	// finish, if set, completes the output once the sink has had every frame.
	finish func() error
	// release, if set, frees what the recording holds, finished or not.
	release func()
}

// record starts encoding a target. Nothing of the reel itself is drawn yet.
func (s *studio) record(ctx context.Context, t target, to destination) (recording, error) {
	switch {
	case t.NeedsFFmpeg(t.format):
		return s.recordWithFFmpeg(t, to)
	case t.format == Sheet:
		return recordSheet(t, to)
	}
	stream, err := s.newStream(ctx, t)
	if err == nil {
		_, err = to.Write(stream.Header())
	}
	if err != nil {
		return recording{}, err
	}
	finish := func() error {
		_, err := to.Write(stream.Trailer())
		if sized, ok := stream.(encode.Sized); ok && err == nil {
			var header []byte
			if header, err = sized.FinalHeader(to.Size()); err == nil {
				err = to.Patch(header)
			}
		}
		return err
	}
	return recording{reel: t.reel, sink: streamSink(stream, to), finish: finish}, nil
}

func streamSink(stream encode.Stream, to io.Writer) sink {
	write := func(data []byte) error {
		_, err := to.Write(data)
		return err
	}
	return sink{newEncoder: stream.NewEncoder, differential: stream.Differential(), write: write}
}

func recordSheet(t target, to destination) (recording, error) {
	page, err := sheet.New(t.reel.clip(), t.Compress)
	write := func(cell []byte) error {
		_, err := to.Write(page.Append(cell))
		return err
	}
	return recording{reel: t.reel, sink: sink{newEncoder: raw.New(t.reel.clip(), raw.RGBA).NewEncoder, write: write}}, err
}

// complete draws what the recordings need, each frame once, and finishes them.
func (s *studio) complete(ctx context.Context, recordings ...recording) error {
	drawn := make([]bool, len(recordings))
	for i, first := range recordings {
		var sinks []sink
		for j := i; j < len(recordings); j++ {
			if !drawn[j] && recordings[j].reel.equal(first.reel) {
				sinks, drawn[j] = append(sinks, recordings[j].sink), true
			}
		}
		if len(sinks) > 0 {
			if err := s.draw(ctx, first.reel, sinks...); err != nil {
				return err
			}
		}
		if first.finish != nil {
			if err := first.finish(); err != nil {
				return err
			}
		}
	}
	return nil
}

// encodeTo writes the whole file of a target.
func (s *studio) encodeTo(ctx context.Context, t target, to destination) error {
	r, err := s.record(ctx, t, to)
	if err != nil {
		return err
	}
	if r.release != nil {
		defer r.release()
	}
	return s.complete(ctx, r)
}
