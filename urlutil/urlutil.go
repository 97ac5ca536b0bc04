// Package urlutil does what comes after a scan: reading queries and paths,
// decoding, normalising, resolving references, and converting to net/url.
//
// Nothing here allocates but [ToNetURL]. The Append functions write to a buffer
// of yours, which must not overlap their input.
package urlutil

import (
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
)

// Pairs yields the keys and values of a query as written, in order. Repeats,
// empty pairs and broken escapes are kept. Only '&' parts pairs, and a key with
// no '=' has an empty value.
func Pairs[T urllex.Text](query T) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) { text.Pairs(query, yield) }
}

// Lookup returns the value, as written, of the first pair whose decoded key is key.
func Lookup[T urllex.Text](query T, key string) (value T, found bool) {
	text.Pairs(query, func(k, v T) bool {
		if found = decodesTo(text.View(k), key); found {
			value = v
		}
		return !found
	})
	return value, found
}

// Segments yields the segments of a path as written: "a", "b" and "" for
// "/a/b/". An escaped slash stays inside its segment.
func Segments[T urllex.Text](path T) iter.Seq[T] {
	return func(yield func(T) bool) { text.Segments(path, yield) }
}

// Extension returns what follows the last dot of a path's last segment, without
// any ";parameters": "gz" for "/a.tar.gz". A path without a '/', such as a mail
// address, has none.
func Extension[T urllex.Text](path T) T {
	start := strings.LastIndexByte(text.View(path), '/') + 1
	name, _, _ := strings.Cut(text.View(path)[start:], ";")
	dot := strings.LastIndexByte(name, '.')
	if start == 0 || dot <= 0 {
		return path[:0]
	}
	return path[start+dot+1 : start+len(name)]
}

// AppendDecoded appends src with each %HH as its byte. A '%' that starts no
// escape, which lenient grammars admit, stays. The result need not be UTF-8.
func AppendDecoded[T urllex.Text](dst []byte, src T) []byte {
	return appendDecoded(dst, text.View(src), '+')
}

// AppendQueryDecoded is [AppendDecoded] for a query's key or value, in which '+'
// is a space.
func AppendQueryDecoded[T urllex.Text](dst []byte, src T) []byte {
	return appendDecoded(dst, text.View(src), ' ')
}

func appendDecoded(dst []byte, s string, plus byte) []byte {
	for s != "" {
		b, width := decodeFirst(s, plus)
		dst, s = append(dst, b), s[width:]
	}
	return dst
}

func decodesTo(s, want string) bool {
	for ; s != "" && want != ""; want = want[1:] {
		b, width := decodeFirst(s, ' ')
		if b != want[0] {
			return false
		}
		s = s[width:]
	}
	return s == want
}

func decodeFirst(s string, plus byte) (b byte, width int) {
	switch s[0] {
	case '+':
		return plus, 1
	case '%':
		if b, ok := text.Escaped(s); ok {
			return b, 3
		}
	}
	return s[0], 1
}
