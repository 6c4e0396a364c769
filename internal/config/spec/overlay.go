package spec

import (
	"image"

	"tumble/internal/config/form"
	"tumble/internal/draw2d"
	"tumble/internal/frame"
	"tumble/internal/scene"
)

// An Item is text, a rectangle or a picture drawn over the frame.
type Item struct {
	Text  Text
	Rect  *image.Rectangle
	Image Path

	At         image.Point
	Anchor     scene.Anchor
	Size       float64
	Color      *frame.Color
	Background frame.Color
	Font       Path
	Opacity    float64
}

var canvasPoint = pair("[x, y]", pixel)

func pair(want string, part form.Form[int]) form.Form[image.Point] {
	return form.Map(form.List(want, part, 2, 2), func(n []int) image.Point { return image.Pt(n[0], n[1]) })
}

var itemForm = form.Record[Item]{Some: []string{"text", "rect", "image"}, Keys: []form.Key[Item]{
	form.Field("text", text, func(i *Item) *Text { return &i.Text },
		"Text, in which {frame}, {frames}, {time}, {step}, {orientation}, {bounds} and {size} are live values and {{ is a brace.").Excludes("rect", "image"),
	form.Field("rect", form.Optional(rectForm), func(i *Item) **image.Rectangle { return &i.Rect },
		"A filled rectangle: [left, top, right, bottom], or {at: [x, y], size: [width, height]}.").Excludes("image"),
	form.Field("image", path, func(i *Item) *Path { return &i.Image }, "A picture at its own size. Of an animated one, the first frame."),
	form.Field("at", canvasPoint, func(i *Item) *image.Point { return &i.At }, "[x, y] in pixels from the canvas's top left.").Needs("text", "image"),
	form.Field("anchor", anchorForm, func(i *Item) *scene.Anchor { return &i.Anchor }, anchorDescription).Default("top-left").Needs("text", "image"),
	form.Field("size", form.Measure(form.Range{Low: 1, High: draw2d.MaxSize}, pixelUnit), func(i *Item) *float64 { return &i.Size },
		"The size of the text, in pixels.").Default("16").Needs("text"),
	form.Field("color", form.Optional(ColorForm), func(i *Item) **frame.Color { return &i.Color },
		"The colour of the text or rectangle. By default black, or white on a dark background.").Needs("text", "rect"),
	form.Field("background", ColorForm, func(i *Item) *frame.Color { return &i.Background }, "The colour of a box behind the text.").Default("transparent").Needs("text"),
	form.Field("font", path, func(i *Item) *Path { return &i.Font }, fontDescription).Needs("text"),
	form.Field("opacity", fraction, func(i *Item) *float64 { return &i.Opacity }, "Multiplies the picture's alpha.").Default("1").Needs("image"),
}}.Form()

const anchorDescription = "The point of the item that sits at `at`."

var anchorForm = form.Map(form.Words(scene.AnchorNames()...), scene.AnchorNamed)

type placedBox struct {
	at, size image.Point
	anchor   scene.Anchor
}

var rectForm = form.Either(cornersForm, form.Map(form.Keys(
	form.Field("at", canvasPoint, func(b *placedBox) *image.Point { return &b.at }, "[x, y] in pixels from the canvas's top left.").Required(),
	form.Field("size", pair("[width, height]", side), func(b *placedBox) *image.Point { return &b.size }, "[width, height] in pixels.").Required(),
	form.Field("anchor", anchorForm, func(b *placedBox) *scene.Anchor { return &b.anchor }, anchorDescription).Default("top-left"),
), func(b placedBox) image.Rectangle { return b.anchor.Place(b.size, b.at) }),
).Called("[left, top, right, bottom] or {at: [x, y], size: [width, height]}")
