package export

import (
	"fmt"
	"strings"
)

// Limits bounds an output. A zero field is no limit.
type Limits struct {
	Bytes   int64
	Frames  int
	Seconds float64
	FPS     int
}

// A Destination is a site's rules for uploads.
type Destination struct {
	Name   string
	Format Format
	// Side is the width and height of the canvas, or 0 if they are free.
	Side   int
	Limits Limits
}

// destinations lists what --for knows.
func destinations() []Destination {
	return []Destination{
		{"slack", GIF, 128, Limits{Bytes: 128_000, Frames: 50}},
		{"discord-emoji", GIF, 128, Limits{Bytes: 262_144}},
		{"discord-sticker", APNG, 320, Limits{Bytes: 524_288, Seconds: 5}},
		{"telegram-sticker", WebM, 512, Limits{Bytes: 256_000, Seconds: 3, FPS: 30}},
		{"github", GIF, 0, Limits{Bytes: 5_000_000}},
	}
}

// DestinationNames lists the names of the destinations.
func DestinationNames() (names []string) {
	for _, d := range destinations() {
		names = append(names, d.Name)
	}
	return names
}

// ParseDestination returns the destination of that name, in any letter case.
func ParseDestination(name string) (Destination, error) {
	for _, d := range destinations() {
		if strings.EqualFold(d.Name, name) {
			return d, nil
		}
	}
	return Destination{}, fmt.Errorf("the destinations are %s", strings.Join(DestinationNames(), ", "))
}

// CheckCanvas fails if the destination does not take a canvas of that size.
// Emoji may be smaller than their limit; stickers may not.
func (d Destination) CheckCanvas(width, height int) error {
	longer := max(width, height)
	if d.Side > 0 && (longer > d.Side || d.Format != GIF && longer < d.Side || d.Format == APNG && width != height) {
		return Mistakef("--for %s takes %dx%d pixels, not %dx%d; leave the size to it", d.Name, d.Side, d.Side, width, height)
	}
	return nil
}
