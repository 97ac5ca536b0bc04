// Package redact hides the passwords and secret query values of URLs in text.
//
// It works on text, not on tokens, so it covers invalid URLs, URLs inside other
// URLs, JSON-escaped ones and bare request targets. In doubt it hides too much.
// The rules are in docs/text.md. One limit: a password of digits that goes on
// with '/' looks like a port and a path, and stays.
package redact

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/outline"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// Mask stands in for each secret.
const Mask = "REDACTED"

// Redactor finds secrets. The zero value knows the default keys. It is safe for
// concurrent use.
type Redactor struct {
	extraKeys []string
}

// New returns a Redactor that also hides the values of the given query keys, in
// any letter case.
func New(extraKeys ...string) *Redactor {
	r := &Redactor{}
	for _, key := range extraKeys {
		r.extraKeys = append(r.extraKeys, string(text.AppendLower(nil, key)))
	}
	return r
}

var defaultKeys = []string{
	"password", "passwd", "pwd", "secret", "client_secret", "token", "access_token", "refresh_token", "id_token",
	"api_key", "apikey", "sig", "signature", "awsaccesskeyid", "x-amz-signature", "x-amz-credential",
	"x-amz-security-token", "x-goog-signature", "x-goog-credential",
}

var defaultKeysByLength = func() (keys [32][]string) {
	for _, key := range defaultKeys {
		keys[len(key)] = append(keys[len(key)], key)
	}
	return keys
}()

// DefaultKeys returns the query keys whose values every Redactor hides.
func DefaultKeys() []string { return slices.Clone(defaultKeys) }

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
	var buf [8]Range
	s := text.View(src)
	for pos := 0; pos < len(s); {
		secrets, end := r.nextWord(buf[:0], s, pos)
		dst, pos = AppendMasked(dst, s, Range{pos, end}, secrets), end
	}
	return dst
}

// AppendRanges appends where the secrets of s lie, in order. None is empty, and
// no two touch.
func (r *Redactor) AppendRanges(dst []Range, s string) []Range {
	for pos := 0; pos < len(s); {
		dst, pos = r.nextWord(dst, s, pos)
	}
	return dst
}

// AppendURLRanges is [Redactor.AppendRanges] for text that is one URL, valid or
// not. Knowing where that ends, it also covers a secret that holds a space or a
// quote, and a password after a mistyped "://". Any known ranges, such as a password token,
// are merged in.
func (r *Redactor) AppendURLRanges(dst []Range, url string, known ...Range) []Range {
	first := len(dst)
	dst = r.AppendRanges(dst, url)
	for i, end := first, 0; i < len(dst); i++ {
		if value := &dst[i]; value.Start >= end && url[value.Start-1] == '=' {
			value.End = skipTo(url, value.End, kindValueEnd)
			end = value.End
		}
	}
	if dst = append(dst, known...); strings.Contains(url, "@") {
		start, end := outline.Password(url)
		dst = append(dst, Range{start, end})
	}
	found, merged := dst[first:], dst[:first]
	slices.SortFunc(found, func(a, b Range) int { return a.Start - b.Start })
	for _, secret := range found {
		switch last := len(merged) - 1; {
		case secret.Start >= secret.End:
		case last >= first && secret.Start <= merged[last].End:
			merged[last].End = max(merged[last].End, secret.End)
		default:
			merged = append(merged, secret)
		}
	}
	return merged
}

// AppendMasked appends one part of s, such as a token, with [Mask] for whatever
// it holds of the secrets that [Redactor.AppendRanges] found in s.
func AppendMasked(dst []byte, s string, part Range, secrets []Range) []byte {
	pos := part.Start
	for _, secret := range secrets {
		if start, end := max(secret.Start, pos), min(secret.End, part.End); start < end {
			dst = append(append(dst, s[pos:start]...), Mask...)
			pos = end
		}
	}
	return append(dst, s[pos:part.End]...)
}

func (r *Redactor) isSecretKey(key string) bool {
	if len(key) > len("%41") && len(key) <= maxEscapedKey && strings.Contains(key, "%") {
		var buf [maxEscapedKey]byte
		decoded := buf[:0]
		for ; key != ""; key = key[1:] {
			b, isEscape := text.Escaped(key)
			if !isEscape {
				b = key[0]
			} else {
				key = key[2:]
			}
			decoded = append(decoded, b)
		}
		return r.hasKey(text.View(decoded))
	}
	return r.hasKey(key)
}

// maxEscapedKey is enough for the longest default key with every byte escaped.
const maxEscapedKey = 64

func (r *Redactor) hasKey(key string) bool {
	matches := func(secret string) bool { return text.EqualLower(key, secret) }
	return len(key) < len(defaultKeysByLength) && slices.ContainsFunc(defaultKeysByLength[len(key)], matches) ||
		slices.ContainsFunc(r.extraKeys, matches)
}

// nextClue returns the first '@', backslash or secret key's '=' from a position,
// or len(s). A word without one holds no secret.
func (r *Redactor) nextClue(s string, from int) int {
	for pos := from; ; pos++ {
		if pos = notClue.Skip(s, pos, search.Vector); pos == len(s) || s[pos] != '=' {
			return pos
		}
		key := pos
		for key > from && kinds[s[key-1]]&(kindKeyStart|kindKeyEnd) == 0 {
			key--
		}
		if r.isSecretKey(s[key:pos]) {
			return pos
		}
	}
}

var notClue = search.NewSet(func(b byte) bool { return b != '@' && b != '=' && b != '\\' })

// nextWord appends the secrets of the next word that may hold one, and returns
// where that word ends. No rule reaches past white space or a quote.
func (r *Redactor) nextWord(dst []Range, s string, from int) (secrets []Range, end int) {
	if end = r.nextClue(s, from); end == len(s) {
		return dst, end
	}
	start := end
	for start > from && kinds[s[start-1]]&kindBreak == 0 {
		start--
	}
	end = min(skipTo(s, end, kindBreak)+1, len(s)) // the quote may be the end of an escape
	word := s[start:end]
	if !strings.Contains(word, `\`) && len(r.appendSecrets(dst, word)) == len(dst) {
		return dst, end
	}
	return r.settle(dst, word, start), end
}
