package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tumble/internal/check"
	"tumble/internal/export"
	"tumble/internal/output"
	"tumble/internal/palette"
)

const maxJobs = 1 << 16

// renderFlags holds the flags of render.
type renderFlags struct {
	checkedFlags
	scene *sceneFlags
	job   export.Job

	outputs            []string
	format             export.Format
	destination        export.Destination
	maxSize            int64
	ffmpeg             string
	each, check, quiet bool
	checkOptions       check.Options
}

func addRenderFlags(command *cobra.Command) *renderFlags {
	f := &renderFlags{checkedFlags: checkedFlags{command: command}}
	flags, c, job := command.Flags(), &f.checkedFlags, &f.job
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write to `OUT`; its name chooses the format (repeatable)")
	checked(c, &f.format, "format", "`NAME` of the format: "+strings.Join(export.FormatNames(), ", "), export.ParseFormat, export.FormatNames()...)
	checked(c, &f.destination, "for", "use the size, format and limits of a `SITE`: "+strings.Join(export.DestinationNames(), ", "),
		export.ParseDestination, export.DestinationNames()...)
	checked(c, &f.maxSize, "max-size", "never exceed `BYTES`, as in 128000, 128KB or 256KiB", parseBytes)
	flags.BoolVar(&f.each, "each", false, "one output per picture; "+export.NameField+" in OUT stands for its name")

	f.scene = addSceneFlags(command)
	checked(c, &job.Frames, "frames", "only this `LIST` of frames, counted from 0, as in 0-9,20,30-", export.ParseFrames)
	f.scene.addDebug(command)

	encoding := &job.Encoding
	checked(c, &encoding.GIF.Colors, "colors", "GIF: at most `N` colours, 2 to 256", wholeNumber(2, 256))
	checked(c, &encoding.GIF.Dither, "dither", "GIF: `MODE` is auto (only where gradients would band), none or ordered",
		palette.ParseDither, "auto", "none", "ordered")
	checked(c, &encoding.GIF.Matte, "matte", "GIF: blend the edges of a transparent one with this `COLOUR`", parseMatte)
	checked(c, &encoding.Compress, "compress", "PNG, APNG: `LEVEL` is fast (default) or best", parseCompress, "fast", "best")
	checked(c, &encoding.Quality, "quality", "WebP: lossy at quality `N`, 1 to 100; MP4, WebM: their quality (default 80)", wholeNumber(1, 100))
	flags.StringVar(&f.ffmpeg, "ffmpeg", "", "`PATH` of ffmpeg, for video and lossy WebP (default: the one on PATH)")

	checked(c, &job.Workers, "jobs", "use `N` workers (default: one per core); never changes a byte", wholeNumber(1, maxJobs))
	checked(c, &job.Shard, "shard", "write share `K/N` of a sequence or of an --each batch", export.ParseShard)
	flags.BoolVar(&job.Resume, "resume", false, "keep frames already written from the same scene, pictures and version")
	flags.BoolVar(&f.check, "check", false, "write nothing to OUT; compare it with a fresh render, and exit 3 if they differ")
	checked(c, &f.checkOptions.Tolerance, "tolerance", "with --check: allow channels to be off by `N` of 255 levels", wholeNumber(0, 255))
	flags.StringVar(&f.checkOptions.Diff, "diff", "", "with --check: write pictures that show the differences to `DIR`")
	flags.StringVar(&job.Manifest, "manifest", "", "describe each frame in a JSON `FILE`: hash, time, pose, bounds, corners")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "no progress or summary")
	flags.BoolVar(&job.SummaryOnStdout, "json", false, "print the summary as JSON on standard output")
	return f
}

// resolve completes the job from the flags, and returns all their mistakes as one.
func (f *renderFlags) resolve() error {
	f.job.Workers = cmp.Or(f.job.Workers, runtime.GOMAXPROCS(0))
	if side := f.destination.Side; side > 0 && f.scene.values.Size == "" {
		f.scene.values.Size = fmt.Sprintf("%dx%d", side, side)
	}
	if !f.command.Flags().Changed("format") || f.format != "" {
		f.resolveOutputs()
	}
	f.resolveCheck()
	if len(f.mistakes) == 0 {
		return nil
	}
	return export.Mistakef("%s", strings.ReplaceAll(errors.Join(f.mistakes...).Error(), "\n", "\ntumble: "))
}

func (f *renderFlags) resolveOutputs() {
	if len(f.outputs) == 0 {
		f.mistakef("say where to write, as in -o out.gif, or -o frames/ for PNG frames")
	}
	var err error
	if f.job.Outputs, err = export.ParseOutputs(f.outputs, cmp.Or(f.format, f.destination.Format)); err != nil {
		f.mistakes = append(f.mistakes, err)
	}
	if len(f.job.Outputs) > 0 {
		f.resolveLimits()
	}
	for _, o := range f.job.Outputs {
		switch {
		case f.check && o.Path == output.Stdout:
			f.mistakef("--check compares files, and -o - is standard output")
		case f.each && !strings.Contains(o.Path, export.NameField):
			f.mistakef("--each needs %s in -o %s, as in -o 'out/%[1]s.gif'", export.NameField, o.Path)
		case !f.each && strings.Contains(o.Path, export.NameField):
			f.mistakef("%s in -o %s needs --each", export.NameField, o.Path)
		}
	}
	if f.each && f.job.Manifest != "" && !strings.Contains(f.job.Manifest, export.NameField) {
		f.mistakef("--each needs %s in --manifest, as in --manifest 'out/%[1]s.json'", export.NameField)
	}
}

// resolveLimits gives the destination's limits to the outputs in its format, and
// the budget to those that can meet one. Other outputs may come along.
func (f *renderFlags) resolveLimits() {
	d, suited, budgeted := f.destination, false, false
	for i := range f.job.Outputs {
		o := &f.job.Outputs[i]
		if o.Suits(d.Format) {
			o.Limits, suited = d.Limits, true
		}
		if f.maxSize > 0 && o.TakesBudget() {
			o.Limits.Bytes, budgeted = min(f.maxSize, cmp.Or(o.Limits.Bytes, f.maxSize)), true
		}
	}
	if d.Name != "" && !suited {
		f.mistakef("--for %s takes only %s files, which -o %s is not; end its name in .%s", d.Name, strings.ToUpper(string(d.Format)), f.outputs[0], d.Format)
	}
	if f.maxSize > 0 && !budgeted {
		f.mistakef("--max-size is for one compressed file, such as a GIF, which -o %s is not", f.outputs[0])
	}
}

func (f *renderFlags) resolveCheck() {
	if f.check {
		f.job.Check = &f.checkOptions
		return
	}
	for _, name := range []string{"tolerance", "diff"} {
		if f.command.Flags().Changed(name) {
			f.mistakef("--%s needs --check", name)
		}
	}
}

// findFFmpeg fails if an output cannot do without it, or could use one that the user has misnamed.
func (f *renderFlags) findFFmpeg() error {
	for _, o := range f.job.Outputs {
		needed := f.job.Encoding.NeedsFFmpeg(o.Format)
		if !needed && (o.Format != export.WebP || o.Limits.Bytes == 0) {
			continue
		}
		var err error
		if f.job.Encoding.FFmpeg, err = output.FindFFmpeg(f.ffmpeg); err != nil && (needed || f.ffmpeg != "") {
			return fmt.Errorf("-o %s needs ffmpeg, but %w", o.Path, err)
		}
	}
	return nil
}

// idleFlags returns a note for each flag that was given and has no output to act on.
func (f *renderFlags) idleFlags() (notes []string) {
	writes := func(formats ...export.Format) bool {
		return slices.ContainsFunc(f.job.Outputs, func(o export.Output) bool { return slices.Contains(formats, o.Format) })
	}
	for _, flag := range []struct {
		name, scope string
		used        bool
	}{
		{"colors", "GIF", writes(export.GIF)},
		{"dither", "GIF", writes(export.GIF)},
		{"matte", "GIF", writes(export.GIF)},
		{"compress", "PNG, APNG and sprite sheets", writes(export.PNG, export.APNG, export.Sheet)},
		{"quality", "WebP and video", writes(export.WebP, export.MP4, export.WebM, export.MOV)},
		{"resume", "PNG sequences", slices.ContainsFunc(f.job.Outputs, func(o export.Output) bool { return o.Pattern != nil })},
	} {
		if !flag.used && f.command.Flags().Changed(flag.name) {
			notes = append(notes, fmt.Sprintf("--%s has no effect here: it is for %s", flag.name, flag.scope))
		}
	}
	return notes
}
