// Package urlutil does what comes after a scan: reading queries and paths,
// decoding, normalising, resolving references, and converting to net/url.
//
// Only [Decode], [DecodeQuery] and [ToNetURL] allocate. The Append functions write
// to a buffer of yours, which must not overlap their input.
package urlutil

import (
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/bytes/unescape"
)

// Pairs yields the keys and values of a query in order, without decoding them. It keeps
// repeated keys, empty pairs and broken escapes. Only '&' separates pairs, and a key with
// no '=' has an empty value.
func Pairs[T urllex.Text](query T) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) { text.Pairs(query, yield) }
}

// Lookup finds the first pair in query whose decoded key equals key, and returns its value
// without decoding it.
func Lookup[T urllex.Text](query T, key string) (value T, found bool) {
	text.Pairs(query, func(k, v T) bool {
		found = decodesTo(text.View(k), key)
		if found {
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

// Extension returns the text after the last dot in a path's last segment: "gz" for
// "/a.tar.gz". It ignores any ";parameters" in that segment. A path without a '/', such as
// a mail address, has no extension.
func Extension[T urllex.Text](path T) T {
	s := text.View(path)
	dot, end := 0, len(s)
	for i := len(s) - 1; i >= 0; i-- {
		switch b := s[i]; {
		case b > ';':
		case b == '/' && dot > i+1:
			return text.Clip(path[dot+1 : end])
		case b == '/':
			return text.Clip(path[:0])
		case b == '.' && dot == 0:
			dot = i
		case b == ';':
			dot, end = 0, i
		}
	}
	return text.Clip(path[:0])
}

// AppendDecoded appends src to dst, and replaces each %HH with the byte that it stands
// for. A '%' that starts no escape is copied unchanged; lenient grammars allow one. The
// result may not be valid UTF-8.
func AppendDecoded[T urllex.Text](dst []byte, src T) []byte {
	return unescape.Append(dst, text.View(src), '+')
}

// AppendQueryDecoded is [AppendDecoded] for a query's key or value, in which '+'
// is a space.
func AppendQueryDecoded[T urllex.Text](dst []byte, src T) []byte {
	return unescape.Append(dst, text.View(src), ' ')
}

// Decode is like [AppendDecoded], but returns a string. If src is a string with nothing to
// decode, Decode returns it without allocating. Otherwise it allocates once, so the result
// never shares memory with a byte slice.
func Decode[T urllex.Text](src T) string { return decode(src, '+') }

// DecodeQuery is [Decode] for a query's key or value, in which '+' is a space.
func DecodeQuery[T urllex.Text](src T) string { return decode(src, ' ') }

func decode[T urllex.Text](src T, plus byte) string {
	s := text.View(src)
	if !needsDecoding(s, plus) {
		return string(src)
	}
	var out strings.Builder
	out.Grow(len(s))
	for s != "" {
		b, width := decodeFirst(s, plus)
		out.WriteByte(b)
		s = s[width:]
	}
	return out.String()
}

func needsDecoding(s string, plus byte) bool {
	if plus != '+' && strings.Contains(s, "+") {
		return true
	}
	for {
		percent := strings.IndexByte(s, '%')
		if percent < 0 {
			return false
		}
		if _, ok := text.Escaped(s[percent:]); ok {
			return true
		}
		s = s[percent+1:]
	}
}

func decodesTo(s, want string) bool {
	for s != "" && want != "" {
		b, width := decodeFirst(s, ' ')
		if b != want[0] {
			return false
		}
		s, want = s[width:], want[1:]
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
