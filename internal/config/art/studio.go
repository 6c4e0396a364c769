package art

import (
	"context"
	"fmt"
	"image"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"tumble/internal/draw2d"
	"tumble/internal/geom"
	"tumble/internal/picture"
	"tumble/internal/texture"
)

const (
	// mostTexels bounds all of a scene's textures together, at 1 GiB.
	mostTexels = 1 << 28
	// decodedAtOnce bounds the pixels being decoded, at three phone photographs.
	decodedAtOnce = 40_000_000
	// Under smallJob pixels, starting a goroutine costs more than it saves.
	smallJob = 1 << 14
)

// A Studio takes orders for art, then makes it all at once, so that each file is
// decoded once and each Art is made once. The zero value is ready.
type Studio struct {
	works   map[order]*Work
	batches []*batch
	byFile  map[*picture.File]*batch
}

type order struct {
	art  Art
	wrap texture.Wrap
}

// A batch is the works made from one file, or from none.
type batch struct {
	file  *picture.File
	works []*Work
	err   error
}

// A Work is an order, and after Make its results.
type Work struct {
	// Frames is set if Texture ordered the work, Edge if Plain did, and First if Picture did.
	Frames []*texture.Texture
	Edge   *texture.Texture
	First  *image.RGBA
	// Delays holds the seconds for which each of an animation's Frames shows.
	Delays []float64

	order
	size                               image.Point
	wantsFrames, wantsEdge, wantsFirst bool
}

// Texture orders art for a face that is at most view pixels wide and high.
func (s *Studio) Texture(a Art, wrap texture.Wrap, view geom.Vec2) *Work {
	work := s.place(order{a, wrap}, a.detail(view))
	work.wantsFrames = true
	return work
}

// Plain orders the colour of the art's edges.
func (s *Studio) Plain(a Art) *Work {
	work := s.place(order{a, texture.Clamp}, a.detail(geom.Vec2{X: 64, Y: 64}))
	work.wantsEdge = true
	return work
}

// Picture orders the first frame of a picture, at no less than size unless it is smaller.
func (s *Studio) Picture(a Art, size image.Point) *Work {
	work := s.place(order{a, texture.Clamp}, image.Pt(min(size.X, a.Size().X), min(size.Y, a.Size().Y)))
	work.wantsFirst = true
	return work
}

// Check orders only that the file be decoded, to learn whether it can be.
func (s *Studio) Check(file *picture.File) { s.batchOf(file) }

func (s *Studio) place(o order, size image.Point) *Work {
	batch, work := s.batchOf(o.art.File), s.works[o]
	if work == nil {
		work = &Work{order: o}
		s.works[o], batch.works = work, append(batch.works, work)
	}
	work.size = image.Pt(max(work.size.X, size.X), max(work.size.Y, size.Y))
	return work
}

func (s *Studio) batchOf(file *picture.File) *batch {
	if s.byFile == nil {
		s.works, s.byFile = map[order]*Work{}, map[*picture.File]*batch{}
	}
	if s.byFile[file] == nil {
		s.byFile[file] = &batch{file: file}
		s.batches = append(s.batches, s.byFile[file])
	}
	return s.byFile[file]
}

// Make fills in every Work. It calls failed for each file that cannot be decoded,
// and returns an error if it is cancelled or the art is past the limit.
func (s *Studio) Make(ctx context.Context, failed func(*picture.File, error)) error {
	texels := 0
	for _, b := range s.batches {
		texels += b.texels()
	}
	if err := checkTexels(texels); err != nil {
		return err
	}
	cores := runtime.GOMAXPROCS(0)
	memory, painters := semaphore.NewWeighted(decodedAtOnce), make(chan struct{}, cores)
	var running sync.WaitGroup
	for _, b := range s.batches {
		pixels := b.pixels()
		// The floor leaves room for one file a core, and no more.
		weight := int64(min(max(pixels, decodedAtOnce/cores), decodedAtOnce))
		if memory.Acquire(ctx, weight) != nil {
			break
		}
		start(&running, pixels, func() {
			b.make(ctx, painters)
			memory.Release(weight)
		})
	}
	running.Wait()
	for _, b := range s.batches {
		if b.err != nil {
			failed(b.file, b.err)
		}
	}
	return ctx.Err()
}

func checkTexels(texels int) error {
	if texels > mostTexels {
		return fmt.Errorf("the faces need %d texels, more than the limit of %d; use smaller pictures, or fewer different ones", texels, mostTexels)
	}
	return nil
}

// start runs a job over so many pixels, beside the caller if that pays.
func start(running *sync.WaitGroup, pixels int, job func()) {
	if pixels < smallJob {
		job()
	} else {
		running.Go(job)
	}
}

func (b *batch) pixels() int {
	if b.file == nil {
		return b.texels()
	}
	return b.file.Width * b.file.Height
}

func (b *batch) texels() (sum int) {
	for _, work := range b.works {
		sum += work.size.X * work.size.Y
	}
	return sum
}

// leastShrink returns how many times smaller than the file's own pixels every work is.
func (b *batch) leastShrink() float64 {
	least := math.Inf(1)
	for _, work := range b.works {
		own := work.art.Size()
		least = min(least, float64(own.X)/float64(work.size.X), float64(own.Y)/float64(work.size.Y))
	}
	return least
}

func (b *batch) make(ctx context.Context, painters chan struct{}) {
	var decoded *picture.Picture
	if b.file != nil {
		if decoded, b.err = b.file.DecodeSmall(b.leastShrink()); b.err != nil {
			return
		}
		if b.err = checkTexels(b.texels() * len(decoded.Delays)); b.err != nil {
			return
		}
	}
	var running sync.WaitGroup
	for _, work := range b.works {
		if ctx.Err() != nil {
			break
		}
		painters <- struct{}{}
		start(&running, b.pixels(), func() {
			work.make(decoded)
			<-painters
		})
	}
	running.Wait()
}

func (w *Work) make(decoded *picture.Picture) {
	frames := w.art.paint(decoded, w.size)
	if w.wantsFirst {
		w.First = frames[0]
	}
	if w.wantsEdge {
		w.Edge = texture.New(draw2d.Rectangle(image.Pt(1, 1), edgeColor(frames[0])), texture.Clamp)
	}
	if !w.wantsFrames {
		return
	}
	for i, frame := range frames {
		w.Frames, frames[i] = append(w.Frames, texture.New(frame, w.wrap)), nil
	}
	if len(frames) > 1 {
		w.Delays = decoded.Delays
	}
}
