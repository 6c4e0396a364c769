package main

import "testing"

func TestRendersAndRefusesUnderMemoryCaps(t *testing.T) {
	f := newFolder(t)
	// Of a cap on addresses, the Go runtime takes most of a gigabyte before tumble starts.
	for _, limit := range []string{"ulimit -v 2097152; ", "ulimit -d 1048576; "} {
		f.shell(limit + "tumble render cube.yaml --size 1920x1080 --jobs 2 -o frames/").exits(0)
		f.shell(limit + "tumble render cube.yaml --size 16384x16384 -o huge.gif").exits(2).says("limit")
	}
}
