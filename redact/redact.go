// Package redact hides the secrets of URLs in text: passwords, tokens, the values
// of secret keys, and secret parts of paths.
//
// It works on text, not on tokens, so it covers invalid URLs, URLs inside other
// URLs, escaped ones and bare request targets. It leaves the text around a secret
// as it was, and valid JSON stays valid; in doubt it hides too much. The rules,
// and what they miss, are in docs/text.md.
package redact

import (
	"sync"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
)

// Mask is the text that replaces each secret.
const Mask = "REDACTED"

// Redactor finds secrets. The zero value and a nil pointer follow the default
// [Policy]. It is safe for concurrent use.
type Redactor struct {
	own     *secret.Rules
	hashers *sync.Pool // nil if masks have no hash
}

// New returns a Redactor that also hides the values of the given keys, which are
// [Policy].SecretKeys.
func New(extraKeys ...string) *Redactor {
	r, _ := Policy{SecretKeys: extraKeys}.NewRedactor() // any key is a pattern
	return r
}

// DefaultKeys returns query keys whose values are hidden by default. A key that contains
// one of them as a word, such as "user[password]", is secret too.
func DefaultKeys() []string { return secret.DefaultKeys() }

// String returns s with a mask for each secret. It allocates only if there is one.
// It reads s as free text, in which a space or a quote ends a secret; for one URL, see
// [Redactor.URL].
func (r *Redactor) String(s string) string {
	var buf [8]Range
	secrets := r.AppendRanges(buf[:0], s)
	if len(secrets) == 0 {
		return s
	}
	return string(r.AppendMasked(nil, s, Range{0, len(s)}, secrets))
}

// URL is like [Redactor.String], but for text that is exactly one URL, valid or not. Only
// the URL's own delimiters end a secret, so all of ab"cd is hidden in ?password=ab"cd.
func (r *Redactor) URL(url string) string {
	var buf [8]Range
	secrets := r.AppendURLRanges(buf[:0], url)
	if len(secrets) == 0 {
		return url
	}
	return string(r.AppendMasked(nil, url, Range{0, len(url)}, secrets))
}

// Query is like [Redactor.URL], but takes a query without its '?', such as "token=a&b=c".
func (r *Redactor) Query(query string) string {
	target := "?" + query
	var buf [8]Range
	secrets := r.AppendURLRanges(buf[:0], target)
	if len(secrets) == 0 {
		return query
	}
	return string(r.AppendMasked(nil, target, Range{len("?"), len(target)}, secrets))
}

// Append appends src to dst with a mask for each secret.
func (r *Redactor) Append(dst, src []byte) []byte {
	s, pos := text.View(src), 0
	r.inText(s, func(found secret.Secret) {
		dst = append(dst, s[pos:found.Start]...)
		dst = r.AppendMask(dst, s[found.Start:found.End])
		pos = found.End
	})
	return append(dst, s[pos:]...)
}

// AppendMasked appends one part of s, such as a token, to dst. It masks whatever overlaps
// the secrets, which are the ranges that [Redactor.AppendRanges] found in s.
func (r *Redactor) AppendMasked(dst []byte, s string, part Range, secrets []Range) []byte {
	pos := part.Start
	for _, hidden := range secrets {
		start, end := max(hidden.Start, pos), min(hidden.End, part.End)
		if start < end {
			dst = append(dst, s[pos:start]...)
			dst = r.AppendMask(dst, s[max(hidden.Start, 0):min(hidden.End, len(s))])
			pos = end
		}
	}
	return append(dst, s[pos:part.End]...)
}

// AppendMasked is like [Redactor.AppendMasked], but always writes the plain [Mask], with
// no hash.
func AppendMasked(dst []byte, s string, part Range, secrets []Range) []byte {
	return (*Redactor)(nil).AppendMasked(dst, s, part, secrets)
}

func (r *Redactor) rules() *secret.Rules {
	if r == nil || r.own == nil {
		return secret.Default()
	}
	return r.own
}
