package geom

// ClipRoom is the capacity with which Clip takes a quad without allocating:
// each side of the rectangle can add a corner.
const ClipRoom = 8

// Clip cuts an outline of homogeneous points (x·w, y·w, w) to the rectangle from
// low to high, reusing its memory. The four cuts meet at the eye, so they also
// remove all that is behind it, and no near plane is needed.
func Clip(outline []Vec3, low, high Vec2) []Vec3 {
	inside := true
	for _, p := range outline {
		inside = inside && p.X >= low.X*p.Z && p.Y >= low.Y*p.Z && p.X <= high.X*p.Z && p.Y <= high.Y*p.Z
	}
	if inside {
		return outline
	}
	for _, inward := range [4]Vec3{{X: 1, Z: -low.X}, {Y: 1, Z: -low.Y}, {X: -1, Z: high.X}, {Y: -1, Z: high.Y}} {
		var buffer [ClipRoom]Vec3
		kept := buffer[:0]
		for i, p := range outline {
			next := outline[(i+1)%len(outline)]
			here, there := inward.Dot(p), inward.Dot(next)
			if here >= 0 {
				kept = append(kept, p)
			}
			// Always cutting from the inner end gives faces that share an edge the same point.
			if here >= 0 && there < 0 {
				kept = append(kept, p.Add(next.Sub(p).Scale(here/(here-there))))
			} else if here < 0 && there >= 0 {
				kept = append(kept, next.Add(p.Sub(next).Scale(there/(there-here))))
			}
		}
		outline = append(outline[:0], kept...)
	}
	return outline
}
