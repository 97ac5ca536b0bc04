//go:build linux || darwin

package testkit

import (
	"os"
	"syscall"
	"testing"
)

// Guarded returns a page of memory between two that crash whatever reads them.
func Guarded(tb testing.TB) []byte {
	tb.Helper()
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = syscall.Munmap(pages) })
	page := pages[size : 2*size : 2*size]
	if err := syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		tb.Fatal(err)
	}
	return page
}
