package spec

import (
	"cmp"
	"fmt"
	"strconv"

	"tumble/internal/config/document"
	"tumble/internal/config/form"
	"tumble/internal/geom"
	"tumble/internal/scene"
)

// A Step is one entry of a rotation. At most one of Degrees, Speed, To, Show,
// Pointer and Steps is set; with none, it holds still.
type Step struct {
	Duration Duration
	Ease     scene.Ease

	Degrees *float64
	Axis    geom.Vec3
	Speed   *geom.Vec3
	Local   bool
	To      *geom.Vec3
	Show    string
	Pointer []form.Given[Waypoint]
	Gain    float64
	Repeat  form.Given[int]
	Steps   []Step
}

func stepsForm(step form.Form[Step]) form.Form[[]Step] {
	return form.List("a list of steps", step, 0, MostSteps)
}

var stepForm = form.Recursive("step", func(step form.Form[Step]) form.Form[Step] {
	return form.Record[Step]{Some: []string{"duration", "repeat"}, Keys: []form.Key[Step]{
		form.Field("duration", DurationForm, func(s *Step) *Duration { return &s.Duration },
			"How long the step takes, as in 2s, 500ms or 12f. A step with nothing else holds still."),
		form.Field("degrees", form.Optional(angle), func(s *Step) **float64 { return &s.Degrees },
			"Turns by this much, counter-clockwise seen from the axis's tip. 720 is two turns.").Excludes("speed", "to", "show", "pointer"),
		form.Field("axis", axisForm, func(s *Step) *geom.Vec3 { return &s.Axis }, "x, y, z, or a vector of any length.").Default("y").Needs("degrees"),
		form.Field("speed", form.Optional(angles), func(s *Step) **geom.Vec3 { return &s.Speed },
			"A steady tumble: [x, y, z] in degrees a second.").Excludes("to", "show", "pointer"),
		form.Field("space", form.Choice(form.Is("scene", false), form.Is("world", false), form.Is("local", true)), func(s *Step) *bool { return &s.Local },
			"Whose axes the step turns about: the scene's, or with local the object's own.").Default("scene").Needs("degrees", "speed"),
		form.Field("to", form.Optional(angles), func(s *Step) **geom.Vec3 { return &s.To }, "Takes the shortest way to this orientation.").Excludes("show", "pointer"),
		form.Field("show", form.Words(sideNames[:]...), func(s *Step) *string { return &s.Show },
			"Takes the shortest way to this face looking along +z, upright.").Excludes("pointer"),
		form.Field("pointer", waypointsForm, func(s *Step) *[]form.Given[Waypoint] { return &s.Pointer },
			"Steers by a pointer that passes each [time, x, y], in pixels from the canvas's centre, y down."),
		form.Field("gain", number, func(s *Step) *float64 { return &s.Gain },
			"Degrees a frame for each pixel of the pointer's offset.").Default(strconv.FormatFloat(scene.DefaultGain, 'f', -1, 64)).Needs("pointer"),
		form.Field("ease", easeForm(), func(s *Step) *scene.Ease { return &s.Ease },
			"How the motion speeds up and slows down: a name such as in-out-sine, cubic-bezier(x1, y1, x2, y2) or steps(n).").Default("linear"),
		form.Field("repeat", form.Located(form.Int(form.Number(form.Range{High: MostSteps, Step: 1}))), func(s *Step) *form.Given[int] { return &s.Repeat },
			"Runs steps this many times.").Needs("steps").Excludes("duration", "ease", "degrees", "speed", "to", "show", "pointer"),
		form.Field("steps", stepsForm(step), func(s *Step) *[]Step { return &s.Steps }, "The steps to repeat.").Needs("repeat"),
	}}.Form()
})

var axisForm = form.Either(
	form.Choice(form.Is("x", geom.Vec3{X: 1}), form.Is("y", geom.Vec3{Y: 1}), form.Is("z", geom.Vec3{Z: 1})),
	direction,
).Called("x, y, z or a vector such as [1, 2, 0]")

// A Waypoint is where the pointer is at some time in its step.
type Waypoint struct {
	Time   Duration
	Offset geom.Vec2
}

var waypointsForm = form.List("a list of [time, x, y]", form.Located(form.Tuple("[time, x, y]",
	form.Field("time", DurationForm, func(w *Waypoint) *Duration { return &w.Time }, "From the start of the step."),
	form.Field("x", number, func(w *Waypoint) *float64 { return &w.Offset.X }, "Pixels to the right of the canvas's centre."),
	form.Field("y", number, func(w *Waypoint) *float64 { return &w.Offset.Y }, "Pixels below the canvas's centre."),
)), 1, MostSteps)

func easeForm() form.Form[scene.Ease] {
	f := form.Parsed("an ease", "", func(text string) (scene.Ease, bool) {
		ease, err := scene.ParseEase(text)
		return ease, err == nil
	})
	f.Advise = func(v document.Value) string {
		text, _ := v.Text()
		_, err := scene.ParseEase(text)
		return cmp.Or(form.Suggest(text, scene.EaseNames()), fmt.Sprint(err))
	}
	f.Schema = func(defined form.Definitions) form.Schema {
		return form.Schema{AnyOf: []form.Schema{form.Words(scene.EaseNames()...).Schema(defined), {Type: form.Types{"string"}, Pattern: `^[-a-zA-Z ]+\(.*\) *$`}}}
	}
	return f
}
