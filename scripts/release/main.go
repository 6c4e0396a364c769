// Command release writes what ships beside the program into the folder given:
// shell completions, manual pages and licence notices. goreleaser runs it.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./scripts/release FOLDER")
		os.Exit(2)
	}
	if err := writeAll(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func writeAll(folder string) error {
	completions, manual := filepath.Join(folder, "completions"), filepath.Join(folder, "man")
	if err := errors.Join(os.MkdirAll(completions, 0o755), os.MkdirAll(manual, 0o755)); err != nil {
		return err
	}
	return errors.Join(writeCompletions(completions), writeManual(manual), writeNotices(filepath.Join(folder, "NOTICES.txt")))
}
