//go:build !linux && !darwin

package testkit

import "testing"

// Guarded skips the test: guard pages are set up on Linux and macOS only.
func Guarded(tb testing.TB) []byte {
	tb.Helper()
	tb.Skip("no guard pages on this system")
	return nil
}

// GuardedBytes skips the test too.
func GuardedBytes(tb testing.TB, _ int) []byte {
	tb.Helper()
	return Guarded(tb)
}
