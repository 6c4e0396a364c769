//go:build armbe || arm64be || m68k || mips || mips64 || ppc || ppc64 || s390 || s390x || sparc || sparc64

package kernel

// Bytes and Pixels would swap the channels here, so refuse to build.
var _ = tumbleNeedsALittleEndianProcessor
