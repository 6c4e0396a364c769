package picture

import (
	"bytes"
	"image"
	"image/color"

	"github.com/hhrutter/tiff"
)

const (
	tagSubfileType     = 254
	tagSamplesPerPixel = 277
	tagPlanar          = 284
	tagSubdirectories  = 330
	tagProfile         = 34675
	tagDNGVersion      = 50706
)

// inspectTIFF uses a fork of x/image's decoder that adds CMYK and JPEG compression.
func inspectTIFF(data []byte) (header, error) {
	tags := firstDirectory(data)
	if isCameraRaw(tags) {
		return header{}, unsupported("camera raw")
	}
	const separatePlanes = 2
	if tags.number(tagPlanar) == separatePlanes && tags.number(tagSamplesPerPixel) > 1 {
		return header{}, unsupported("planar (per-channel) TIFF")
	}
	config, err := tiff.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return header{}, err
	}
	h := header{size: image.Pt(config.Width, config.Height), channels: 3, orientation: exifOrientation(data)}
	h.profile, _ = tags.field(tagProfile)
	switch config.ColorModel {
	case color.GrayModel, color.Gray16Model:
		h.channels = 1
	case color.CMYKModel:
		h.channels = 4
	}
	h.still = func() (source, error) { return sourceOf(decodeTIFF(data)) }
	return h, nil
}

// isCameraRaw tells the raw formats that are built on TIFF, whose first picture is only a preview.
func isCameraRaw(tags directory) bool {
	const reduced = 1
	return startsWith(tags.data, "????????CR\x02") || tags.number(tagDNGVersion) != 0 ||
		tags.number(tagSubfileType) == reduced && tags.number(tagSubdirectories) != 0
}

// decodeTIFF holds colours to their alpha: a file may call them premultiplied
// when they are not, and blending would overflow.
func decodeTIFF(data []byte) (image.Image, error) {
	decoded, err := tiff.Decode(bytes.NewReader(data))
	switch decoded.(type) {
	case *image.RGBA, *image.RGBA64:
		rgba := premultiplied(decoded)
		for i, value := range rgba.Pix {
			rgba.Pix[i] = min(value, rgba.Pix[i|3])
		}
		return rgba, err
	}
	return decoded, err
}
