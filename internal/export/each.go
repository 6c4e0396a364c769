package export

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tumble/internal/config"
	"tumble/internal/output"
)

// NameField stands, in the paths of a batch, for a picture's name without its extension.
const NameField = "{name}"

// A Loader makes the scene for one picture of a batch. It is called concurrently.
type Loader func(picture string) (*config.Loaded, error)

// An Outcome is what became of one picture of a batch.
type Outcome struct {
	Report
	Picture string
	Err     error
}

// A series is a job that is being carried out for each of several pictures.
type series struct {
	job      Job
	load     Loader
	claims   output.Claims
	outcomes []Outcome
	progress *Progress
}

// Each carries out a job once for each picture, or for each in the job's shard.
// One that fails does not stop the others. The error is for the batch as a whole.
func Each(ctx context.Context, batch *output.Batch, pictures []string, load Loader, job Job, progress *Progress) ([]Outcome, error) {
	s := &series{job: job, load: load, progress: progress}
	s.job.Shard = Shard{}
	// Every shard looks at all names, since a collision may span two of them.
	if err := s.claim(pictures); err != nil {
		return nil, err
	}
	start, end := job.Shard.bounds(len(pictures))
	for _, picture := range pictures[start:end] {
		s.outcomes = append(s.outcomes, Outcome{Picture: picture})
	}
	progress.Total.Add(int64(len(s.outcomes)))

	// Nothing starts until one picture has a plan: that shows the scene and the
	// flags to be sound, and that no output is one of the scene's own files.
	for first := range s.outcomes {
		if p := s.plan(first); p != nil {
			s.run(ctx, batch, first, p)
			break
		}
	}
	return s.outcomes, ctx.Err()
}

func (s *series) claim(pictures []string) error {
	for _, picture := range pictures {
		// As a folder's name these would lead out of the place that the user chose.
		if name := nameOf(picture); strings.Trim(name, ".") == "" {
			return Mistakef("%s has no name to put for %s; rename it", picture, NameField)
		}
		job := s.jobFor(picture)
		if err := job.claim(&s.claims, " (for "+picture+")"); err != nil {
			return err
		}
	}
	for _, picture := range pictures {
		if err := s.claims.Spare(picture); err != nil {
			return Mistake{err}
		}
	}
	return nil
}

// plan returns the plan for a picture, or nil after recording why there is none.
func (s *series) plan(i int) (p *plan) {
	outcome := &s.outcomes[i]
	loaded, err := s.load(outcome.Picture)
	if err == nil {
		p, err = newPlan(loaded, s.jobFor(outcome.Picture), &s.claims)
	}
	if outcome.Err = err; err != nil {
		s.progress.Done.Add(1)
	}
	return p
}

// run works through the pictures from first on, whose plan is at hand. A worker
// takes a whole picture, which keeps loading parallel too; only when there are
// fewer pictures than workers do several share one.
func (s *series) run(ctx context.Context, batch *output.Batch, first int, firstPlan *plan) {
	cores, cost := runtime.GOMAXPROCS(0), frameCost(firstPlan.loaded.Scene, len(s.job.Outputs))
	// A picture's own size is not known yet, so workers beyond the cores get none.
	workers := affordable(min(s.job.Workers, cores), cores, cost)
	lanes := min(workers, len(s.outcomes)-first)

	var taken atomic.Int64
	var group sync.WaitGroup
	for range lanes {
		group.Go(func() {
			studio := &studio{batch: batch, workers: ceilDivide(workers, lanes), progress: new(Progress)}
			for ctx.Err() == nil {
				i, p := first+int(taken.Add(1))-1, firstPlan
				if i >= len(s.outcomes) {
					return
				}
				if i != first {
					p = s.plan(i)
				}
				if p != nil {
					s.outcomes[i].Report, s.outcomes[i].Err = p.carryOut(ctx, studio)
					s.progress.Done.Add(1)
				}
			}
		})
	}
	group.Wait()
}

// jobFor fills in a picture's name. The paths were read before, so that a name
// with %d or # in it stays a name.
func (s *series) jobFor(picture string) Job {
	name := nameOf(picture)
	fill := func(text string) string { return strings.ReplaceAll(text, NameField, name) }
	fillPath := func(path string) string {
		if path = fill(path); path == output.Stdout {
			return "./" + path
		}
		return path
	}
	job := s.job
	job.Outputs, job.Manifest = slices.Clone(job.Outputs), fillPath(job.Manifest)
	for i := range job.Outputs {
		o := &job.Outputs[i]
		if o.Path = fillPath(o.Path); o.Pattern != nil {
			o.Pattern = &output.Pattern{Folder: fill(o.Pattern.Folder), Prefix: fill(o.Pattern.Prefix), Suffix: fill(o.Pattern.Suffix), Digits: o.Pattern.Digits}
		}
	}
	return job
}

func nameOf(picture string) string {
	return strings.TrimSuffix(filepath.Base(picture), filepath.Ext(picture))
}
