package cli

import (
	"bytes"
	"io"
	"os"

	"golang.org/x/term"

	"tumble/internal/config"
	"tumble/internal/export"
)

// maxPipedScene is past the size at which the loader refuses a scene.
const maxPipedScene = 256 << 20

// rereadable reads a scene that comes from standard input, and gives it afresh at each call.
func rereadable(request config.Request) (func() io.Reader, error) {
	var piped []byte
	if request.Inputs[0] == "-" {
		var err error
		if piped, err = io.ReadAll(io.LimitReader(request.Stdin, maxPipedScene)); err != nil {
			return nil, export.Mistakef("cannot read standard input: %w", err)
		}
	}
	return func() io.Reader { return bytes.NewReader(piped) }, nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
