package scene

import (
	"math"
	"sort"

	"tumble/internal/geom"
)

// nudge keeps an instant that is exactly a boundary from rounding to just before it.
const nudge = 1e-9

// A Schedule gives an object's orientation at any time. It is immutable.
type Schedule struct {
	stages []stage
	// end is the pose that holds from duration on.
	end      geom.Rotation
	duration float64
}

// A stage is a step in its place in the schedule.
type stage struct {
	start, duration float64
	from            geom.Rotation
	ease            Ease
	path            path
}

// NewSchedule returns the schedule that runs the steps in order from a starting
// pose. With no steps, that pose holds for ever.
func NewSchedule(start geom.Rotation, steps []Step) *Schedule {
	s := &Schedule{end: start, stages: make([]stage, 0, len(steps))}
	still := steady(geom.Vec3{}, 0)
	var lost float64
	for _, step := range steps {
		route := still
		if step.Motion != nil {
			route = step.Motion(s.end, step.Duration)
		}
		s.stages = append(s.stages, stage{s.duration, step.Duration, s.end, step.Ease, route})
		s.end = s.end.Then(route.at(1))
		// Kahan's sum, so that late steps of a long schedule still start on their frames.
		length := step.Duration + lost
		sum := max(s.duration+length, s.duration)
		s.duration, lost = sum, length-(sum-s.duration)
	}
	return s
}

// Duration returns the length of all steps together, in seconds.
func (s *Schedule) Duration() float64 { return s.duration }

// Marks returns the second at which each step starts.
func (s *Schedule) Marks() []float64 {
	marks := make([]float64, len(s.stages))
	for i := range s.stages {
		marks[i] = s.stages[i].start
	}
	return marks
}

// StepAt returns the index, from 0, of the step that is under way or was last.
// Without steps it is 0.
func (s *Schedule) StepAt(seconds float64) int {
	return sort.Search(len(s.stages)-1, func(i int) bool { return s.stages[i+1].start > seconds+nudge })
}

// At returns the orientation at a time. Before the start and after the end it holds.
func (s *Schedule) At(seconds float64) geom.Rotation {
	seconds = max(seconds, 0)
	if seconds+nudge >= s.duration {
		return s.end
	}
	stage := &s.stages[s.StepAt(seconds)]
	return stage.from.Then(stage.path.at(stage.ease.at(stage.passed(seconds))))
}

// passed returns the part of the stage's time that is over.
func (s *stage) passed(seconds float64) float64 {
	return geom.Clamp((seconds-s.start)/s.duration, 0, 1)
}

// An arc is the poses within half degrees of middle, about an axis of the scene.
type arc struct {
	middle geom.Rotation
	axis   geom.Vec3
	half   float64
}

// arcs returns every pose from the start until a time, and no other.
func (s *Schedule) arcs(until float64) []arc {
	arcs := []arc{{middle: s.At(until)}}
	for i := range s.stages {
		stage := &s.stages[i]
		if stage.start >= until {
			break
		}
		if stage.duration > 0 {
			for _, visited := range stage.ease.visited(stage.passed(until)) {
				arcs = stage.appendArcs(arcs, visited)
			}
		}
	}
	return arcs
}

func (s *stage) appendArcs(arcs []arc, progress interval) []arc {
	first, last := s.path.find(progress.low), s.path.find(progress.high)
	for i := first; i <= last; i++ {
		leg, part := &s.path[i], progress
		if i > first {
			part.low = leg.begin
		}
		if i < last {
			part.high = s.path[i+1].begin
		}
		middle := s.from.Then(leg.at(geom.Lerp(part.low, part.high, 0.5)))
		half := math.Abs(geom.Mul(leg.degrees, geom.Mul(part.high-part.low, 0.5)))
		arcs = append(arcs, arc{middle, leg.axis.Unit(), min(half, 180)})
	}
	return arcs
}

// arcs returns every pose in which the scene can show the object. Motion blur
// adds none, since past either end time wraps or holds.
func (s *Scene) arcs(object *Object) []arc {
	if s.Steerable {
		return everyPose()
	}
	arcs := object.Schedule.arcs(s.Duration)
	if s.Poster != nil {
		arcs = append(arcs, arc{middle: object.Schedule.At(*s.Poster)})
	}
	return arcs
}

// everyPose returns whole turns that pass within a few degrees of any orientation.
func everyPose() (arcs []arc) {
	const spacing = 10
	for roll := 0.0; roll < 360; roll += spacing {
		for tilt := -90.0; tilt <= 90; tilt += spacing {
			arcs = append(arcs, arc{geom.Turn(geom.Vec3{Z: 1}, roll).Then(geom.Turn(geom.Vec3{X: 1}, tilt)), geom.Vec3{Y: 1}, 180})
		}
	}
	return arcs
}
