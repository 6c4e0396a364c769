package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tumble/internal/geom"
)

// A Template is text with live values in it.
type Template struct{ parts []templatePart }

// A templatePart is literal text, followed by a live value unless that is nil.
type templatePart struct {
	text  string
	value func(s *Scene, at Instant) string
}

type liveValue struct {
	name  string
	value func(s *Scene, at Instant) string
}

// liveValues holds what may stand in braces. Step and orientation are the first object's.
var liveValues = []liveValue{
	{"frame", func(_ *Scene, at Instant) string { return strconv.Itoa(at.Frame) }},
	{"frames", func(s *Scene, _ Instant) string { return strconv.Itoa(s.Timing.Frames) }},
	{"time", func(s *Scene, at Instant) string { return strconv.FormatFloat(at.Time/s.Pace, 'f', 2, 64) }},
	{"step", func(s *Scene, at Instant) string { return strconv.Itoa(s.leading().StepAt(at.Time)) }},
	{"orientation", func(s *Scene, at Instant) string {
		angles := s.leading().At(at.Time).Angles()
		return tuple(wholeDegrees(angles.X), wholeDegrees(angles.Y), wholeDegrees(angles.Z))
	}},
	{"bounds", func(s *Scene, at Instant) string {
		bounds := s.Bounds(at.Time).Pixels()
		return tuple(bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
	}},
	{"size", func(s *Scene, _ Instant) string { return tuple(s.Backdrop.Width, s.Backdrop.Height) }},
}

// leading returns the first object's schedule.
func (s *Scene) leading() *Schedule {
	if len(s.Objects) == 0 {
		return NewSchedule(geom.Unturned(), nil)
	}
	return s.Objects[0].Schedule
}

// wholeDegrees rounds an angle, and has one spelling for a half turn.
func wholeDegrees(angle float64) int {
	if angle < -179.5 {
		return 180
	}
	return int(math.Round(angle))
}

func tuple(values ...int) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = strconv.Itoa(value)
	}
	return "( " + strings.Join(parts, ", ") + " )"
}

// ParseTemplate reads text in which {name} is a live value, and {{ and }} are braces.
func ParseTemplate(text string) (Template, error) {
	var t Template
	for {
		literal, rest, found := strings.Cut(text, "{")
		part := templatePart{text: strings.ReplaceAll(literal, "}}", "}")}
		if !found {
			return Template{append(t.parts, part)}, nil
		}
		if text, found = strings.CutPrefix(rest, "{"); found {
			part.text += "{"
		} else {
			var name string
			if name, text, found = strings.Cut(rest, "}"); !found {
				return Template{}, errors.New("a { is never closed; write {{ for a brace")
			}
			i := slices.IndexFunc(liveValues, func(v liveValue) bool { return strings.EqualFold(v.name, strings.TrimSpace(name)) })
			if i < 0 {
				return Template{}, unknownValue(name)
			}
			part.value = liveValues[i].value
		}
		t.parts = append(t.parts, part)
	}
}

func unknownValue(name string) error {
	var names []string
	for _, v := range liveValues {
		names = append(names, "{"+v.name+"}")
	}
	return fmt.Errorf("%q is not a live value; use %s, or {{ for a brace", "{"+name+"}", strings.Join(names, ", "))
}

// Fill returns the text at an instant.
func (t Template) Fill(s *Scene, at Instant) string {
	var text strings.Builder
	for _, part := range t.parts {
		text.WriteString(part.text)
		if part.value != nil {
			text.WriteString(part.value(s, at))
		}
	}
	return text.String()
}

// live reports whether the text has a live value.
func (t Template) live() bool {
	return slices.ContainsFunc(t.parts, func(part templatePart) bool { return part.value != nil })
}

// Characters returns text with every character that Fill can give.
func (t Template) Characters() string {
	var text strings.Builder
	for _, part := range t.parts {
		text.WriteString(part.text)
	}
	if t.live() {
		text.WriteString("0123456789.-(, )")
	}
	return text.String()
}
