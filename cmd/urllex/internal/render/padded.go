package render

// A line is many short texts of varying length, and a general copy spends most of its
// time on guessing that length wrongly. These copies always move a whole chunk.

import "unsafe"

const chunkBytes = 32

// The compiler moves 16 bytes without a call.
type half [chunkBytes / 2]byte

// padded is a text that has a chunk of spare capacity, which may be read.
type padded []byte

func pad(s string) padded { return append(make(padded, 0, len(s)+chunkBytes), s...) }

func asPadded(text []byte) (_ padded, ok bool) { return text, cap(text)-len(text) >= chunkBytes }

// appendTo needs a chunk more of capacity in dst than the text does, and may write to it.
func (p padded) appendTo(dst []byte) []byte {
	from, to := unsafe.Pointer(unsafe.SliceData(p)), unsafe.Pointer(&dst[len(dst) : len(dst)+len(p)+chunkBytes][0])
	for done := 0; done < len(p); done += chunkBytes {
		source, target := (*[2]half)(unsafe.Add(from, done)), (*[2]half)(unsafe.Add(to, done))
		target[0] = source[0]
		target[1] = source[1]
	}
	return dst[:len(dst)+len(p)]
}
