package config

import (
	"context"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// SchemaFile is the name under which a scene from Init expects its Schema beside it.
const SchemaFile = "tumble.schema.json"

// Init returns the scene that Load makes of the request's pictures, look and
// layout, for saving at path ("-" for the working folder). With no pictures it
// is a labelled cube.
func Init(request Request, path string) ([]byte, error) {
	const heading = "# yaml-language-server: $schema=" + SchemaFile + "\n"
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return nil, Problems{{Where: path, Message: "init writes YAML, with comments", Advice: "end the name in .yaml"}}
	}
	if len(request.Inputs) == 0 {
		if request.Look != "" || request.Layout != "" {
			return nil, Problems{{Message: "--look and --layout are for pictures, and none was given"}}
		}
		return []byte(heading + starterScene), nil
	}
	if IsScene(request.Inputs[0]) {
		return nil, Problems{{Where: request.Inputs[0], Message: "is not a picture", Advice: "init takes pictures, and -o names the scene to write"}}
	}
	if _, err := Load(context.Background(), request); err != nil {
		return nil, err
	}
	choice, _ := chooseLook(request) // Load has checked it.
	pictures := make([]string, len(request.Inputs))
	for i, input := range request.Inputs {
		pictures[i] = filepath.ToSlash(relativeTo(filepath.Dir(path), input))
		if strings.Contains(pictures[i], "{input}") || strings.Contains(pictures[i], `\`) || !utf8.ValidString(pictures[i]) {
			return nil, Problems{{Where: input, Message: `a scene cannot name a file that has {input}, \ or bytes that are not UTF-8 in its path`, Advice: "rename it"}}
		}
	}
	return []byte(heading + choice.write(pictures)), nil
}

// relativeTo returns the path as seen from a folder, so that a scene and its pictures can move together.
func relativeTo(folder, path string) string {
	target := filepath.Join(realFolder(filepath.Dir(path)), filepath.Base(path))
	relative, err := filepath.Rel(realFolder(folder), target)
	if err != nil || filepath.IsAbs(path) && !filepath.IsLocal(relative) {
		return target
	}
	return relative
}

// realFolder returns a folder's absolute path without symbolic links, which ".."
// would not retrace. The folder need not exist yet.
func realFolder(folder string) string {
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return resolved
	}
	if parent := filepath.Dir(folder); parent != folder {
		return filepath.Join(realFolder(parent), filepath.Base(folder))
	}
	return folder
}
