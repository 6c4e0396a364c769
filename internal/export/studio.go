package export

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"tumble/internal/encode"
	"tumble/internal/encode/png"
	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/output"
	"tumble/internal/render"
	"tumble/internal/scene"
)

// How much memory the frames in flight may take. Workers beyond the number of
// cores gain nothing, so they get only the smaller sum.
const (
	memoryForCores  = 600 << 20
	memoryForExtras = 96 << 20
)

// Progress counts the steps of a run. Any goroutine may read it at any time.
type Progress struct{ Done, Total atomic.Int64 }

// A sink is one use of every frame of a reel.
type sink struct {
	// newEncoder is called once for each frame that is in flight at one time. The
	// index that its encoders get is the position in the reel.
	newEncoder   func() encode.Encoder
	differential bool
	// write, if set, gets each frame's bytes in order. Without it, the encoders
	// deliver what they make themselves, in any order.
	write func(data []byte) error
	// has, if set, reports that the sink can do without a frame. It is asked once for each.
	has func(position int) bool
}

// A visitor is an encoder that yields no bytes. The frame is only lent to it.
type visitor func(position int, f *frame.Frame) error

func (v visitor) Encode(position int, _, f *frame.Frame) ([]byte, error) { return nil, v(position, f) }

// visiting returns a sink that calls visit from all workers, in any order.
func visiting(visit visitor) sink {
	return sink{newEncoder: func() encode.Encoder { return visit }}
}

// A studio draws one reel after another, keeping frames and renderers between
// them. It is used by one goroutine.
type studio struct {
	batch    *output.Batch
	workers  int
	progress *Progress

	spareFrames []*frame.Frame
	// spareStills and lentStills are PNG encoders, whose tables take longer to make than a small still.
	stillsMutex             sync.Mutex
	spareStills, lentStills []stillEncoder
	// The renderers are those of scene, one for each worker that has drawn it.
	scene     *scene.Scene
	renderers []*render.Renderer
}

// draw draws each frame of a reel once, on all workers, and passes it to every sink.
func (s *studio) draw(ctx context.Context, r reel, sinks ...sink) error {
	p := newPass(r, sinks, s.progress)
	workers := s.staff(p)
	if s.scene != r.scene {
		s.scene, s.renderers = r.scene, nil
	}
	s.renderers = append(s.renderers, make([]*render.Renderer, max(workers-len(s.renderers), 0))...)
	for _, spare := range s.spareFrames {
		if len(p.free) < p.capacity && alike(spare.Backdrop, r.scene.Backdrop) {
			spare.Backdrop = r.scene.Backdrop
			p.free = append(p.free, p.newSlot(spare))
		}
	}

	work := func(worker int) {
		if s.renderers[worker] == nil {
			s.renderers[worker] = render.New(r.scene)
		}
		p.work(ctx, s.renderers[worker])
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()

	s.spareStills, s.lentStills = append(s.spareStills, s.lentStills...), s.lentStills[:0]
	s.spareFrames = s.spareFrames[:0]
	for _, slot := range p.slots {
		if slot.frame != nil {
			s.spareFrames = append(s.spareFrames, slot.frame)
		}
	}
	return p.err
}

// alike reports whether a frame on one backdrop is also one on the other, as for
// the scenes of a batch.
func alike(a, b *frame.Backdrop) bool {
	if a == b || a.Height != b.Height {
		return a == b
	}
	for y := range a.Height {
		if !bytes.Equal(kernel.Bytes(a.Premultiplied(y)), kernel.Bytes(b.Premultiplied(y))) {
			return false
		}
	}
	return true
}

// stillEncoder lends a PNG encoder until the end of the pass. Any worker may call it.
func (s *studio) stillEncoder(level png.Level) (e stillEncoder) {
	s.stillsMutex.Lock()
	defer s.stillsMutex.Unlock()
	if i := slices.IndexFunc(s.spareStills, func(e stillEncoder) bool { return e.level == level }); i >= 0 {
		e = s.spareStills[i]
		s.spareStills = slices.Delete(s.spareStills, i, i+1)
	} else {
		e = stillEncoder{png.NewEncoder(level), level}
	}
	s.lentStills = append(s.lentStills, e)
	return e
}

// staff decides how many frames a pass may have in flight, and returns how many
// workers it gets.
func (s *studio) staff(p *pass) (workers int) {
	cores, cost := runtime.GOMAXPROCS(0), frameCost(p.reel.scene, len(p.sinks))
	workers = affordable(min(s.workers, max(p.count, 1)), cores, cost)
	p.capacity = workers
	if p.ordered {
		// Spare frames let the others go on while one worker is slow or is writing.
		p.capacity = max(affordable(2*workers, 2*cores, cost), 2)
	}
	return workers
}

// frameCost estimates the bytes that drawing and encoding one frame hold.
func frameCost(s *scene.Scene, sinks int) int64 {
	const encoderTables = 1 << 20
	pixels := int64(s.Backdrop.Width) * int64(s.Backdrop.Height)
	return render.Memory(s) + 4*pixels + int64(sinks)*(3*pixels+encoderTables)
}

// affordable returns how many of the wanted things, of which some are useful, to
// have at once if each costs so many bytes.
func affordable(wanted, useful int, cost int64) int {
	return min(wanted, max(1, min(useful, int(memoryForCores/cost)), int(memoryForExtras/cost)))
}
