// Package version says which build of the program is running.
package version

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// String returns a text that differs between builds of different sources.
//
// From a clean checkout it is the version that Go stamps: the tag, or else one
// made from the commit's time and hash, the same for every platform. Edited
// sources and builds outside a repository (go run, too) have no such name, so
// a hash of the program stands in.
func String() string { return current() }

var current = sync.OnceValue(func() string {
	var stamped string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = info.Main.Version
	}
	return describe(stamped, programHash)
})

func describe(stamped string, hash func() string) string {
	switch {
	case !strings.HasPrefix(stamped, "v"):
		return "devel+" + hash()
	case strings.HasSuffix(stamped, "+dirty"):
		return stamped + "." + hash()
	}
	return stamped
}

// programHash hashes the start of the executable. Go's linker puts the build ID
// there, itself a hash of all inputs, so the other megabytes need not be read.
func programHash() string {
	const buildIDWithin = 32 << 10
	path, err := os.Executable()
	if err != nil {
		return "unknown"
	}
	file, err := os.Open(path)
	if err != nil {
		return "unknown"
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.CopyN(hash, file, buildIDWithin); err != nil {
		return "unknown"
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}
