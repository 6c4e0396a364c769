package check

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
)

// diffName returns a name made of the last parts of a file's path, so that those of
// different outputs stay apart and none is the name of an output.
func diffName(path, number string) string {
	parts := strings.Split(filepath.ToSlash(filepath.Clean(path[len(filepath.VolumeName(path)):])), "/")
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == ".." })
	return strings.TrimSuffix(strings.Join(parts[max(len(parts)-4, 0):], "-"), ".png") + number + ".diff.png"
}

// highlight returns the fresh picture in pale grey, with the pixels that differ
// in red: the deeper, the more they do.
func (c *comparer) highlight(stored, fresh *image.RGBA) *image.RGBA {
	shown := image.NewRGBA(image.Rectangle{Max: fresh.Rect.Size()})
	for y := range shown.Rect.Dy() {
		a, b, out := row(stored, y), row(fresh, y), row(shown, y)
		for x := 0; x < len(a); x += 4 {
			overWhite := (int(b[x])+2*int(b[x+1])+int(b[x+2]))/4 + 255 - int(b[x+3])
			grey := uint8(191 + min(overWhite, 255)/4)
			pixel := [4]uint8{grey, grey, grey, 255}
			if off := distance(a[x:], b[x:]); off > c.Tolerance {
				pale := uint8(max(96-3*off, 0))
				pixel = [4]uint8{255, pale, pale, 255}
			}
			copy(out[x:], pixel[:])
		}
	}
	return shown
}
