//go:build !amd64 || purego

package kernel

func (d *LZW) parse(symbols []byte) int { return d.parseGo(symbols) }
