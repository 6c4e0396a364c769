package main

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tumble/internal/testkit"
)

// pages returns the manual's files, relative to the project.
func pages(t *testing.T) []string {
	found, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(found) == 0 {
		t.Fatalf("no docs: %v", err)
	}
	names := []string{"README.md", "CHANGELOG.md", "samples/README.md"}
	for _, page := range found {
		names = append(names, "docs/"+filepath.Base(page))
	}
	return names
}

func blocks(page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// The README's commands run in the project's folder, and the other pages' in samples/.
// Commands that cannot run here, such as those that install, are in text blocks.
func TestTheManualsCommandsAndScenesRun(t *testing.T) {
	for _, name := range pages(t) {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.must(os.CopyFS(f.path("samples"), os.DirFS("../../samples")))
			page, start := f.project(name), "cd samples"
			if name == "README.md" {
				start = ":"
			}
			for _, scene := range blocks(page, "yaml") {
				f.put("samples/example.yaml", scene)
				f.run("render samples/example.yaml --frames 0 -o example.png")
			}
			for _, script := range blocks(page, "sh") {
				if regexp.MustCompile(`ffmpeg|telegram|--quality|\.(mp4|webm|mov)\b`).MatchString(script) {
					testkit.Need(t, "ffmpeg")
				}
				f.shell("set -e\n" + start + "\n" + strings.ReplaceAll(script, "go run ./cmd/tumble", "tumble")).exits(0)
			}
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	f := newFolder(t)
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	for _, name := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(f.project(name), -1) {
			target := name
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			_, err := os.Stat("../../" + target)
			found := err == nil && match[2] == ""
			if err == nil && !found {
				for _, title := range heading.FindAllStringSubmatch(f.project(target), -1) {
					anchor := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(title[1]), "")
					found = found || strings.ReplaceAll(anchor, " ", "-") == match[2]
				}
			}
			if !found {
				t.Errorf("%s: %s leads nowhere", name, match[0][1:])
			}
		}
	}
}
