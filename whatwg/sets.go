package whatwg

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Each of these has the bytes outside one of the standard's percent-encode sets.
var (
	keptInOpaquePath   = printableBut("")
	keptInFragment     = printableBut(" \"<>`")
	keptInQuery        = printableBut(` "<>#`)
	keptInSpecialQuery = printableBut(` "<>#'`)
	keptInPath         = printableBut(" \"<>#?^`{}")
	keptInLogin        = printableBut(" \"<>#?^`{}/:;=@[\\]|")

	notLineEndOrTab = search.NewSet(func(b byte) bool { return !isLineEndOrTab(b) })
)

func printableBut(encoded string) *search.Set {
	return search.NewSet(func(b byte) bool { return ' ' <= b && b <= '~' && strings.IndexByte(encoded, b) < 0 })
}

// appendEncoded percent-encodes the bytes of s that are not kept. Bytes that are
// not UTF-8 are encoded as they are, so that nothing is lost.
func appendEncoded(dst []byte, s string, kept *search.Set) []byte {
	for s != "" {
		n := 0
		if kept.Has(s[0]) {
			n = kept.Skip(s, 0, search.Vector)
		}
		dst = append(dst, s[:n]...)
		if n == len(s) {
			break
		}
		dst = text.AppendEscape(dst, s[n])
		s = s[n+1:]
	}
	return dst
}

// enders are the bytes that end a part. Parts are short, so a plain loop finds them.
type enders = *[256]bool

var (
	endsPath             = endersOf(func(b byte) bool { return b == '?' || b == '#' })
	endsAuthority        = endersOf(func(b byte) bool { return endsPath[b] || b == '/' })
	endsSpecialAuthority = endersOf(func(b byte) bool { return endsAuthority[b] || b == '\\' })
	endsScheme           = endersOf(func(b byte) bool { return !text.IsAlphanumeric(b) && b != '+' && b != '-' && b != '.' })
)

func endersOf(ends func(b byte) bool) enders {
	var table [256]bool
	for b := range table {
		table[b] = ends(byte(b))
	}
	return &table
}

// indexIn returns the first byte of s that is one of the enders, or len(s).
func indexIn(s string, ends enders) int {
	for i := range len(s) {
		if ends[s[i]] {
			return i
		}
	}
	return len(s)
}
