package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumble/internal/encode/sheet"
	"tumble/internal/output"
)

// An Output is one place that a job writes to.
type Output struct {
	Format Format
	// Path is a file, or output.Stdout. For a sequence it is only what the user wrote.
	Path string
	// Pattern is set for a PNG sequence.
	Pattern *output.Pattern
	Limits  Limits
}

// ParseOutputs works out what each -o asks for. A format, if given, is that of a
// lone output. Of several, it is for those whose names choose none, and failing
// that for those whose names suit it.
func ParseOutputs(paths []string, format Format) ([]Output, error) {
	named := make([]Format, len(paths))
	for i, path := range paths {
		if named[i] = formatOf(path); isFolder(path) {
			named[i] = PNG
		}
	}
	overridden := func(int) bool { return format != "" }
	suited := func(i int) bool { return format.suits(named[i]) && !isSequence(paths[i]) }
	if format != "" && slices.Contains(named, "") {
		overridden = func(i int) bool { return named[i] == "" }
	} else {
		for i := range paths {
			if suited(i) {
				overridden = suited
			}
		}
	}

	outputs := make([]Output, len(paths))
	for i, path := range paths {
		if overridden(i) {
			named[i] = format
		}
		var err error
		if outputs[i], err = parseOutput(path, named[i]); err != nil {
			return nil, err
		}
	}
	return outputs, nil
}

func parseOutput(path string, format Format) (Output, error) {
	pattern, err := output.ParsePattern(path)
	if isFolder(path) {
		pattern, err = output.InFolder(path), nil
	}
	switch {
	case path == "":
		return Output{}, Mistakef("-o needs a path")
	case err != nil:
		return Output{}, Mistakef("-o %s: %w", path, err)
	case format == "" && path == os.DevNull:
		format = RGBA
	case format == "" && path == output.Stdout:
		return Output{}, Mistakef("-o - needs --format: one of %s", strings.Join(FormatNames(), ", "))
	case format == "":
		return Output{}, Mistakef("-o %s: the name does not choose a format. End it in .png, .gif, .apng, .webp, .mp4, .webm or .mov, "+
			"or in / for a folder of PNG frames, or add --format", path)
	case pattern != nil && format != PNG:
		return Output{}, Mistakef("-o %s names a sequence, which is always PNG; for %s, name one file", path, format)
	}
	return Output{Format: format, Path: path, Pattern: pattern}, nil
}

func isFolder(path string) bool {
	if path == "" || path == output.Stdout {
		return false
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		return true
	}
	// A folder called a.gif is more likely in the way than meant.
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && formatOf(path) == ""
}

func isSequence(path string) bool {
	pattern, _ := output.ParsePattern(path)
	return pattern != nil || isFolder(path)
}

// Suits reports whether the output's name fits a format.
func (o Output) Suits(format Format) bool {
	named := formatOf(o.Path)
	return o.Format == format && (named == "" || format.suits(named))
}

// TakesBudget reports whether the output is one file whose size encoding can change.
func (o Output) TakesBudget() bool {
	_, isRaw := rawLayouts[o.Format]
	return o.Pattern == nil && !isRaw
}

func (o Output) String() string {
	if o.Pattern != nil {
		return o.Pattern.String()
	}
	return o.Path
}

// sheetData returns the path of the JSON that goes with a sprite sheet, or "" if
// the output has none.
func (o Output) sheetData() string {
	if o.Format != Sheet || o.Path == output.Stdout {
		return ""
	}
	if info, err := os.Stat(o.Path); err == nil && !info.Mode().IsRegular() {
		return ""
	}
	return strings.TrimSuffix(o.Path, filepath.Ext(o.Path)) + ".json"
}

// checkSheetData refuses to replace a file that is not a sheet's JSON, since the
// user did not name it.
func (o Output) checkSheetData() error {
	path := o.sheetData()
	if data, _ := os.ReadFile(path); len(data) > 0 && !sheet.IsJSON(data) {
		return Mistakef("-o %s: the sheet's JSON would replace %s, which is something else; move that, or choose another name", o.Path, path)
	}
	return nil
}
