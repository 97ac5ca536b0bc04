package parquetfile

import (
	"math/bits"
	"sync"
)

// spareBuffers has a pool for each size class, so that a small chunk never holds a large buffer.
var spareBuffers [4 * bits.UintSize]sync.Pool

// sizeClass rounds a size up by at most a quarter.
func sizeClass(size int) (class, capacity int) {
	last := max(size, 64) - 1
	shift := bits.Len(uint(last)) - 3
	return 4*shift + last>>shift&3, (last>>shift + 1) << shift
}

// newBuffer returns an empty one with room for so many bytes.
func newBuffer(size int) []byte {
	class, capacity := sizeClass(size)
	if spare, ok := spareBuffers[class].Get().(*[]byte); ok {
		return (*spare)[:0]
	}
	return make([]byte, 0, capacity)
}

// recycle takes a buffer that nothing uses any more.
func recycle(buf []byte) {
	if class, capacity := sizeClass(cap(buf)); capacity == cap(buf) {
		spareBuffers[class].Put(&buf)
	}
}

// withRoom returns a buffer's bytes with room for so many more. If it has to move them, it recycles the old buffer.
func withRoom(buf []byte, room int) []byte {
	if room <= cap(buf)-len(buf) {
		return buf
	}
	defer recycle(buf)
	return append(newBuffer(len(buf)+max(room, len(buf)/2)), buf...)
}
