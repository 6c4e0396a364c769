package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestInitWritesTheSceneThatRenderUses(t *testing.T) {
	f := newFolder(t)
	f.sample("block.png", "art/block.png")
	f.run("init art/block.png --look tumble -o scenes/block.yaml")
	f.wantNames("scenes", "block.yaml", "tumble.schema.json")
	f.run("render scenes/block.yaml -o scene/" + small)
	f.run("render art/block.png --look tumble -o direct/" + small)
	f.wantFiles("scene", f.files("direct"))
}

func TestInitAloneRendersAsItStands(t *testing.T) {
	f := newFolder(t)
	f.run("init")
	f.run("validate scene.yaml cube.yaml").says("scene.yaml: ok", "cube.yaml: ok, 48x40, 8 frames")
	f.run("render scene.yaml --size 32x32 -o a.gif")
	if f.run("init -o -").stdout.String() != f.read("scene.yaml") {
		t.Error("the scene differs on standard output")
	}
	if schema := f.run("schema").stdout.String(); !json.Valid([]byte(schema)) || schema != f.read("tumble.schema.json") {
		t.Error("the schema is not the JSON that init writes")
	}
}

func TestProgramDescribesItself(t *testing.T) {
	f := newFolder(t)
	for line, want := range map[string]string{
		"":                           "tumble render cat.jpg -o cat.gif",
		"render --help":              "Exit codes",
		"--version":                  "tumble devel+",
		"completion bash":            "__start_tumble",
		"__complete render --for s":  "telegram-sticker",
		"__complete render --look b": "block",
	} {
		if got := f.run(line).stdout.String(); !strings.Contains(got, want) {
			t.Errorf("tumble %s does not print %q:\n%s", line, want, got)
		}
	}
}

func TestEveryFlagOfRenderIsInTheManual(t *testing.T) {
	f := newFolder(t)
	manual := f.project("docs/command-line.md")
	for word := range strings.FieldsSeq(f.run("render --help").stdout.String()) {
		if flag := strings.TrimRight(word, ":,"); strings.HasPrefix(flag, "--") && flag != "--help" && !strings.Contains(manual, "`"+flag) {
			t.Errorf("%s is not documented", flag)
		}
	}
}
