package draw2d

import (
	"image"
	"strings"

	"github.com/fogleman/gg"

	"tumble/internal/geom"
)

const (
	// labelRoom is the part of a label's width and height that its text may take.
	labelRoom = 0.8
	// largestEm keeps one letter or digit from filling a label, as a part of its shorter side.
	largestEm = 0.75
	// capitals is the usual height of capital letters, in ems. Lines are centred
	// by it, so that words with and without tails stand level on neighbouring faces.
	capitals = 0.72
)

// Label returns a picture of the background with the text in its middle, as
// large as fits, and broken at spaces where that makes it larger. A style's
// Size, unless 0, is the most that it may be.
func Label(text string, style Style, size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	fill(picture, picture.Rect, style.Background)
	whole := geom.Vec2{X: float64(size.X), Y: float64(size.Y)}
	limit := geom.Mul(min(whole.X, whole.Y), largestEm)
	if style.Size > 0 {
		limit = geom.Mul(whole.Y, style.Size)
	}
	setter := newTypesetter(style.Font)
	lines, em := setter.fit(text, whole.Scale(labelRoom), limit)

	context := gg.NewContextForRGBA(picture)
	context.SetColor(style.Color)
	baseline := geom.Mul(capitals-geom.Mul(float64(len(lines)-1), style.Font.leading), 0.5)
	for _, l := range lines {
		for _, g := range l.glyphs {
			edge, at := setter.outline(g.id), g.at.Add(geom.Vec2{X: geom.Mul(l.width, -0.5), Y: baseline})
			if len(lines) == 1 && len(l.glyphs) == 1 {
				// A lone digit or symbol has no line to stand on, so its ink is centred.
				low, high := edge.extent()
				at = low.Add(high).Scale(-0.5)
			}
			edge.trace(context, em, whole.Scale(0.5).Add(at.Scale(em)))
		}
		context.Fill()
		baseline += style.Font.leading
	}
	return picture
}

// fit returns the lines of the text, and the largest em, up to limit, at which
// they fit the room.
func (t *typesetter) fit(text string, room geom.Vec2, limit float64) ([]line, float64) {
	paragraphs, widths := splitLines(text), map[string]float64{}
	measure := func(word string) float64 {
		if _, known := widths[word]; !known {
			widths[word] = t.set(word).width
		}
		return widths[word]
	}
	fitted := func(width float64, lines int) float64 {
		return min(limit, room.X/width, room.Y/(1+geom.Mul(float64(lines-1), t.font.leading)))
	}
	best, width := wrap(paragraphs, measure, 1e9)
	em := fitted(width, len(best))
	for column := width; column > 1; {
		column = geom.Mul(column, 0.93)
		// A break must earn its place, or two short words would stack for a trifle.
		if texts, width := wrap(paragraphs, measure, column); fitted(width, len(texts)) > geom.Mul(em, 1.05) {
			best, em = texts, fitted(width, len(texts))
		}
	}
	lines := make([]line, len(best))
	for i := range best {
		lines[i] = t.set(best[i])
	}
	return lines, fitted(widest(lines), len(lines))
}

// wrap breaks paragraphs at spaces to fit a column, and returns the width of the widest line.
func wrap(paragraphs []string, measure func(string) float64, column float64) (lines []string, widest float64) {
	for _, paragraph := range paragraphs {
		words := strings.Split(paragraph, " ")
		start, width := 0, measure(words[0])
		for i := 1; i < len(words); i++ {
			if longer := width + measure(" ") + measure(words[i]); longer <= column {
				width = longer
			} else {
				lines, widest = append(lines, strings.Join(words[start:i], " ")), max(widest, width)
				start, width = i, measure(words[i])
			}
		}
		lines, widest = append(lines, strings.Join(words[start:], " ")), max(widest, width)
	}
	return lines, widest
}
