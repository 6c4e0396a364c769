// Package manifest describes a render in JSON: its files, and for each frame the
// ground truth of what is where. Nothing in it depends on the machine or the run.
package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"iter"
	"math"
	"slices"

	"tumble/internal/geom"
	"tumble/internal/scene"
)

// version rises when a key changes its meaning or goes. New keys leave it as it is.
const version = 1

// An Output is a file, or the pattern of a sequence, which has no hash of its own.
type Output struct {
	File   string `json:"file"`
	Format string `json:"format"`
	Frames int    `json:"frames"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256,omitempty"`
}

// A Frame is an instant and the file that shows it.
type Frame struct {
	At           scene.Instant
	File, SHA256 string
}

type head struct {
	Version int      `json:"version"`
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	FPS     float64  `json:"fps"`
	Rate    [2]int64 `json:"rate"`
	Total   int      `json:"total_frames"`
	Outputs []Output `json:"outputs"`
	Objects []shape  `json:"objects"`
}

type shape struct {
	Corners [][3]float64 `json:"corners"`
	Faces   []face       `json:"faces"`
}

type face struct {
	Name    string `json:"name,omitempty"`
	Corners []int  `json:"corners"`
}

type entry struct {
	Frame   int         `json:"frame"`
	File    string      `json:"file"`
	SHA256  string      `json:"sha256"`
	Time    float64     `json:"time"`
	Bounds  *[4]float64 `json:"bounds"`
	Objects []placement `json:"objects"`
}

type placement struct {
	Pose    pose          `json:"pose"`
	Corners []*[2]float64 `json:"corners"`
}

type pose struct {
	Position    [3]float64 `json:"position"`
	Orientation [3]float64 `json:"orientation"`
	Quaternion  [4]float64 `json:"quaternion"`
}

// Write writes the manifest, one frame to a line and without holding them all.
func Write(w io.Writer, s *scene.Scene, outputs []Output, frames iter.Seq[Frame]) error {
	rate := s.Timing.Rate
	h := head{version, s.Backdrop.Width, s.Backdrop.Height, rate.FPS(), [2]int64{rate.Num, rate.Den}, s.Timing.Frames, outputs, []shape{}}
	for i := range s.Objects {
		h.Objects = append(h.Objects, describeShape(&s.Objects[i].Shape))
	}
	text, err := json.Marshal(h)
	if err != nil {
		return err
	}
	if _, err := w.Write(append(bytes.TrimSuffix(text, []byte("}")), `,"frames":[`...)); err != nil {
		return err
	}
	separator := "\n"
	for f := range frames {
		if text, err = json.Marshal(describeFrame(s, h.Objects, f)); err != nil {
			return err
		}
		if _, err := w.Write(append([]byte(separator), text...)); err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err = io.WriteString(w, "\n]}\n")
	return err
}

// describeShape keeps a mesh's vertices as the user numbered them. A cube, whose
// faces each have their own, gets each corner once, sorted by x, then y, then z.
func describeShape(s *scene.Shape) shape {
	described := shape{Corners: [][3]float64{}, Faces: []face{}}
	for _, vertex := range s.Vertices {
		described.Corners = append(described.Corners, triple(vertex.Position))
	}
	isCube := len(s.Faces) > 0 && s.Faces[0].Name != ""
	if isCube {
		slices.SortFunc(described.Corners, func(a, b [3]float64) int {
			return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]), cmp.Compare(a[2], b[2]))
		})
		described.Corners = slices.Compact(described.Corners)
	}
	for _, f := range s.Faces {
		corners := slices.Clone(f.Corners)
		if isCube {
			for i, vertex := range corners {
				corners[i] = slices.Index(described.Corners, triple(s.Vertices[vertex].Position))
			}
		}
		described.Faces = append(described.Faces, face{f.Name, corners})
	}
	return described
}

func describeFrame(s *scene.Scene, shapes []shape, f Frame) entry {
	e := entry{Frame: f.At.Frame, File: f.File, SHA256: f.SHA256, Time: rounded(f.At.Time/s.Pace, 1e9), Objects: []placement{}}
	if b := s.Bounds(f.At.Time); b != (scene.Rect{}) {
		e.Bounds = &[4]float64{pixels(b.Min.X), pixels(b.Min.Y), pixels(b.Max.X), pixels(b.Max.Y)}
	}
	lens := s.Lens()
	for i := range s.Objects {
		at := s.Pose(&s.Objects[i], f.At.Time)
		placed := placement{describePose(s.Objects[i].Position, at.Orientation), make([]*[2]float64, len(shapes[i].Corners))}
		for j, corner := range shapes[i].Corners {
			if point, inFront := lens.Project(at.ToCamera.Apply(geom.Vec3{X: corner[0], Y: corner[1], Z: corner[2]})); inFront {
				placed.Corners[j] = &[2]float64{pixels(point.X), pixels(point.Y)}
			}
		}
		e.Objects = append(e.Objects, placed)
	}
	return e
}

func describePose(position geom.Vec3, turn geom.Rotation) pose {
	p := pose{triple(position), triple(turn.Angles()), [4]float64{turn.W, turn.V.X, turn.V.Y, turn.V.Z}}
	for i, angle := range p.Orientation {
		p.Orientation[i] = rounded(angle, 1e6)
	}
	for i, part := range p.Quaternion {
		p.Quaternion[i] = rounded(part, 1e9)
	}
	return p
}

func triple(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func pixels(x float64) float64 { return rounded(x, 1e4) }

// rounded returns x to the nearest 1/scale, and never -0.
func rounded(x, scale float64) float64 {
	if x = math.Round(geom.Mul(x, scale)) / scale; x == 0 {
		return 0
	}
	return x
}
