// Package overlay turns a scene's overlay items and its debug display into
// pictures to lay over each frame.
package overlay

import (
	"image"
	"math"

	"tumble/internal/bitmap"
	"tumble/internal/draw2d"
	"tumble/internal/geom"
	"tumble/internal/kernel"
	"tumble/internal/scene"
)

// A Sprite is a premultiplied picture and where its top left corner goes. The
// picture lies within the canvas, starts at (0, 0), may have any stride, 0
// included, and is only for reading.
type Sprite struct {
	At      image.Point
	Picture *image.RGBA
}

// A Painter draws the overlay of one scene, and serves one goroutine.
type Painter struct {
	layers  []layer
	debug   *debugDisplay
	sprites []Sprite
}

// A layer gives one item's sprite at an instant.
type layer func(scene.Instant) Sprite

// New returns a painter for the scene. What never changes is drawn here, once.
func New(s *scene.Scene) *Painter {
	p := &Painter{}
	for _, item := range s.Overlay {
		switch item := item.(type) {
		case scene.Text:
			p.layers = append(p.layers, textLayer(s, item))
		case scene.Box:
			area := item.Rect.Intersect(canvas(s))
			p.layers = append(p.layers, still(Sprite{area.Min, draw2d.Rectangle(area.Size(), item.Color)}))
		case scene.Image:
			p.layers = append(p.layers, still(imageSprite(s, item)))
		}
	}
	if s.Debug {
		p.debug = newDebugDisplay(s)
	}
	return p
}

// Sprites returns the overlay at an instant, in drawing order. It is valid until the next call.
func (p *Painter) Sprites(at scene.Instant) []Sprite {
	p.sprites = p.sprites[:0]
	for _, layer := range p.layers {
		p.add(layer(at))
	}
	if p.debug != nil {
		p.debug.draw(at, p.add)
	}
	return p.sprites
}

func (p *Painter) add(sprite Sprite) {
	if !sprite.Picture.Rect.Empty() {
		p.sprites = append(p.sprites, sprite)
	}
}

func canvas(s *scene.Scene) image.Rectangle {
	return image.Rect(0, 0, s.Backdrop.Width, s.Backdrop.Height)
}

func still(sprite Sprite) layer { return func(scene.Instant) Sprite { return sprite } }

func textLayer(s *scene.Scene, text scene.Text) layer {
	caption := draw2d.NewCaption(draw2d.Style{Font: text.Font, Size: text.Size, Color: text.Color, Background: text.Background})
	var shown string
	var sprite Sprite
	return func(at scene.Instant) Sprite {
		if now := text.Template.Fill(s, at); sprite.Picture == nil || now != shown {
			box := text.Anchor.Place(caption.Set(now), text.At)
			sprite.Picture, sprite.At = caption.Draw(box, canvas(s), text.Anchor.X)
			shown = now
		}
		return sprite
	}
}

func imageSprite(s *scene.Scene, item scene.Image) Sprite {
	whole := item.Anchor.Place(item.Picture.Rect.Size(), item.At)
	area := whole.Intersect(canvas(s))
	picture := &image.RGBA{Rect: image.Rectangle{Max: area.Size()}}
	if area.Empty() {
		return Sprite{Picture: picture}
	}
	corner := item.Picture.Rect.Min.Add(area.Min.Sub(whole.Min))
	picture.Pix, picture.Stride = item.Picture.Pix[item.Picture.PixOffset(corner.X, corner.Y):], item.Picture.Stride
	if item.Opacity < 1 {
		picture = faded(picture, uint32(math.Round(geom.Mul(item.Opacity, 255))))
	}
	return Sprite{area.Min, picture}
}

func faded(picture *image.RGBA, amount uint32) *image.RGBA {
	result := image.NewRGBA(picture.Rect)
	for y := range picture.Rect.Dy() {
		from, to := bitmap.Row(picture, y), bitmap.Row(result, y)
		for x := range to {
			to[x] = kernel.Fade(from[x], amount)
		}
	}
	return result
}
