// Package export runs one export: it chooses the frames, runs the workers that
// draw and encode them, and delivers the result or compares it with what is there.
package export

import (
	"context"

	"tumble/internal/check"
	"tumble/internal/config"
	"tumble/internal/output"
)

// A Job says what to make of a scene.
type Job struct {
	Outputs  []Output
	Frames   Frames
	Shard    Shard
	Encoding Encoding
	// Resume keeps the frames of a sequence that were written from the same source.
	Resume bool
	// Check, if set, compares with the outputs instead of writing them.
	Check *check.Options
	// Manifest, if set, is the path of a description of every frame.
	Manifest string
	// SummaryOnStdout says that standard output is taken.
	SummaryOnStdout bool
	// Workers is at least 1.
	Workers int
}

// A Report is what the user should learn of a job.
type Report struct {
	Results []Result
	// Notes say where a result differs from what may have been expected.
	Notes []string
}

// A Result describes one output.
type Result struct {
	Path   string `json:"path"`
	Format Format `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Frames int    `json:"frames"`
	// Seconds is the length of one play, and 0 for a still.
	Seconds float64 `json:"seconds"`
	Bytes   int64   `json:"bytes"`
	// Kept counts the frames that a resumed run did not write again.
	Kept int `json:"kept"`
	// Differences is what a check found.
	Differences []check.Difference `json:"differences,omitempty"`
}

// Run carries out a job. If it fails, the caller's closing of the batch removes
// what was begun.
func Run(ctx context.Context, batch *output.Batch, loaded *config.Loaded, job Job, progress *Progress) (Report, error) {
	var claims output.Claims
	if job.SummaryOnStdout {
		_ = claims.File(output.Stdout, "--json") // The first claim cannot collide.
	}
	if err := job.claim(&claims, ""); err != nil {
		return Report{}, err
	}
	p, err := newPlan(loaded, job, &claims)
	if err != nil {
		return Report{}, err
	}
	return p.carryOut(ctx, &studio{batch: batch, workers: job.Workers, progress: progress})
}

// claim records the paths that the job writes. The purpose ends their descriptions.
func (j *Job) claim(claims *output.Claims, purpose string) (err error) {
	file := func(path, owner string) {
		if err == nil && path != "" {
			err = claims.File(path, owner+purpose)
		}
	}
	for _, o := range j.Outputs {
		if o.Pattern == nil {
			file(o.Path, "-o "+o.Path)
			file(o.sheetData(), "the JSON of the sheet "+o.Path)
		} else if err == nil {
			err = claims.Sequence(o.Pattern, "-o "+o.Path+purpose)
		}
	}
	file(j.Manifest, "--manifest "+j.Manifest)
	if err != nil {
		return Mistake{err}
	}
	return nil
}

func (p *plan) carryOut(ctx context.Context, s *studio) (Report, error) {
	parts := make([]*part, 0, len(p.orders))
	defer func() {
		for _, part := range parts {
			part.release()
		}
	}()
	// Every output is opened before any is drawn, so that a bad path costs no time.
	for _, order := range p.orders {
		part := &part{order: order, plan: p}
		parts = append(parts, part)
		if err := part.open(s.batch); err != nil {
			return Report{}, err
		}
	}
	var recordings []recording
	for _, part := range parts {
		if err := part.start(ctx, s); err != nil {
			return Report{}, err
		}
		if part.recording != nil {
			recordings = append(recordings, *part.recording)
		}
	}
	if err := s.complete(ctx, recordings...); err != nil {
		return Report{}, err
	}

	conclude := p.commit
	if p.job.Check != nil {
		conclude = p.compare
	}
	if err := conclude(ctx, s.batch, parts); err != nil {
		return Report{}, err
	}
	report := Report{Notes: p.notes}
	for _, part := range parts {
		report.Results = append(report.Results, part.result())
	}
	return report, nil
}
