package export

import (
	"fmt"
	"strings"
	"testing"
)

func TestFormatFlagGoesToTheOutputsThatNeedIt(t *testing.T) {
	for _, c := range []struct {
		paths  string
		format Format
		want   string
	}{
		{"a.GIF b.png out/ .", "", "[gif png png png]"},
		{"a.gif", APNG, "[apng]"},
		{"a.gif - out/", RGB, "[gif rgb png]"},
		{"a.png b.gif out/ f_%d.png", Sheet, "[sheet gif png png]"},
	} {
		outputs, err := ParseOutputs(strings.Fields(c.paths), c.format)
		var got []Format
		for _, o := range outputs {
			got = append(got, o.Format)
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s with format %q: got %v (%v), want %s", c.paths, c.format, got, err, c.want)
		}
	}
}
