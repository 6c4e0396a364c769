//go:build !linux

package cli

// prepareHeap does nothing: only Linux takes advice about pages.
func prepareHeap() {}
