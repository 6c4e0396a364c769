package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"tumble/internal/encode/raw"
	"tumble/internal/encode/webp"
	"tumble/internal/output"
)

// defaultQuality is that of video without --quality.
const defaultQuality = 80

// Tags alone would have players undo a BT.709 conversion that ffmpeg never made:
// left to itself it converts by BT.601. Without full_chroma_inp it reads past the
// end of a picture with an odd width.
const toBT709 = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+bitexact," +
	"setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

// recordWithFFmpeg feeds the frames to ffmpeg. It writes a file, as most of its
// containers need to seek, and straight into the output's own where it can.
func (s *studio) recordWithFFmpeg(t target, to destination) (_ recording, err error) {
	file, direct := to.(*output.File)
	discard := func() {}
	if direct = direct && t.format != WebP; !direct {
		if file, err = s.batch.CreateScratch(); err != nil {
			return recording{}, err
		}
		discard = file.Discard
	}
	layout, arguments := ffmpegArguments(t)
	ffmpeg, err := s.batch.Encode(t.FFmpeg, arguments, file)
	if err != nil {
		discard()
		return recording{}, err
	}
	finish := func() error {
		if err := ffmpeg.Finish(); err != nil || direct {
			return err
		}
		return collect(t, file, to)
	}
	release := func() {
		_ = ffmpeg.Close()
		discard()
	}
	return recording{reel: t.reel, sink: streamSink(raw.New(t.reel.clip(), layout), ffmpeg), finish: finish, release: release}, nil
}

// collect passes on what ffmpeg wrote in a scratch file.
func collect(t target, scratch *output.File, to destination) error {
	written, err := scratch.Reader()
	if err != nil {
		return err
	}
	if t.format != WebP {
		_, err = io.Copy(to, written)
		return err
	}
	header, err := webp.Join(to, t.reel.clip(), bufio.NewReader(written))
	if err != nil {
		return err
	}
	return to.Patch(header)
}

// ffmpegArguments returns how to feed ffmpeg, and all its arguments but the output.
func ffmpegArguments(t target) (raw.Layout, []string) {
	clip := t.reel.clip()
	alpha := !clip.Backdrop.Opaque() && t.format != MP4
	layout, pixels := raw.RGB, "rgb24"
	if alpha {
		layout, pixels = raw.RGBA, "rgba"
	}
	input := fmt.Sprintf("-f rawvideo -pix_fmt %s -video_size %dx%d -framerate %d/%d -i pipe:0 -fflags +bitexact -flags:v +bitexact ",
		pixels, clip.Backdrop.Width, clip.Backdrop.Height, clip.Timing.Rate.Num, clip.Timing.Rate.Den)
	return layout, strings.Fields(input + codecArguments(t, alpha))
}

func codecArguments(t target, alpha bool) string {
	quality := cmp.Or(t.Quality, defaultQuality)
	switch {
	case t.format == WebP:
		// Stills, which we join ourselves: ffmpeg's animations have inexact delays.
		return "-c:v libwebp -pix_fmt bgra -f image2pipe -quality " + strconv.Itoa(quality)
	case t.format == WebM:
		pixels := "yuv420p"
		if alpha {
			pixels = "yuva420p"
		}
		return fmt.Sprintf("-vf %s,format=%s -c:v libvpx-vp9 -b:v 0 -crf %d -deadline good -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -f webm",
			toBT709, pixels, 63-quality*53/100)
	case alpha:
		return "-vf " + toBT709 + ",format=yuva444p10le -c:v prores_ks -profile:v 4444 -movflags +write_colr -f mov"
	}
	return fmt.Sprintf("-vf %s%s,format=yuv420p -c:v libx264 -preset fast -crf %d -movflags +faststart+write_colr -f %s",
		evenSides(t), toBT709, 50-quality*2/5, t.format)
}

// size returns the width and height of the pictures in the output.
func (t target) size() (width, height int) {
	backdrop := t.reel.scene.Backdrop
	if t.format == MP4 || t.format == MOV && backdrop.Opaque() {
		// H.264 in the form that browsers play has no odd sides.
		return backdrop.Width + backdrop.Width%2, backdrop.Height + backdrop.Height%2
	}
	return backdrop.Width, backdrop.Height
}

// evenSides returns filters that repeat the last column and row where a side must grow.
func evenSides(t target) string {
	width, height := t.size()
	right, bottom := width-t.reel.scene.Backdrop.Width, height-t.reel.scene.Backdrop.Height
	if right+bottom == 0 {
		return ""
	}
	return fmt.Sprintf("pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,", width, height, right, bottom)
}
