package export

import (
	"encoding/hex"
	"io"
	"path/filepath"
	"slices"

	"tumble/internal/manifest"
	"tumble/internal/output"
)

// writeManifest describes every output, and each frame of the first sequence, or
// if there is none of the first output. The manifest itself will be at path.
func writeManifest(w io.Writer, path string, parts []*part) error {
	folder := output.Resolve(filepath.Dir(path))
	outputs := make([]manifest.Output, len(parts))
	for i, part := range parts {
		result := part.result()
		outputs[i] = manifest.Output{File: relativeTo(folder, result.Path), Format: string(result.Format), Frames: result.Frames, Bytes: result.Bytes}
		if part.file != nil {
			sum, err := part.file.Sum()
			if err != nil {
				return err
			}
			outputs[i].SHA256 = hex.EncodeToString(sum)
		}
	}

	chosen := max(slices.IndexFunc(parts, func(p *part) bool { return p.Output.Pattern != nil }), 0)
	part, whole := parts[chosen], outputs[chosen]
	frames := func(yield func(manifest.Frame) bool) {
		for position := range part.reel.frames.count() {
			f := manifest.Frame{At: part.reel.instant(position), File: whole.File, SHA256: whole.SHA256}
			if part.Output.Pattern != nil {
				within, _ := filepath.Split(whole.File)
				f.File, f.SHA256 = within+part.Output.Pattern.Name(f.At.Frame), hex.EncodeToString(part.sums[position][:])
			}
			if !yield(f) {
				return
			}
		}
	}
	return manifest.Write(w, part.reel.scene, outputs, frames)
}

// relativeTo returns the way from a resolved folder to a path, in the same form on every system.
func relativeTo(folder, path string) string {
	if path == output.Stdout {
		return path
	}
	within, name := filepath.Split(path)
	way, _ := filepath.Rel(folder, output.Resolve(within+".")) // There is none to another drive.
	return filepath.ToSlash(filepath.Join(way, name))
}
