package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tumble/internal/config"
)

func newValidateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "validate SCENE...",
		Short: "Report every mistake in scene files, without drawing",
		Long: `Check scenes (- for standard input) and the pictures and fonts that they use. Each mistake is
reported with its file, line and column. The exit code is 2 if there is any.`,
		Example: `  tumble validate scene.yaml
  tumble validate scenes/*.yaml
  tumble validate block.yaml --input textures/stone.png`,
		Args: needsInput,
	}
	flags := addSceneFlags(command)
	command.Flags().StringVar(&flags.values.Input, "input", "", "`PICTURE` that stands for {input}, in a scene made for render --each")
	quiet := command.Flags().BoolP("quiet", "q", false, "print only mistakes")
	command.RunE = func(command *cobra.Command, scenes []string) error {
		return untilInterrupted(command.Context(), func() (status error) {
			for _, path := range scenes {
				if err := validate(command, flags.request(command, []string{path}), *quiet); err != nil {
					printError(command.ErrOrStderr(), err)
					status = exitStatus(exitMistake)
				}
			}
			return status
		})
	}
	return command
}

func validate(command *cobra.Command, request config.Request, quiet bool) error {
	loaded, err := config.Load(command.Context(), request)
	if err != nil {
		return err
	}
	for _, warning := range loaded.Warnings {
		fmt.Fprintln(command.ErrOrStderr(), "tumble:", warning)
	}
	if s := loaded.Scene; !quiet {
		fmt.Fprintf(command.ErrOrStderr(), "%s: ok, %dx%d, %s, %.2f s\n",
			request.Inputs[0], s.Backdrop.Width, s.Backdrop.Height, count(s.Timing.Frames, "frame"), s.Timing.Seconds())
	}
	return nil
}
