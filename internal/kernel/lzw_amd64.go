//go:build !purego

package kernel

func (d *LZW) parse(symbols []byte) int {
	if useAVX2 {
		return parseLZW(&d.Current, symbols)
	}
	return d.parseGo(symbols)
}
