// Tumble renders turning cubes and meshes to PNG frames, GIF and other formats.
package main

import (
	"os"

	"tumble/internal/cli"
)

func main() { os.Exit(cli.Main()) }
