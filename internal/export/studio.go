package export

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"tumble/internal/encode"
	"tumble/internal/frame"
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
		if spare.Backdrop == r.scene.Backdrop && len(p.free) < p.capacity {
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

	s.spareFrames = s.spareFrames[:0]
	for _, slot := range p.slots {
		if slot.frame != nil {
			s.spareFrames = append(s.spareFrames, slot.frame)
		}
	}
	return p.err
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
