package version

import (
	"regexp"
	"testing"
)

func TestOnlyACleanCheckoutGoesByItsStampAlone(t *testing.T) {
	for stamped, want := range map[string]string{
		"v1.2.0": "v1.2.0", "v1.2.0+dirty": "v1.2.0+dirty.abc", "(devel)": "devel+abc", "": "devel+abc",
	} {
		if got := describe(stamped, func() string { return "abc" }); got != want {
			t.Errorf("%q is described as %q, want %q", stamped, got, want)
		}
	}
}

func TestTheRunningProgramCanBeHashed(t *testing.T) {
	if got := programHash(); !regexp.MustCompile(`^[0-9a-f]{12}$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}
