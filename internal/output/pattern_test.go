package output

import (
	"os"
	"testing"
)

func TestPatternsNameFrames(t *testing.T) {
	for path, want := range map[string]string{
		"out/f_%04d.png": "out/f_0012.png", "f_####.png": "f_0012.png", "%d.png": "12.png", "f%3d.png": "f012.png",
		"f_#.png": "f_12.png", "100%/f_##_x.png": "100%/f_12_x.png",
		"take#2.png": "", "my%20dog.png": "", "out_%04d/still.png": "", "50%.png": "",
	} {
		pattern, err := ParsePattern(path)
		must(t, err)
		got := ""
		if pattern != nil {
			got = pattern.Path(12)
		}
		if got != want {
			t.Errorf("frame 12 of %s is %q, want %q", path, got, want)
		}
	}
	if _, err := ParsePattern("%d_####.png"); err == nil {
		t.Error("two numbers in one name were accepted")
	}
}

func TestOnlyNamesThatAPatternWouldWriteMatchIt(t *testing.T) {
	pattern := InFolder("out")
	for name, want := range map[string]bool{
		"frame_0012.png": true, "frame_12345.png": true,
		"frame_12.png": false, "frame_00012.png": false, "frame_-012.png": false, "frame_+012.png": false,
		"frame_0012.png.bak": false, "frame_0012": false, "0012.png": false, "frame_0012 copy.png": false,
	} {
		if pattern.matches(name) != want {
			t.Errorf("%s matches: want %v", name, want)
		}
	}
}

func FuzzPatternReadsBackItsOwnNames(f *testing.F) {
	f.Add("out/f_%04d.png", uint16(7))
	f.Add("1#.png", uint16(11))
	f.Add("##0", uint16(100))
	f.Fuzz(func(t *testing.T, path string, number uint16) {
		if pattern, _ := ParsePattern(path); pattern != nil {
			if got, ok := pattern.Number(pattern.Name(int(number))); !ok || got != int(number) {
				t.Errorf("%q: frame %d came back as %d, %v", path, number, got, ok)
			}
		}
	})
}

func TestClaimsFindCollisions(t *testing.T) {
	t.Chdir(t.TempDir())
	claim := func(claims *Claims, path string) error {
		if pattern, _ := ParsePattern(path); pattern != nil {
			return claims.Sequence(pattern, path)
		}
		return claims.File(path, path)
	}
	for _, c := range []struct {
		a, b    string
		collide bool
	}{
		{"a.gif", "./new/../a.gif", true}, {"a.gif", "b.gif", false}, {Stdout, Stdout, true}, {os.DevNull, os.DevNull, false},
		{"f_%04d.png", "f_####.png", true}, {"f%d.png", "f1%d.png", true}, {"f_%04d.png", "f_0003.png", true},
		{"f_%04d.png", "g_%04d.png", false}, {"f_%04d.png", "out/f_%04d.png", false}, {"f_%04d.png", "f_3.png", false},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			var claims Claims
			must(t, claim(&claims, pair[0]))
			if err := claim(&claims, pair[1]); (err != nil) != c.collide {
				t.Errorf("%q: got %v", pair, err)
			}
		}
	}
}
