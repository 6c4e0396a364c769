package scene

import (
	"image"
	"slices"

	"tumble/internal/draw2d"
	"tumble/internal/frame"
)

// An Item is something drawn over the finished frame: a Text, a Box or an Image.
type Item interface{ item() }

// A Text is one or more lines, aligned to the side that their anchor is on.
type Text struct {
	Template Template
	At       image.Point
	Anchor   Anchor
	// Font has every character of Template.Characters.
	Font *draw2d.Font
	// Size is the font's em, in pixels, up to draw2d.MaxSize.
	Size float64
	// Background, unless it is transparent, fills a padded box behind the lines.
	Color, Background frame.Color
}

// A Box is a filled rectangle.
type Box struct {
	Rect  image.Rectangle
	Color frame.Color
}

// An Image is a premultiplied picture at its own size.
type Image struct {
	Picture *image.RGBA
	At      image.Point
	Anchor  Anchor
	Opacity float64
}

func (Text) item()  {}
func (Box) item()   {}
func (Image) item() {}

// An Anchor is a point of an item, in halves of its width and height from the
// top left, which is the zero value.
type Anchor struct{ X, Y int }

// AnchorNames lists the anchors row by row.
func AnchorNames() []string {
	return []string{"top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"}
}

// AnchorNamed returns the anchor with one of AnchorNames.
func AnchorNamed(name string) Anchor {
	i := max(slices.Index(AnchorNames(), name), 0)
	return Anchor{i % 3, i / 3}
}

// Place returns the rectangle of that size whose anchor is at the point.
func (a Anchor) Place(size, at image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(at.Sub(image.Pt(size.X*a.X/2, size.Y*a.Y/2)))
}
