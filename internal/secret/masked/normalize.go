package masked

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// Normalize replaces a valid URL by its normal form, if the options ask for that
// and the grammar has room for it. Secrets are masked first: dropping a port or
// a segment could move one out of the rules' sight.
func (u *URL) Normalize() {
	if u.options.Normalize {
		u.normalize()
	}
}

func (u *URL) normalize() {
	before := u.Scanned()
	normal := u.Build(func(dst []byte) []byte { return urlutil.AppendNormalized(dst, before) })
	var tokens urllex.Tokens
	var tried [256]bool
	for !u.options.Grammar.ScanString(&tokens, normal) {
		// A grammar may need an escape that the normal form drops, as rfc1738 needs
		// %7E. A byte that the input did not hold came from such an escape.
		if tokens.Offset() == len(normal) {
			return
		}
		refused := normal[tokens.Offset()]
		if tried[refused] || strings.IndexByte(before.Source(), refused) >= 0 {
			return
		}
		tried[refused] = true
		normal = u.Build(func(dst []byte) []byte { return appendEscaping(dst, normal, refused) })
	}
	u.normalTokens = tokens
	u.load(normal, &u.normalTokens, nil)
}

func appendEscaping(dst []byte, s string, escaped byte) []byte {
	for i := range len(s) {
		if s[i] == escaped {
			dst = text.AppendEscape(dst, escaped)
		} else {
			dst = append(dst, s[i])
		}
	}
	return dst
}
