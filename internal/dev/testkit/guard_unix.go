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
	return GuardedBytes(tb, 1)
}

// GuardedBytes is [Guarded] with enough pages for the given number of bytes.
func GuardedBytes(tb testing.TB, bytes int) []byte {
	tb.Helper()
	guard := os.Getpagesize()
	size := (bytes + guard - 1) / guard * guard
	pages, err := syscall.Mmap(-1, 0, size+2*guard, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = syscall.Munmap(pages) })
	page := pages[guard : guard+size : guard+size]
	if err := syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		tb.Fatal(err)
	}
	return page
}
