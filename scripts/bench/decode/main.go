// Command decode decodes the pictures that it is given, in parallel, and does
// nothing with them. The benchmark compares whole runs with it.
package main

import (
	"log"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"tumble/internal/picture"
)

func main() {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range os.Args[1:] {
		group.Go(func() error {
			file, err := picture.Open(path)
			if err == nil {
				_, err = file.Decode()
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
}
