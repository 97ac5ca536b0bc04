//go:build ada || uriparser

package main

// #include <stddef.h>
import "C"

import (
	"unsafe"

	"github.com/urllex/urllex/internal/dev/corpus"
)

// forC lays a corpus out for a loop in C, so that a pass makes one cgo call.
func forC(c corpus.Corpus) (text *C.char, lengths []C.size_t) {
	for _, url := range c.URLs {
		lengths = append(lengths, C.size_t(len(url)))
	}
	return (*C.char)(unsafe.Pointer(unsafe.StringData(c.Text))), lengths
}
