package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a kind of output, by the name that --format takes.
type Format string

// The formats. PNG is a still, or a sequence if the output has a pattern.
const (
	PNG   Format = "png"
	GIF   Format = "gif"
	APNG  Format = "apng"
	WebP  Format = "webp"
	MP4   Format = "mp4"
	WebM  Format = "webm"
	MOV   Format = "mov"
	Sheet Format = "sheet"
	RGB   Format = "rgb"
	RGBA  Format = "rgba"
	BGRA  Format = "bgra"
	Y4M   Format = "y4m"
)

// FormatNames lists the formats.
func FormatNames() []string {
	var names []string
	for _, format := range []Format{PNG, GIF, APNG, WebP, MP4, WebM, MOV, Sheet, RGB, RGBA, BGRA, Y4M} {
		names = append(names, string(format))
	}
	return names
}

// ParseFormat returns the format of that name, in any letter case.
func ParseFormat(name string) (Format, error) {
	if name = strings.ToLower(name); !slices.Contains(FormatNames(), name) {
		return "", fmt.Errorf("the formats are %s", strings.Join(FormatNames(), ", "))
	}
	return Format(name), nil
}

// formatOf returns the format that a path's extension chooses, or "".
func formatOf(path string) Format {
	format, _ := ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
	if format == Sheet {
		return ""
	}
	return format
}

// suits reports whether a file of format f may bear the extension of another.
func (f Format) suits(named Format) bool {
	return f == named || named == PNG && (f == APNG || f == Sheet)
}

func (f Format) isVideo() bool { return f == MP4 || f == WebM || f == MOV }
