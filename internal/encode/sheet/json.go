package sheet

import (
	"encoding/json"
	"strconv"
)

// animationName is what the one animation is called in both engines.
const animationName = "spin"

// An atlas is the "JSON hash" of TexturePacker and Aseprite. Phaser finds the
// animation under frameTags, and needs frames named by number; PixiJS finds it
// under animations.
type atlas struct {
	Frames     map[string]sprite   `json:"frames"`
	Animations map[string][]string `json:"animations"`
	Meta       meta                `json:"meta"`
}

type sprite struct {
	Frame            rectangle `json:"frame"`
	Rotated          bool      `json:"rotated"`
	Trimmed          bool      `json:"trimmed"`
	SpriteSourceSize rectangle `json:"spriteSourceSize"`
	SourceSize       size      `json:"sourceSize"`
	Milliseconds     int64     `json:"duration"`
}

type meta struct {
	App       string `json:"app"`
	Image     string `json:"image"`
	Format    string `json:"format"`
	Size      size   `json:"size"`
	Scale     string `json:"scale"`
	FrameTags []tag  `json:"frameTags"`
}

type tag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
}

type rectangle struct {
	X int `json:"x"`
	Y int `json:"y"`
	size
}

type size struct {
	W int `json:"w"`
	H int `json:"h"`
}

// JSON returns each frame's rectangle and duration. ImageName is the PNG's file
// name, without its folder.
func (s *Sheet) JSON(imageName string) []byte {
	timing, cell := s.clip.Timing, size{s.cell.X, s.cell.Y}
	sprites, names := map[string]sprite{}, make([]string, timing.Frames)
	for i := range names {
		names[i] = strconv.Itoa(i)
		sprites[names[i]] = sprite{
			Frame:            rectangle{s.place(i).X, s.place(i).Y, cell},
			SpriteSourceSize: rectangle{size: cell},
			SourceSize:       cell,
			Milliseconds:     timing.Delay(i, 1000),
		}
	}
	// Strings and whole numbers always marshal.
	text, _ := json.MarshalIndent(atlas{sprites, map[string][]string{animationName: names}, meta{
		App: "tumble", Image: imageName, Format: "RGBA8888", Size: size{s.Size().X, s.Size().Y}, Scale: "1",
		FrameTags: []tag{{animationName, 0, timing.Frames - 1, "forward"}},
	}}, "", "  ")
	return append(text, '\n')
}

// IsJSON reports whether data describes a sprite sheet, ours or another program's.
func IsJSON(data []byte) bool {
	var keys struct{ Frames, Meta json.RawMessage }
	return json.Unmarshal(data, &keys) == nil && keys.Frames != nil && keys.Meta != nil
}
