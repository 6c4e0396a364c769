package picture

import (
	"bytes"
	"image"

	"golang.org/x/image/tiff"
)

func inspectTIFF(data []byte) (header, error) {
	config, err := tiff.DecodeConfig(bytes.NewReader(data))
	return header{
		size: image.Pt(config.Width, config.Height), frames: 1, channels: 3, orientation: exifOrientation(data),
		decode: func() ([]storedFrame, error) { return still(tiff.Decode(bytes.NewReader(data))) },
	}, err
}
