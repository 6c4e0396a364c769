package picture

import (
	"bytes"
	"image"

	"golang.org/x/image/bmp"
)

func inspectBMP(data []byte) (header, error) {
	config, err := bmp.DecodeConfig(bytes.NewReader(data))
	return header{
		size: image.Pt(config.Width, config.Height), frames: 1, channels: 3,
		decode: func() ([]storedFrame, error) { return still(bmp.Decode(bytes.NewReader(data))) },
	}, err
}
