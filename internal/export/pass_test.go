package export

import (
	"context"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tumble/internal/config"
	"tumble/internal/encode"
	"tumble/internal/frame"
	"tumble/internal/kernel"
	"tumble/internal/output"
	"tumble/internal/render"
)

// turningCube returns the reel of a cube that looks different in every frame.
func turningCube(t testing.TB, size, fps string) reel {
	const scene = "objects: [{cube: {faces: {all: {color: red}, front: {color: blue}}}, rotation: [{duration: 1s, axis: [1, 2, 3], degrees: 200}]}]"
	loaded, err := config.Load(t.Context(), config.Request{Inputs: []string{"-"}, Stdin: strings.NewReader(scene), Size: size, FPS: fps})
	if err != nil {
		t.Fatal(err)
	}
	return reel{scene: loaded.Scene, frames: newSelection(run{end: loaded.Scene.Timing.Frames})}
}

func studioOf(workers int) *studio {
	return &studio{batch: output.NewBatch(io.Discard, ""), workers: workers, progress: new(Progress)}
}

func checksum(f *frame.Frame) uint32 {
	if f == nil {
		return 0
	}
	return crc32.ChecksumIEEE(kernel.Bytes(f.Pix))
}

// dawdle shuffles the order in which workers finish.
func dawdle() {
	for range rand.IntN(4) * rand.IntN(20) {
		runtime.Gosched()
	}
}

// A pairEncoder lends the frame's own memory, and records what it was shown.
type pairEncoder struct{ seen [][2]uint32 }

func (e pairEncoder) Encode(position int, before, current *frame.Frame) ([]byte, error) {
	dawdle()
	e.seen[position] = [2]uint32{checksum(before), checksum(current)}
	return kernel.Bytes(current.Pix), nil
}

func TestEverySinkGetsEachFrameWithTheOneBeforeAndInOrder(t *testing.T) {
	r := turningCube(t, "24x24", "120")
	r.frames = newSelection(run{start: 3, end: 50}, run{start: 70, end: 120})
	var want []uint32
	for position := range r.frames.count() {
		f := frame.New(r.scene.Backdrop)
		render.New(r.scene).Draw(f, r.instant(position))
		want = append(want, checksum(f))
	}
	for _, workers := range []int{1, 2, 3, 16} {
		s, pairs, visited := studioOf(workers), pairEncoder{make([][2]uint32, len(want))}, make([]uint32, len(want))
		var written []uint32
		ordered := sink{newEncoder: func() encode.Encoder { return pairs }, differential: true, write: func(data []byte) error {
			dawdle()
			written = append(written, crc32.ChecksumIEEE(data))
			return nil
		}}
		err := s.draw(t.Context(), r, ordered, visiting(func(position int, f *frame.Frame) error {
			visited[position] += checksum(f)
			return nil
		}))
		if err != nil || !slices.Equal(written, want) || !slices.Equal(visited, want) {
			t.Fatalf("%d workers: frames are missing, doubled or out of order (%v)", workers, err)
		}
		for position, before := range append([]uint32{0}, want[:len(want)-1]...) {
			if pairs.seen[position] != [2]uint32{before, want[position]} {
				t.Errorf("%d workers: frame %d came with the wrong neighbour", workers, position)
			}
		}
		if len(s.spareFrames) > 2*workers {
			t.Errorf("%d workers held %d frames", workers, len(s.spareFrames))
		}
	}
}

func TestFailureOrInterruptStopsAllWorkers(t *testing.T) {
	r, full := turningCube(t, "8x8", "500"), errors.New("disk full")
	for _, want := range []error{full, context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s, writes := studioOf(4), 0
		failing := visiting(func(int, *frame.Frame) error { return nil })
		failing.write = func([]byte) error {
			if writes++; writes < 10 {
				return nil
			}
			if errors.Is(want, full) {
				return full
			}
			cancel()
			return nil
		}
		if err := s.draw(ctx, r, failing); !errors.Is(err, want) || writes != 10 {
			t.Errorf("got %v after %d writes, want %v after 10", err, writes, want)
		}
	}
}

func TestFramesThatNoSinkWantsAreNotDrawn(t *testing.T) {
	s, visits := studioOf(2), new(atomic.Int64)
	content := visiting(func(int, *frame.Frame) error {
		visits.Add(1)
		return nil
	})
	content.has = func(int) bool { return true }
	if err := s.draw(t.Context(), turningCube(t, "8x8", "20"), content); err != nil || visits.Load() > 0 || len(s.spareFrames) > 0 {
		t.Errorf("%d visits and %d frames made (%v)", visits.Load(), len(s.spareFrames), err)
	}
}

func TestOutputsWithEqualReelsShareOneDrawing(t *testing.T) {
	r, s := turningCube(t, "8x8", "20"), studioOf(2)
	half := r.scene.Timing.WithFrames(10)
	var recordings []recording
	for _, r := range []reel{r, r.retimed(half), r, r.retimed(half)} {
		recordings = append(recordings, recording{reel: r, sink: visiting(func(int, *frame.Frame) error { return nil })})
	}
	if err := s.complete(t.Context(), recordings...); err != nil || s.progress.Done.Load() != 30 {
		t.Errorf("%d frames were drawn, want 30 (%v)", s.progress.Done.Load(), err)
	}
}

func TestPassMakesNoGarbagePerFrame(t *testing.T) {
	idle := visiting(func(int, *frame.Frame) error { return nil })
	idle.differential, idle.write = true, func([]byte) error { return nil }
	s, r := studioOf(1), turningCube(t, "8x8", "500")
	if allocations := testing.AllocsPerRun(1, func() { _ = s.draw(t.Context(), r, idle) }); allocations > 50 {
		t.Errorf("500 frames took %g allocations", allocations)
	}
}

func TestWorkersAreLimitedByMemory(t *testing.T) {
	const mb = 1 << 20
	for _, c := range []struct {
		wanted, cores int
		cost          int64
		want          int
	}{{8, 2, mb, 8}, {64, 2, 16 * mb, 6}, {64, 32, 16 * mb, 32}, {64, 64, 250 * mb, 2}, {8, 8, 2000 * mb, 1}, {1, 8, mb, 1}} {
		if got := affordable(c.wanted, c.cores, c.cost); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
