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

// survey looks at the colours of a sample of a reel's frames.
func (s *studio) survey(ctx context.Context, r reel, look func(*frame.Frame) *palette.Survey) ([]*palette.Survey, error) {
	sample := r.only(gif.SampleFrames(r.timing()))
	surveys := make([]*palette.Survey, sample.frames.count())
	return surveys, s.draw(ctx, sample, visiting(func(position int, f *frame.Frame) error {
		surveys[position] = look(f)
		return nil
	}))
}

func (s *studio) newGIF(ctx context.Context, t target) (encode.Stream, error) {
	clip := t.reel.clip()
	surveys, err := s.survey(ctx, t.reel, func(f *frame.Frame) *palette.Survey { return gif.NewSurvey(clip, f, t.GIF) })
	if err != nil {
		return nil, err
	}
	return gif.New(clip, surveys, t.GIF)
}

func (s *studio) newReducedAPNG(ctx context.Context, t target) (encode.Stream, error) {
	const samplesPerFrame = 2048
	options := palette.Options{Colors: t.reduceTo, Alpha: palette.Alpha{Keep: true}, Dither: palette.DitherNone}
	surveys, err := s.survey(ctx, t.reel, func(f *frame.Frame) *palette.Survey { return palette.NewSurvey(f, options.Alpha, samplesPerFrame) })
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
