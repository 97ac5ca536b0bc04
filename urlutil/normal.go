package urlutil

// Most URLs are in normal form already. The searches here prove that, so that
// such a URL is only copied. They may doubt a normal URL, which then takes the
// long way through normalize.go, but must never pass one that would change.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
)

var (
	// normalInHost holds the bytes that stay as they are in a scheme or a host.
	normalInHost = search.NewSet(func(b byte) bool { return b != '%' && (b < 'A' || b > 'Z') })

	dotSegment         = search.Triple{"/", "."}
	escapeOrDotSegment = search.NewTriples(search.Triple{"%"}, dotSegment)

	// The bytes that are no upper-case hex digit make three groups, as a search
	// knows a byte only by its two halves.
	notNearHex  = bytesIn(0x00, 0x2f) + bytesIn(0x50, 0xff)
	afterDigits = bytesIn(':', '?')
	nearLetters = "@" + bytesIn('G', 'O')

	// misspeltOrDotSegment also finds each '%' that two upper-case hex digits do not follow.
	misspeltOrDotSegment = search.NewTriples(dotSegment,
		search.Triple{"%", notNearHex}, search.Triple{"%", "", notNearHex},
		search.Triple{"%", afterDigits}, search.Triple{"%", "", afterDigits},
		search.Triple{"%", nearLetters}, search.Triple{"%", "", nearLetters})

	// needlessEscape finds the escapes of unreserved bytes.
	needlessEscape = search.NewTriples(
		search.Triple{"%", "2", "DE"},               // - .
		search.Triple{"%", "357", "0123456789"},     // digits, P to Y, p to y
		search.Triple{"%", "46", "123456789ABCDEF"}, // A to O, a to o
		search.Triple{"%", "5", "AF"},               // Z _
		search.Triple{"%", "7", "AE"})               // z ~
)

func bytesIn(first, last int) string {
	bytes := make([]byte, last-first+1)
	for i := range bytes {
		bytes[i] = byte(first + i)
	}
	return string(bytes)
}

// isNormal reports whether a URL with a host, and no login or port, needs at most
// a '/' for its empty path.
func isNormal(src string, host urllex.Span) bool {
	// The search is fastest if it may look a little past the host.
	head := src[:min(len(src), max(host.End, search.ShortestTriples))]
	if normalInHost.Skip(head, 0, search.Vector) < host.End {
		return false
	}
	first := escapeOrDotSegment.Index(src, host.End, search.Vector)
	return first == len(src) ||
		misspeltOrDotSegment.Index(src, first, search.Vector) == len(src) &&
			needlessEscape.Index(src, first, search.Vector) == len(src)
}
