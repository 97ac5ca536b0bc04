// Package redact hides the passwords and secret query values of URLs in text.
//
// It works on text, not on tokens, so it covers invalid URLs, URLs inside other
// URLs, JSON-escaped ones and bare request targets. In doubt it hides too much.
// The rules are in docs/text.md. One limit: a password of digits that goes on
// with '/' looks like a port and a path, and stays.
package redact

import (
	"unsafe"

	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/internal/text"
)

// Mask stands in for each secret.
const Mask = "REDACTED"

// Redactor finds secrets. The zero value and a nil pointer know the default keys.
// It is safe for concurrent use.
type Redactor struct {
	own secret.Rules
}

// New returns a Redactor that also hides the values of the given query keys, in
// any letter case.
func New(extraKeys ...string) *Redactor {
	return &Redactor{own: secret.WithKeys(extraKeys...)}
}

// DefaultKeys returns the query keys whose values every Redactor hides.
func DefaultKeys() []string { return secret.DefaultKeys() }

// Range is the bytes from Start up to, but not including, End.
type Range struct{ Start, End int }

// String returns s with each secret replaced by [Mask]. It allocates only if
// there is one.
func (r *Redactor) String(s string) string {
	var buf [8]Range
	secrets := r.AppendRanges(buf[:0], s)
	if len(secrets) == 0 {
		return s
	}
	return string(AppendMasked(nil, s, Range{0, len(s)}, secrets))
}

// Append appends src to dst with each secret replaced by [Mask].
func (r *Redactor) Append(dst, src []byte) []byte {
	var buf [8]secret.Range
	rules := r.rules()
	s := text.View(src)
	for pos := 0; pos < len(s); {
		secrets, end := rules.NextWord(buf[:0], s, pos)
		dst = AppendMasked(dst, s, Range{pos, end}, toPublic(secrets))
		pos = end
	}
	return dst
}

// AppendRanges appends where the secrets of s lie, in order. None is empty, and
// no two touch.
func (r *Redactor) AppendRanges(dst []Range, s string) []Range {
	return toPublic(r.rules().AppendRanges(toInternal(dst), s))
}

// AppendURLRanges is [Redactor.AppendRanges] for text that is one URL, valid or
// not. Knowing where that ends, it also covers a secret that holds a space or a
// quote, and a password after a mistyped "://". Any known ranges, such as a password token,
// are merged in.
func (r *Redactor) AppendURLRanges(dst []Range, url string, known ...Range) []Range {
	return toPublic(r.rules().AppendURLRanges(toInternal(dst), url, toInternal(known)...))
}

// AppendMasked appends one part of s, such as a token, with [Mask] for whatever
// it holds of the secrets that [Redactor.AppendRanges] found in s.
func AppendMasked(dst []byte, s string, part Range, secrets []Range) []byte {
	pos := part.Start
	for _, hidden := range secrets {
		start, end := max(hidden.Start, pos), min(hidden.End, part.End)
		if start < end {
			dst = append(append(dst, s[pos:start]...), Mask...)
			pos = end
		}
	}
	return append(dst, s[pos:part.End]...)
}

var defaultRules secret.Rules

func (r *Redactor) rules() *secret.Rules {
	if r == nil {
		return &defaultRules
	}
	return &r.own
}

// Range is declared here, not as an alias, so that its fields show in the
// documentation. This conversion compiles only while the two types are alike,
// which makes it safe to view a slice of one as a slice of the other.
var _ = Range(secret.Range{})

func toInternal(r []Range) []secret.Range { return *(*[]secret.Range)(unsafe.Pointer(&r)) }
func toPublic(r []secret.Range) []Range   { return *(*[]Range)(unsafe.Pointer(&r)) }
