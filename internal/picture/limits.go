package picture

import (
	"errors"
	"fmt"
	"image"
)

// The limits. A 200-megapixel phone photograph is within them.
const (
	maxFileBytes = 500e6
	maxSide      = 65535
	maxPixels    = 250_000_000 // In all frames together.
	maxFrames    = 20_000
)

func checkLimits(size image.Point, frames int) error {
	switch {
	case size.X < 1 || size.Y < 1:
		return errors.New("the picture has no pixels")
	case size.X > maxSide || size.Y > maxSide:
		return fmt.Errorf("%dx%d is past the limit of %d pixels a side; save a smaller copy", size.X, size.Y, maxSide)
	case size.X*size.Y > maxPixels:
		return fmt.Errorf("%dx%d is past the limit of %d megapixels; save a smaller copy", size.X, size.Y, maxPixels/1_000_000)
	case frames > maxFrames:
		return fmt.Errorf("the animation is past the limit of %d frames; save a shorter copy", maxFrames)
	case size.X*size.Y*frames > maxPixels:
		return fmt.Errorf("%d frames of %dx%d are past the limit of %d megapixels in all; save a smaller or shorter copy",
			frames, size.X, size.Y, maxPixels/1_000_000)
	}
	return nil
}
