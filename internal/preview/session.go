// Package preview plays a scene in a browser. It draws each frame with the
// renderer and the PNG encoder that exports use, and loads the scene again
// whenever one of its files is saved.
package preview

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tumble/internal/frame"
	"tumble/internal/scene"
)

// A Source loads the scene afresh. If steerable, it frames the scene for any
// pose. When it fails it still names the files that it tried to read.
type Source func(ctx context.Context, steerable bool) (Loaded, error)

// Loaded is a scene and where it came from.
type Loaded struct {
	Scene *scene.Scene
	// Rate is the scene file's own, at which a pointer steers.
	Rate     frame.Rate
	Files    []string
	Warnings []string
}

// A Session follows one scene as it is edited.
type Session struct {
	title  string
	source Source
	watch  watch
	easels easels

	mutex  sync.Mutex
	latest *revision
}

// A revision is the outcome of one load. It never changes.
type revision struct {
	// good is the last scene that loaded, or nil if none has yet.
	good    *edition
	problem error
	// outdated is closed when there is a newer revision.
	outdated chan struct{}
}

// An edition is a scene that loaded, in the forms that the page can ask for.
type edition struct {
	Loaded
	// toggled is the scene with its debug display switched the other way.
	toggled *scene.Scene
	// steerable is loaded when it is first needed.
	steerable func() *scene.Scene
}

// Open loads the scene for the first time. The title is shown on the page.
func Open(ctx context.Context, title string, source Source) *Session {
	s := &Session{title: title, source: source, easels: newEasels(), latest: &revision{outdated: make(chan struct{})}}
	s.load(ctx)
	return s
}

// Problem returns why the latest load failed, or nil.
func (s *Session) Problem() error { return s.revision().problem }

func (s *Session) revision() *revision {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.latest
}

// follow loads the scene after every save, until ctx ends.
func (s *Session) follow(ctx context.Context) {
	for s.watch.wait(ctx) {
		s.load(ctx)
	}
}

func (s *Session) load(ctx context.Context) {
	started := time.Now()
	loaded, err := s.source(ctx, false)
	if errors.Is(err, context.Canceled) {
		return
	}
	before := s.revision()
	next := &revision{good: before.good, problem: err, outdated: make(chan struct{})}
	files := loaded.Files
	if err == nil {
		next.good = s.newEdition(ctx, loaded)
	} else if before.good != nil {
		files = slices.Concat(files, before.good.Files)
	}
	s.watch.use(files, started)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.latest = next
	close(before.outdated)
}

func (s *Session) newEdition(ctx context.Context, loaded Loaded) *edition {
	toggled := *loaded.Scene
	toggled.Debug = !toggled.Debug
	return &edition{Loaded: loaded, toggled: &toggled, steerable: sync.OnceValue(func() *scene.Scene {
		// The files may hold a mistake by now. The last good scene can still be
		// steered, though it may leave the canvas.
		roomy, err := s.source(ctx, true)
		if err != nil || len(roomy.Scene.Objects) != len(loaded.Scene.Objects) {
			return loaded.Scene
		}
		return roomy.Scene
	})}
}
