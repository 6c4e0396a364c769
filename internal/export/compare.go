package export

import (
	"bytes"
	"context"
	"image"
	"os"

	"tumble/internal/check"
	"tumble/internal/output"
)

// compare finds how the outputs on disk differ from the parts just made.
func (p *plan) compare(_ context.Context, batch *output.Batch, parts []*part) (err error) {
	for _, part := range parts {
		if part.comparison != nil {
			part.differences = part.comparison.Differences(part.reel.scene.Timing.Frames)
			continue
		}
		part.differences, err = check.File(batch, part.Output.Path, part.file, part.opener(batch), part.reel.frames.at, *p.job.Check)
		if err != nil {
			return err
		}
		if path := part.Output.sheetData(); path != "" {
			part.differences = append(part.differences, check.JSON(path, part.sheetJSON())...)
		}
	}
	return p.compareManifest(parts)
}

// compareManifest counts a stale manifest among the first output's differences.
func (p *plan) compareManifest(parts []*part) error {
	path := p.job.Manifest
	if path == "" {
		return nil
	}
	// Under a tolerance the files may differ, and with them the manifest's hashes.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || p.job.Check.Tolerance > 0 {
		p.notef("--check did not compare the manifest %s: that needs the file, and no --tolerance", path)
		return nil //nolint:nilerr // A manifest that was never kept cannot be stale.
	}
	var fresh bytes.Buffer
	if err := writeManifest(&fresh, path, parts); err != nil {
		return err
	}
	parts[0].differences = append(parts[0].differences, check.JSON(path, fresh.Bytes())...)
	return nil
}

// opener returns the way to decode the target's format.
func (t target) opener(batch *output.Batch) check.Opener {
	switch size := image.Pt(t.size()); t.format {
	case RGB:
		return check.Raw(size, 3)
	case RGBA, BGRA:
		return check.Raw(size, 4)
	case Y4M:
		return check.Y4M
	case WebM:
		// ffmpeg's own VP9 decoder drops alpha.
		return check.Video(batch, t.FFmpeg, "-f", "matroska", "-c:v", "libvpx-vp9")
	case MP4, MOV:
		return check.Video(batch, t.FFmpeg, "-f", "mov")
	default:
		return check.Pictures
	}
}
