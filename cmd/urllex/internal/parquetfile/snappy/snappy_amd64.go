//go:build !purego

package snappy

import "github.com/urllex/urllex/internal/engine/kernel"

var hasKernel = kernel.Default.Vector

// decodeElements goes on from two offsets until one reaches its limit, which must be a
// margin before the end. It stops early at an element that is corrupt or very long.
//
//go:noescape
func decodeElements(text, block *byte, written, read, writeLimit, readLimit int) (nowWritten, nowRead int)
