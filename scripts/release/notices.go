package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `tumble is built with the software below, whose notices follow.

Portions of this software are copyright The FreeType Project (www.freetype.org),
and are used under the FreeType License. All rights reserved.
`

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(\.txt|\.md)?$`)

// otherNotices lists, for a module, the notices that their names do not give away.
var otherNotices = map[string]string{
	"github.com/golang/freetype": "licenses/ftl.txt",
	"golang.org/x/image":         "font/gofont/ttfs/README", // The built-in font.
}

// A linkedPackage is a record of go list.
type linkedPackage struct {
	Dir, Root string
	Module    *module // Nil for the standard library.
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// writeNotices gathers the notices of all code in the program, on any system.
func writeNotices(path string) error {
	notices := map[string]string{} // From heading to file.
	for _, system := range []string{"linux", "darwin", "windows"} {
		packages, err := linkedPackages(system)
		if err != nil {
			return err
		}
		for _, p := range packages {
			if err := p.addNotices(notices); err != nil {
				return err
			}
		}
	}
	text := []byte(preface)
	for _, heading := range slices.Sorted(maps.Keys(notices)) {
		notice, err := os.ReadFile(notices[heading])
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "\n%s\n%s\n\n%s", strings.Repeat("=", 78), heading, notice)
	}
	return os.WriteFile(path, text, 0o644)
}

func linkedPackages(system string) ([]linkedPackage, error) {
	list := exec.Command("go", "list", "-deps", "-json=Dir,Root,Module", "tumble/cmd/tumble")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
	records, err := list.Output()
	var packages []linkedPackage
	for decoder := json.NewDecoder(bytes.NewReader(records)); err == nil && decoder.More(); {
		packages = append(packages, linkedPackage{})
		err = decoder.Decode(&packages[len(packages)-1])
	}
	return packages, err
}

// addNotices looks in the package's folder and each one above it in its module.
func (p linkedPackage) addNotices(notices map[string]string) error {
	owner := module{Path: "Go", Dir: p.Root}
	if p.Module != nil {
		owner = *p.Module
	}
	if owner.Main {
		return nil
	}
	var files []string
	for folder := p.Dir; len(folder) >= len(owner.Dir); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if noticeName.MatchString(entry.Name()) {
				files = append(files, filepath.Join(folder, entry.Name()))
			}
		}
	}
	if len(files) == 0 {
		return fmt.Errorf("found no licence for %s in %s", owner.Path, owner.Dir)
	}
	if other, ok := otherNotices[owner.Path]; ok {
		files = append(files, filepath.Join(owner.Dir, other))
	}
	for _, file := range files {
		name := strings.TrimSpace(owner.Path + " " + owner.Version)
		notices[name+": "+filepath.ToSlash(file[len(owner.Dir)+1:])] = file
	}
	return nil
}
