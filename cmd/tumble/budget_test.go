package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tumble/internal/testkit"
)

func (f folder) wantWithin(name string, budget int) {
	f.Helper()
	if size := len(f.read(name)); size > budget {
		f.Errorf("%s has %d bytes, over %d", name, size, budget)
	}
}

// gifFidelity returns the PSNR of an opaque GIF against a folder of its frames.
func (f folder) gifFidelity(name, frames string) float64 {
	decoded, _ := f.gif(name)
	canvas, sum := image.NewRGBA(decoded.Image[0].Rect), 0.0
	for number, picture := range decoded.Image {
		draw.Draw(canvas, picture.Rect, picture, picture.Rect.Min, draw.Over)
		for i, want := range f.picture(frames + frameName(number)).Pix {
			sum += math.Pow(float64(want)-float64(canvas.Pix[i]), 2)
		}
	}
	return 10 * math.Log10(255*255*float64(len(canvas.Pix)/4*3*len(decoded.Image))/sum)
}

func TestBudgetKeepsAnEmojiSmoothAndSharpWithAnyWorkers(t *testing.T) {
	f := newFolder(t)
	f.sample("emoji-128.yaml", "emoji.yaml")
	f.sample("photos.png", "photos.png")
	f.run("render emoji.yaml --max-size 128000 --jobs 1 -o a.gif").says("12.5 fps instead of 25", "lossy").saysOnce("to fit")
	f.run("render emoji.yaml --max-size 128000 --jobs 5 -o b.gif")
	f.run("render emoji.yaml --fps 12.5 -o frames/")
	if f.read("a.gif") != f.read("b.gif") {
		t.Error("the number of workers changes the bytes")
	}
	f.wantWithin("a.gif", 128_000)
	if decoded, length := f.gif("a.gif"); len(decoded.Image) != 25 || length != 200 {
		t.Fatalf("%d frames in %d cs", len(decoded.Image), length)
	}
	// The best that ffmpeg and gifsicle fit is 37.6 dB.
	if score := f.gifFidelity("a.gif", "frames/"); score < 38.6 {
		t.Errorf("%.1f dB", score)
	}
}

func TestColoursGoBeforeSmoothnessDownToTheSmallestSizeNamed(t *testing.T) {
	f := newFolder(t)
	const line = "render cube.yaml --fps 30 -o a.gif --max-size "
	refusal := f.command(line + "100").exits(4).stderr.String()
	f.wantNames(".", "atlas.png", "cube.yaml")
	smallest, err := strconv.Atoi(strings.ReplaceAll(regexp.MustCompile(`reached was ([\d,]+)`).FindStringSubmatch(refusal)[1], ",", ""))
	f.must(err)
	for budget := smallest; budget < 6*smallest; budget += budget / 3 {
		f.run(line + strconv.Itoa(budget))
		f.wantWithin("a.gif", budget)
		if decoded, length := f.gif("a.gif"); len(decoded.Image) < 12 || length != 100 || decoded.Config.Width != 48 {
			t.Errorf("in %d bytes: %d frames in %d cs, %d wide", budget, len(decoded.Image), length, decoded.Config.Width)
		}
	}
}

func TestAmpleBudgetChangesNothing(t *testing.T) {
	f := newFolder(t)
	f.run("render cube.yaml -o plain/a.gif -o plain/a.apng -o plain/a.webp")
	f.run("render cube.yaml -o ample/a.gif -o ample/a.apng -o ample/a.webp --max-size 1MB --quiet").saysNothing()
	f.wantFiles("ample", f.files("plain"))
}

func TestWebPWithoutFFmpegGivesUpFramesAndThenAsksForIt(t *testing.T) {
	f := newFolder(t)
	f.run("render cube.yaml --fps 30 -o whole.webp")
	budget := len(f.read("whole.webp")) * 2 / 3
	f.run(fmt.Sprint("render cube.yaml --fps 30 -o a.webp --max-size ", budget)).says("fps instead of 30")
	f.wantWithin("a.webp", budget)
	f.command("render cube.yaml --fps 30 -o b.webp --max-size 1000").exits(4).says("ffmpeg")
}

func TestWebPAndWebMGiveUpQualityThroughFFmpeg(t *testing.T) {
	ffmpeg, f := testkit.Need(t, "ffmpeg"), newFolder(t)
	for _, name := range []string{"a.webp", "a.webm"} {
		line := "render cube.yaml --size 96x96 -o " + name
		f.run(line, "--ffmpeg", ffmpeg)
		budget := len(f.read(name)) / 2
		f.run(line, "--ffmpeg", ffmpeg, "--max-size", strconv.Itoa(budget)).says("quality")
		f.wantWithin(name, budget)
	}
}

func TestBudgetStoresOnePeriodOnlyOfAnEndlessSceneThatRepeats(t *testing.T) {
	f := newFolder(t)
	grey := image.NewGray(image.Rect(0, 0, 16, 16))
	draw.Draw(grey, grey.Rect, image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	f.putPicture("plain.png", grey)
	grey.SetGray(8, 8, color.Gray{Y: 134})
	f.putPicture("marked.png", grey)
	const scene = `{canvas: {width: 64, height: 64}, fps: 24, loop: %s, camera: {elevation: 20}, objects: [{
  cube: {faces: {all: {image: plain.png}, back: {image: %s}}}, rotation: [{duration: 1s, axis: y, degrees: 360}]}]}`
	for _, c := range []struct {
		loop, back, flags string
		frames            int
	}{
		{"forever", "plain.png", "--max-size 1MB", 6},
		{"forever", "plain.png", "", 24},
		{"forever", "plain.png", "--max-size 1MB --frames 0-", 24},
		{"2", "plain.png", "--max-size 1MB", 24},
		{"forever", "marked.png", "--max-size 1MB", 24},
	} {
		f.put("a.yaml", fmt.Sprintf(scene, c.loop, c.back))
		f.run("render a.yaml -o a.gif " + c.flags)
		if decoded, _ := f.gif("a.gif"); len(decoded.Image) != c.frames {
			t.Errorf("%+v: got %d frames", c, len(decoded.Image))
		}
	}
}

func TestPeriodSurvivesRoundingAndIsFoundBetweenFrames(t *testing.T) {
	f := newFolder(t)
	f.sample("cat.jpg", "cat.jpg")
	for flags, want := range map[string]int{"--fps 30": 100, "--duration 3s --max-size 40KB": 75, "--duration 2s --max-size 30KB": 50} {
		f.run("render cat.jpg --size 64x64 -o a.gif " + flags)
		if _, length := f.gif("a.gif"); length != want {
			t.Errorf("%s: a quarter turn lasts %d cs, want %d", flags, length, want)
		}
	}
}

func TestPausesTakeOneOfSlacksFramesEach(t *testing.T) {
	f := newFolder(t)
	pictures := []string{"cat.jpg", "coffee.jpg", "logo.png", "front.png", "cover.png", "die.png"}
	for _, name := range pictures {
		f.sample(name, name)
	}
	f.run("render --look faces --for slack -o a.gif", pictures...).saysOnce("to fit")
	f.wantWithin("a.gif", 128_000)
	decoded, length := f.gif("a.gif")
	pauses := slices.DeleteFunc(slices.Clone(decoded.Delay), func(delay int) bool { return delay <= 9 })
	if len(decoded.Image) > 50 || length != 960 || len(pauses) != 6 || slices.Min(pauses) < 100 {
		t.Errorf("the delays are %v", decoded.Delay)
	}
}

func TestPauseIsJoinedOnlyWhileNothingChangesAndNeverPastTheLongestDelay(t *testing.T) {
	f := newFolder(t)
	f.sample("lava.png", "lava.png")
	f.sample("lava.png.mcmeta", "lava.png.mcmeta")
	const scene = "{canvas: {width: 32, height: 32}, loop: 1, fps: %d, duration: %ds, objects: [{cube: {faces: {all: {%s}}}}]}"
	f.put("still.yaml", fmt.Sprintf(scene, 1, 700, "color: red"))
	f.run("render still.yaml --max-size 1MB -o still.gif")
	if decoded, _ := f.gif("still.gif"); !slices.Equal(decoded.Delay, []int{65500, 4500}) {
		t.Errorf("700 still seconds have the delays %v", decoded.Delay)
	}
	f.put("lava.yaml", fmt.Sprintf(scene, 20, 1, "image: lava.png"))
	f.run("render lava.yaml --max-size 1MB -o lava.gif -o frames/")
	changes := 1
	for number := 1; number < 20; number++ {
		if f.read("frames/"+frameName(number)) != f.read("frames/"+frameName(number-1)) {
			changes++
		}
	}
	if decoded, length := f.gif("lava.gif"); changes < 2 || len(decoded.Image) != changes || length != 100 {
		t.Errorf("%d different frames became the delays %v", changes, decoded.Delay)
	}
}
