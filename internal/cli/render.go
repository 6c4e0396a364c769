package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tumble/internal/config"
	"tumble/internal/export"
	"tumble/internal/output"
)

const renderHelp = `Render a scene file (- for standard input), or one to six pictures with no scene at all.

The name given to -o chooses the format. With several, each frame is drawn once.

  frames/                      PNG frames: frames/frame_0000.png, ...
  f_%04d.png, f_####.png       PNG frames with your own names
  still.png                    one frame: the one --frames picks, or the scene's poster
  a.gif, a.apng, a.webp        an animation
  a.mp4, a.webm, a.mov         video, through ffmpeg
  a.png --format sheet         a sprite sheet, with a.json beside it
  - --format rgb               standard output; also rgba, bgra, y4m, gif, ...

Exit codes: 0 done, 1 failed while running, 2 a mistake in the flags, scene or pictures,
3 --check found a difference, 4 --max-size cannot be met, 130 interrupted, 141 closed pipe.`

const renderExamples = `  tumble render cat.jpg -o cat.gif
  tumble render cat.jpg --for slack -o cat.gif
  tumble render front.png spine.png --look box -o box.png
  tumble render textures/*.png --each --look block -o 'wiki/{name}.png'
  tumble render scene.yaml -o scene.gif -o frames/ --size 640x360 --fps 30
  tumble render scene.yaml -o frames/ --check --diff differences/
  tumble render scene.yaml --format y4m -o - | ffplay -`

func newRenderCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "render INPUT... -o OUT",
		Short:   "Render a scene, or pictures, to frames, an animation or video",
		Long:    renderHelp,
		Example: renderExamples,
		Args:    needsInput,
	}
	flags := addRenderFlags(command)
	command.RunE = func(command *cobra.Command, inputs []string) error { return render(command, flags, inputs) }
	return command
}

func render(command *cobra.Command, flags *renderFlags, inputs []string) error {
	ctx, progress := command.Context(), new(export.Progress)
	mistakes := flags.resolve()
	batch := output.NewBatch(command.OutOrStdout(), flags.job.Shard.Name())
	hideBar := func() {}
	if !flags.quiet {
		hideBar = showProgress(command.ErrOrStderr(), progress)
	}
	var outcomes []export.Outcome
	err := untilInterrupted(ctx, func() (err error) {
		if mistakes != nil {
			return mistakes
		}
		if err := flags.findFFmpeg(); err != nil {
			return err
		}
		run := flags.renderOne
		if flags.each {
			run = flags.renderEach
		}
		outcomes, err = run(ctx, batch, flags.scene.request(command, inputs), progress)
		return err
	})
	hideBar()
	batch.Close()
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return newSummary([]export.Outcome{{Err: err}}, nil).print(command, flags)
	}
	return newSummary(outcomes, flags.idleFlags()).print(command, flags)
}

func (f *renderFlags) renderOne(ctx context.Context, batch *output.Batch, request config.Request, progress *export.Progress) ([]export.Outcome, error) {
	loaded, err := f.load(ctx, request)
	if err != nil {
		return nil, err
	}
	report, err := export.Run(ctx, batch, loaded, f.job, progress)
	return []export.Outcome{{Report: report}}, err
}

func (f *renderFlags) renderEach(ctx context.Context, batch *output.Batch, request config.Request, progress *export.Progress) ([]export.Outcome, error) {
	var scene, pictures []string
	if pictures = request.Inputs; config.IsScene(pictures[0]) {
		scene, pictures = pictures[:1], pictures[1:]
	}
	if len(pictures) == 0 {
		return nil, export.Mistakef("--each needs pictures, as in textures/*.png, and %s is not one; a scene may come before them", scene[0])
	}
	stdin, err := rereadable(request)
	if err != nil {
		return nil, err
	}
	load := func(picture string) (*config.Loaded, error) {
		one := request
		if one.Inputs = []string{picture}; scene != nil {
			one.Inputs, one.Input, one.Stdin = scene, picture, stdin()
		}
		return f.load(ctx, one)
	}
	return export.Each(ctx, batch, pictures, load, f.job, progress)
}

// load loads a scene, and holds it to the size that the destination takes.
func (f *renderFlags) load(ctx context.Context, request config.Request) (*config.Loaded, error) {
	loaded, err := config.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	return loaded, f.destination.CheckCanvas(loaded.Scene.Backdrop.Width, loaded.Scene.Backdrop.Height)
}
