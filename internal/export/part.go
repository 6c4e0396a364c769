package export

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"tumble/internal/check"
	"tumble/internal/encode"
	"tumble/internal/encode/png"
	"tumble/internal/encode/sheet"
	"tumble/internal/frame"
	"tumble/internal/output"
	"tumble/internal/version"
)

// A part is an order that is being carried out.
type part struct {
	order
	plan *plan

	// The bytes go to a file, to a sequence or, for a check, to the comparison of one.
	file       *output.File
	sequence   *output.Sequence
	comparison *check.Sequence
	// recording is nil if the bytes were found while meeting a budget.
	recording *recording

	kept atomic.Int64
	// sums holds the hash of each file of a sequence, if a manifest needs them.
	sums        [][sha256.Size]byte
	differences []check.Difference
}

func (p *part) open(batch *output.Batch) (err error) {
	job := &p.plan.job
	if p.Output.Pattern != nil && job.Manifest != "" {
		p.sums = make([][sha256.Size]byte, p.reel.frames.count())
	}
	switch {
	case job.Check != nil && p.Output.Pattern != nil:
		p.comparison = check.NewSequence(batch, p.Output.Pattern, *job.Check)
	case job.Check != nil:
		p.file, err = batch.CreateScratch()
	case p.Output.Pattern != nil:
		err = p.openSequence(batch)
	case p.format == WebP || p.format.isVideo():
		p.file, err = batch.CreateSeekable(p.Output.Path)
	default:
		p.file, err = batch.Create(p.Output.Path)
	}
	if err == nil && p.file != nil && job.Manifest != "" {
		p.file.Hash()
	}
	return err
}

func (p *part) openSequence(batch *output.Batch) (err error) {
	p.sequence, err = batch.CreateSequence(p.Output.Pattern, output.Share{
		Source: fmt.Sprintln(version.String(), p.plan.loaded.Fingerprint(), p.Compress),
		Total:  p.reel.scene.Timing.Frames,
		Picked: p.plan.job.Frames.given(),
		Holds:  p.reel.frames.holds,
	})
	return err
}

// start makes the part ready for its frames.
func (p *part) start(ctx context.Context, s *studio) error {
	if p.Output.Pattern != nil {
		p.recording = &recording{reel: p.reel, sink: p.sequenceSink(s)}
		return nil
	}
	askedRate := p.reel.scene.Timing.Rate
	if err := p.trim(ctx, s); err != nil {
		return err
	}
	if p.Output.Limits.Bytes > 0 {
		return p.fit(ctx, s, askedRate)
	}
	r, err := s.record(ctx, p.target, p.file)
	if err == nil {
		p.recording = &r
	}
	return err
}

// sequenceSink has each worker write the frames that it has encoded.
func (p *part) sequenceSink(s *studio) sink {
	result := sink{newEncoder: func() encode.Encoder {
		encoder := s.stillEncoder(p.Compress).encoder
		return visitor(func(position int, f *frame.Frame) error {
			number, data := p.reel.frames.at(position), encoder.Encode(f)
			p.hash(position, data)
			if p.comparison != nil {
				return p.comparison.Frame(number, data, f)
			}
			return p.sequence.Write(number, data)
		})
	}}
	if p.sequence != nil && p.plan.job.Resume {
		result.has = func(position int) bool {
			data := p.sequence.Resume(p.reel.frames.at(position))
			if data != nil {
				p.kept.Add(1)
				p.hash(position, data)
			}
			return data != nil
		}
	}
	return result
}

func (p *part) hash(position int, data []byte) {
	if p.sums != nil {
		p.sums[position] = sha256.Sum256(data)
	}
}

// sheetJSON returns the description that goes beside a sprite sheet.
func (p *part) sheetJSON() []byte {
	return p.layout().JSON(filepath.Base(p.Output.Path))
}

// layout returns a sheet that is only asked where its frames lie.
func (p *part) layout() *sheet.Sheet {
	page, _ := sheet.New(p.reel.clip(), png.Fast) // The plan has checked its limits.
	return page
}

func (p *part) release() {
	if p.recording != nil && p.recording.release != nil {
		p.recording.release()
	}
	if p.file != nil {
		p.file.Discard()
	}
	if p.sequence != nil {
		p.sequence.Discard()
	}
}

func (p *part) result() Result {
	timing := p.reel.timing()
	r := Result{Path: p.Output.String(), Format: p.format, Frames: timing.Frames, Kept: int(p.kept.Load()), Differences: p.differences}
	r.Width, r.Height = p.size()
	if p.format == Sheet {
		size := p.layout().Size()
		r.Width, r.Height = size.X, size.Y
	}
	if !p.isStill() {
		r.Seconds = timing.Seconds()
	}
	switch {
	case p.sequence != nil:
		r.Bytes = p.sequence.Size()
	case p.comparison != nil:
		r.Bytes = p.comparison.Size()
	default:
		r.Bytes = p.file.Size()
	}
	return r
}
