package overlay

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"tumble/internal/draw2d"
	"tumble/internal/frame"
	"tumble/internal/geom"
	"tumble/internal/scene"
)

const debugValues = `frame {frame} of {frames}, {time} s, step {step}
orientation {orientation}
bounds {bounds}
size {size}`

// mostTags is how many faces are named, nearest first. More could not be read.
const mostTags = 48

// A debugDisplay outlines every face, tags it with its place in the paint order
// and its name, and lists the live values.
type debugDisplay struct {
	scene  *scene.Scene
	style  draw2d.Style
	values layer
	tags   []*draw2d.Caption
	sheet  draw2d.Sheet
	edges  [][2]geom.Vec2
}

// A tag is the text for one face, and the point that it is centred on.
type tag struct {
	text string
	at   image.Point
}

func newDebugDisplay(s *scene.Scene) *debugDisplay {
	size := geom.Clamp(float64(min(s.Backdrop.Width, s.Backdrop.Height)/40), 9, 96)
	style := draw2d.Style{Font: draw2d.DefaultFont(), Size: size, Color: frame.Opaque(255, 255, 255), Background: frame.WithAlpha(12, 14, 20, 200)}
	template, err := scene.ParseTemplate(debugValues)
	if err != nil {
		panic(err)
	}
	values := scene.Text{Template: template, Font: style.Font, Size: size, Color: style.Color, Background: style.Background}
	return &debugDisplay{scene: s, style: style, values: textLayer(s, values)}
}

func (d *debugDisplay) draw(at scene.Instant, add func(Sprite)) {
	tags := d.trace(at.Time)
	add(d.outlines(at.Time))
	var placed []image.Rectangle
	for i, tag := range tags {
		if i == len(d.tags) {
			d.tags = append(d.tags, draw2d.NewCaption(d.style))
		}
		box := scene.AnchorNamed("center").Place(d.tags[i].Set(tag.text), tag.at)
		// Opposite faces often share a centre, so a tag moves down until it is clear.
		for slices.ContainsFunc(placed, box.Overlaps) {
			box = box.Add(image.Pt(0, box.Dy()/4))
		}
		placed = append(placed, box)
		picture, corner := d.tags[i].Draw(box, canvas(d.scene), 0)
		add(Sprite{corner, picture})
	}
	add(d.values(at))
}

// trace collects the edges of all faces in view, and returns their tags, nearest first.
func (d *debugDisplay) trace(time float64) (tags []tag) {
	tracers := make([]*scene.Tracer, len(d.scene.Objects))
	for i := range tracers {
		tracers[i] = d.scene.Trace(&d.scene.Objects[i], time)
	}
	d.edges = d.edges[:0]
	order := d.scene.PaintOrder(time)
	for place, ref := range slices.Backward(order) {
		face := &d.scene.Objects[ref.Object].Shape.Faces[ref.Face]
		outline := tracers[ref.Object].Outline(face.Corners)
		var sum geom.Vec2
		var perimeter float64
		for i, point := range outline {
			next := outline[(i+1)%len(outline)]
			d.edges = append(d.edges, edge(point, next))
			sum, perimeter = sum.Add(point), perimeter+next.Sub(point).Length()
		}
		// A mesh's faces are tagged only where there is room.
		if perimeter > 0 && len(tags) < mostTags && (face.Name != "" || perimeter > geom.Mul(d.style.Size, 16)) {
			centre := sum.Scale(1 / float64(len(outline)))
			tags = append(tags, tag{strconv.Itoa(place+1) + "  " + d.name(ref), image.Pt(int(centre.X), int(centre.Y))})
		}
	}
	// An edge that two faces share is drawn once: twice would undo its anti-aliasing.
	slices.SortFunc(d.edges, func(a, b [2]geom.Vec2) int { return cmp.Or(compare(a[0], b[0]), compare(a[1], b[1])) })
	d.edges = slices.Compact(d.edges)
	return tags
}

// edge returns the same line whichever face it is reached from.
func edge(a, b geom.Vec2) [2]geom.Vec2 {
	if compare(a, b) > 0 {
		a, b = b, a
	}
	return [2]geom.Vec2{a, b}
}

func compare(a, b geom.Vec2) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// name returns a face's name as the scene file's keys spell it.
func (d *debugDisplay) name(ref scene.FaceRef) string {
	name := d.scene.Objects[ref.Object].Shape.Faces[ref.Face].Name
	if name == "" {
		name = fmt.Sprintf("faces[%d]", ref.Face)
	}
	if len(d.scene.Objects) > 1 {
		name = fmt.Sprintf("[%d] %s", ref.Object, name)
	}
	return name
}

// outlines draws the traced edges bright on dark, so that they show on any picture.
func (d *debugDisplay) outlines(time float64) Sprite {
	width := math.Max(geom.Mul(d.style.Size, 1.0/12), 1)
	area := d.scene.Bounds(time).Pixels().Inset(-2 * int(width+2)).Intersect(canvas(d.scene))
	corner := geom.Vec2{X: float64(area.Min.X), Y: float64(area.Min.Y)}
	for i, ends := range d.edges {
		d.edges[i] = [2]geom.Vec2{ends[0].Sub(corner), ends[1].Sub(corner)}
	}
	picture := d.sheet.Reset(area.Size())
	d.sheet.Stroke(d.edges, width+1.5, frame.WithAlpha(0, 0, 0, 150))
	d.sheet.Stroke(d.edges, width, frame.Opaque(70, 255, 170))
	return Sprite{area.Min, picture}
}
