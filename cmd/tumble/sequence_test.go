package main

import (
	"os"
	"testing"
)

func TestShorterRunLeavesNoFramesOfTheLongerOne(t *testing.T) {
	f := newFolder(t)
	f.run("render cube.yaml --fps 60 -o fresh/")
	want := f.files("fresh")
	want["notes.txt"] = "mine"
	f.put("out/notes.txt", "mine")
	f.run("render cube.yaml --fps 80 -o out/")
	f.run("render cube.yaml --fps 60 -o out/ -q").saysNothing()
	f.wantFiles("out", want)

	want["frame_0060.png"] = want["frame_0000.png"] // The user's copy, to close the loop.
	f.put("out/frame_0060.png", want["frame_0060.png"])
	f.run("render cube.yaml --fps 60 -o out/").says("kept out/frame_0060.png")
	f.wantFiles("out", want)
}

func TestResumeDrawsOnlyWhatIsMissingOrStale(t *testing.T) {
	f := newFolder(t)
	f.run("render cube.yaml -o out/")
	want := f.files("out")
	kept, err := os.Stat(f.path("out/frame_0000.png"))
	f.must(err)
	f.must(os.Remove(f.path("out/frame_0003.png")))
	f.put("out/frame_0005.png", want["frame_0006.png"])
	f.run("render cube.yaml -o out/ -o a.gif --resume").says("8 frames (6 kept)")
	f.wantFiles("out", want)
	if now, err := os.Stat(f.path("out/frame_0000.png")); err != nil || !os.SameFile(kept, now) {
		t.Error("a frame that was in place was written again")
	}
	if f.run("render cube.yaml -o b.gif"); f.read("a.gif") != f.read("b.gif") {
		t.Error("the GIF lacks the frames that the sequence kept")
	}
}

func TestResumeNeverKeepsAFrameFromAnotherSource(t *testing.T) {
	f := newFolder(t)
	f.run("render cube.yaml -o out/")
	resume := func(flags string) {
		t.Helper()
		f.run("render cube.yaml -o out/ --resume " + flags).says("8 frames, ")
		f.run("render cube.yaml -o fresh/ " + flags)
		f.wantFiles("out", f.files("fresh"))
	}
	f.put("cube.yaml", cube+"light: soft\n")
	resume("")
	f.sample("labels-cross.png", "atlas.png")
	resume("")
	resume("--background red")
	resume("--background red --debug")
	resume("--background red --debug --compress best")
}

func TestPickedFramesRemoveNothing(t *testing.T) {
	f := newFolder(t)
	f.run("render cube.yaml -o out/")
	want := f.files("out")
	f.run("render cube.yaml --fps 2 --frames 0 -o out/")
	f.wantFiles("out", want)
}
