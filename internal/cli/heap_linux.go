package cli

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// ballast is never touched, so it takes no memory. It makes the collector wait for
// more garbage, where it would otherwise run after every few pictures of a batch.
var ballast []byte

// prepareHeap has the start of the heap, enough for a 1080p render, backed by 2 MB
// pages, which most distributions give only to programs that ask. A run is so short
// that touching its memory for the first time, 4 kB at a time, is a tenth to a
// fifth of it.
func prepareHeap() {
	// Under ulimit -v or -d, addresses count even if they are never touched.
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
			return
		}
	}
	ballast = make([]byte, 16<<20)
	runtime.KeepAlive(ballast)
	// Go cannot be asked, but the advice stays with the addresses after the block is
	// freed, and the heap grows into them.
	if unix.Madvise(make([]byte, 80<<20), unix.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
