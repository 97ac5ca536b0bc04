// Package secret finds the passwords and secret query values of URLs in text.
// Package redact hides them. The rules stand apart from it so that the root
// package can keep secrets out of its messages without linking log/slog.
package secret

import (
	"slices"
	"strings"
	"sync"

	"github.com/urllex/urllex/internal/outline"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// Rules says what is secret. The zero value knows the default keys.
type Rules struct {
	extraKeys []string
}

// WithKeys returns the default rules with more query keys, in any letter case.
func WithKeys(extraKeys ...string) Rules {
	var r Rules
	for _, key := range extraKeys {
		r.extraKeys = append(r.extraKeys, string(text.AppendLower(nil, key)))
	}
	return r
}

// Range is the bytes from Start up to, but not including, End.
type Range struct{ Start, End int }

// Covers reports whether byte i of a URL, valid or not, is part of a secret by
// the default rules.
func Covers(url string, i int) bool {
	var rules Rules
	if rules.nextClue(url, 0) == len(url) {
		return false
	}
	// A backslash is a clue only as it can start the JSON escape of one of the others.
	if !strings.Contains(url, "=") && !strings.Contains(url, "@") && !strings.Contains(url, `\u`) {
		return false
	}
	found := rangePool.Get().(*[]Range)
	defer rangePool.Put(found)
	*found = rules.AppendURLRanges((*found)[:0], url)
	return slices.ContainsFunc(*found, func(r Range) bool { return r.Start <= i && i < r.End })
}

var rangePool = sync.Pool{New: func() any { return new([]Range) }}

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

// DefaultKeys returns the query keys whose values are always secret.
func DefaultKeys() []string { return slices.Clone(defaultKeys) }

// AppendRanges appends where the secrets of s lie, in order. None is empty, and
// no two touch.
func (r *Rules) AppendRanges(dst []Range, s string) []Range {
	for pos := 0; pos < len(s); {
		dst, pos = r.NextWord(dst, s, pos)
	}
	return dst
}

// AppendURLRanges is [Rules.AppendRanges] for text that is one URL, valid or not.
// Any known ranges are merged in.
func (r *Rules) AppendURLRanges(dst []Range, url string, known ...Range) []Range {
	first := len(dst)
	dst = r.AppendRanges(dst, url)
	for i, end := first, 0; i < len(dst); i++ {
		if value := &dst[i]; value.Start >= end && url[value.Start-1] == '=' {
			value.End = skipTo(url, value.End, kindValueEnd)
			end = value.End
		}
	}
	dst = append(dst, known...)
	if strings.Contains(url, "@") {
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

func (r *Rules) isSecretKey(key string) bool {
	if len(key) > len("%41") && len(key) <= maxEscapedKey && strings.Contains(key, "%") {
		var buf [maxEscapedKey]byte
		decoded := buf[:0]
		for key != "" {
			b, isEscape := text.Escaped(key)
			if !isEscape {
				b = key[0]
			} else {
				key = key[2:]
			}
			decoded = append(decoded, b)
			key = key[1:]
		}
		return r.hasKey(text.View(decoded))
	}
	return r.hasKey(key)
}

// maxEscapedKey is enough for the longest default key with every byte escaped.
const maxEscapedKey = 64

func (r *Rules) hasKey(key string) bool {
	matches := func(secret string) bool { return text.EqualLower(key, secret) }
	return len(key) < len(defaultKeysByLength) && slices.ContainsFunc(defaultKeysByLength[len(key)], matches) ||
		slices.ContainsFunc(r.extraKeys, matches)
}

// nextClue returns the first '@', backslash or secret key's '=' from a position,
// or len(s). A word without one holds no secret.
func (r *Rules) nextClue(s string, from int) int {
	for pos := from; ; pos++ {
		pos = notClue.Skip(s, pos, search.Vector)
		if pos == len(s) || s[pos] != '=' {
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

// NextWord appends the secrets of the next word that may hold one, and returns
// where that word ends. No rule reaches past white space or a quote.
func (r *Rules) NextWord(dst []Range, s string, from int) (secrets []Range, end int) {
	end = r.nextClue(s, from)
	if end == len(s) {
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
