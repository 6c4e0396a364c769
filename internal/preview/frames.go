package preview

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"runtime"
	"strconv"

	"tumble/internal/encode/png"
	"tumble/internal/frame"
	"tumble/internal/render"
	"tumble/internal/scene"
)

// serveFrame sends frame number index as a PNG, with the debug display if debug
// is true. With steer, which is a steering as JSON, it shows the steered pose and
// gives that in the Pose header.
func (s *Session) serveFrame(w http.ResponseWriter, r *http.Request) {
	query, good := r.URL.Query(), s.revision().good
	index, err := strconv.Atoi(query.Get("index"))
	if good == nil || err != nil || index < 0 || index >= good.Scene.Timing.Frames {
		http.Error(w, "there is no such frame", http.StatusNotFound)
		return
	}
	shown, debug := good.Scene, query.Get("debug") == "true"
	if query.Has("steer") {
		steering, err := parseSteering(query.Get("steer"), len(shown.Objects))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		var reached pose
		shown, reached = steering.apply(good, index)
		shown.Debug = debug
		text, _ := json.Marshal(reached) // Its numbers are finite, so this cannot fail.
		w.Header().Set("Pose", string(text))
	} else if debug != shown.Debug {
		shown = good.toggled
	}

	easel := s.easels.take(r.Context())
	if easel == nil {
		return
	}
	picture := easel.draw(shown, index)
	// The easel goes back before the write, which a stalled browser could hold up.
	s.easels <- easel
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Content-Length", strconv.Itoa(len(picture)))
	_, _ = w.Write(picture) // It fails only if the browser has stopped waiting.
}

// An easel is the memory for drawing one frame at a time.
type easel struct {
	scene    *scene.Scene
	renderer *render.Renderer
	frame    *frame.Frame
	encoder  *png.Encoder
}

// easels holds those that are free, and so bounds the work and the memory of all requests.
type easels chan *easel

func newEasels() easels {
	free := make(easels, min(runtime.GOMAXPROCS(0), 4))
	for range cap(free) {
		free <- &easel{encoder: png.NewEncoder(png.Fast)}
	}
	return free
}

// take waits for an easel. It returns nil if the browser no longer wants the frame.
func (free easels) take(ctx context.Context) *easel {
	select {
	case <-ctx.Done():
	case e := <-free:
		if ctx.Err() == nil {
			return e
		}
		free <- e
	}
	return nil
}

func (e *easel) draw(s *scene.Scene, index int) []byte {
	if e.scene != s {
		e.scene, e.renderer = s, render.New(s)
	}
	if e.frame == nil || e.frame.Backdrop != s.Backdrop {
		e.frame = frame.New(s.Backdrop)
	}
	e.renderer.Draw(e.frame, s.Frame(index))
	return bytes.Clone(e.encoder.Encode(e.frame))
}
