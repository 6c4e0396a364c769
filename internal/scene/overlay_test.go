package scene

import (
	"image"
	"strings"
	"testing"
)

func TestTemplatesShowLiveValues(t *testing.T) {
	s := staged(400, 200, Camera{FOV: 90, Distance: 150}, cube(), Step{Duration: 1}, spin(1, toward, -180))
	for text, want := range map[string]string{
		"":                           "",
		"{frame}/{Frames} at {time}": "15/40 at 1.50",
		"{step} {orientation}":       "1 ( 0, 0, -90 )",
		"{bounds}\n{size}":           "( 150, 50, 250, 150 )\n( 400, 200 )",
		"{{frame}} {{{frame}}} {{ }": "{frame} {15} { }",
	} {
		template, err := ParseTemplate(text)
		if err != nil {
			t.Fatal(err)
		}
		got := template.Fill(s, s.Frame(15))
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
		if unlisted := strings.Trim(got, template.Characters()); unlisted != "" {
			t.Errorf("%q shows characters that it does not list: %q", text, unlisted)
		}
	}
}

func TestTemplateMistakesSayWhatToDo(t *testing.T) {
	for text, want := range map[string]string{"{fame}": `"{fame}" is not a live value; use {frame},`, "a { b": "write {{", "{}": "not a live value"} {
		if _, err := ParseTemplate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAnchorIsThePointOfTheItemThatSitsAtItsPlace(t *testing.T) {
	for name, want := range map[string]image.Point{"top-left": {100, 50}, "top": {90, 50}, "center": {90, 45}, "right": {80, 45}, "bottom-left": {100, 40}} {
		if got := AnchorNamed(name).Place(image.Pt(20, 10), image.Pt(100, 50)).Min; got != want {
			t.Errorf("%s puts the corner at %v, want %v", name, got, want)
		}
	}
}
