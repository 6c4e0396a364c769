package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"tumble/internal/config"
)

// sceneFlags holds the flags of every command that loads a scene.
type sceneFlags struct{ values config.Request }

// addLookFlags adds only the flags that choose a scene for pictures.
func addLookFlags(command *cobra.Command) *sceneFlags {
	s, flags := new(sceneFlags), command.Flags()
	flags.SortFlags = false
	flags.StringVar(&s.values.Look, "look", "", "`NAME` of the built-in scene for pictures: "+strings.Join(config.Looks(), ", ")+" (default spin)")
	flags.StringVar(&s.values.Layout, "layout", "", "take the picture as an atlas with this `LAYOUT`: "+strings.Join(config.Layouts(), ", "))
	offer(command, "look", config.Looks()...)
	offer(command, "layout", config.Layouts()...)
	return s
}

func addSceneFlags(command *cobra.Command) *sceneFlags {
	s := addLookFlags(command)
	flags, v := command.Flags(), &s.values
	flags.StringVar(&v.Size, "size", "", "canvas size in pixels, `WxH`")
	flags.StringVar(&v.Background, "background", "", "`COLOUR` of the canvas: any CSS colour, or transparent")
	flags.StringVar(&v.FPS, "fps", "", "the same motion at this frame `RATE`, as in 30 or 30000/1001")
	flags.StringVar(&v.Duration, "duration", "", "the same motion played in this `TIME`, as in 2s or 500ms")
	flags.StringArrayVar(&v.Set, "set", nil, "override any scene key with `KEY=VALUE`, as in objects.0.cube.size=80 (repeatable)")
	return s
}

// addDebug adds --debug, for the commands that draw.
func (s *sceneFlags) addDebug(command *cobra.Command) {
	command.Flags().BoolVar(&s.values.Debug, "debug", false, "draw the live values, face outlines and names, and the paint order")
}

// request returns what to load for the command's inputs.
func (s *sceneFlags) request(command *cobra.Command, inputs []string) config.Request {
	request := s.values
	request.Inputs, request.Stdin = inputs, command.InOrStdin()
	return request
}

// needsInput is the check of arguments for a command that takes a scene or pictures.
func needsInput(_ *cobra.Command, inputs []string) error {
	if len(inputs) == 0 {
		return errors.New("name a scene file or a picture")
	}
	return nil
}
