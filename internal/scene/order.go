package scene

import (
	"cmp"
	"slices"

	"tumble/internal/geom"
)

// A FaceRef names a face by its place in the scene.
type FaceRef struct{ Object, Face int }

// PaintOrder returns every face, far to near by the depth of its centre at a
// time in the schedules' seconds. Faces at one depth keep the scene's order.
func (s *Scene) PaintOrder(time float64) []FaceRef {
	type ranked struct {
		FaceRef
		z float64
	}
	var faces []ranked
	for i := range s.Objects {
		shape, pose := &s.Objects[i].Shape, s.Pose(&s.Objects[i], time)
		for j, face := range shape.Faces {
			var sum geom.Vec3
			for _, corner := range face.Corners {
				sum = sum.Add(shape.Vertices[corner].Position)
			}
			faces = append(faces, ranked{FaceRef{i, j}, pose.ToCamera.Apply(sum.Scale(1 / float64(len(face.Corners)))).Z})
		}
	}
	slices.SortFunc(faces, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.z, b.z), a.Object-b.Object, a.Face-b.Face)
	})
	order := make([]FaceRef, len(faces))
	for i, face := range faces {
		order[i] = face.FaceRef
	}
	return order
}
