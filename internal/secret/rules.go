package secret

import (
	"strings"

	"github.com/urllex/urllex/internal/text"
)

const (
	kindBreak    = 1 << iota // ends what a rule looks at
	kindKeyStart             // a key comes after it
	kindKeyEnd
	kindValueEnd
	kindPortEnd
)

var kinds = [256]uint8{
	' ': kindBreak, '\t': kindBreak, '\n': kindBreak, '\v': kindBreak, '\f': kindBreak, '\r': kindBreak,
	'"': kindBreak, '=': kindKeyEnd, '/': kindPortEnd, ';': kindKeyStart,
	'?': kindKeyStart | kindPortEnd, '&': kindKeyStart | kindValueEnd, '#': kindKeyStart | kindValueEnd | kindPortEnd,
}

// IsBreak reports whether b ends a word. No rule reaches past such a byte.
func IsBreak(b byte) bool { return kinds[b]&kindBreak != 0 }

// WordEnd returns the index of the first byte that ends a word, or len(s).
func WordEnd(s string) int { return skipTo(s, 0, kindBreak) }

// skipTo returns the index of the first byte from pos that is of one of the
// kinds, or len(s).
func skipTo(s string, pos int, kind uint8) int {
	for pos < len(s) && kinds[s[pos]]&kind == 0 {
		pos++
	}
	return pos
}

// appendSecrets applies the rules to text without escapes. The ranges that it
// appends may overlap, and are not in order.
func (r *Rules) appendSecrets(dst []Range, s string) []Range {
	if strings.Contains(s, "@") {
		for start := 0; start < len(s); {
			end := skipTo(s, start, kindBreak)
			dst = appendPasswords(dst, s[:end], start)
			start = end + 1
		}
	}
	for pos := skipTo(s, 0, kindKeyStart); pos < len(s); pos = skipTo(s, pos, kindKeyStart) {
		key := pos + 1
		pos = skipTo(s, key, kindKeyStart|kindKeyEnd)
		if pos == len(s) || s[pos] != '=' || !r.isSecretKey(s[key:pos]) {
			continue
		}
		value := pos + 1
		pos = skipTo(s, value, kindValueEnd|kindBreak)
		if value < pos {
			dst = append(dst, Range{value, pos})
		}
	}
	return dst
}

// appendPasswords looks after every "://" of s[pos:], which is all in reach.
func appendPasswords(dst []Range, s string, pos int) []Range {
	lastAt := pos + strings.LastIndexByte(s[pos:], '@')
	for pos < lastAt {
		n := strings.Index(s[pos:lastAt], "://")
		if n < 0 {
			break
		}
		pos += n + len("://")
		authority, _, _ := strings.Cut(s[pos:], "/")
		skipped := 0
		if strings.HasPrefix(authority, "[") {
			skipped = strings.IndexByte(authority, ']') + 1
		}
		colon := strings.IndexByte(authority[skipped:], ':')
		if colon < 0 {
			continue
		}
		start := pos + skipped + colon + 1
		end := pos + strings.LastIndexByte(authority, '@')
		if end < start {
			if text.AllDigits(s[start:skipTo(s, start, kindPortEnd)]) {
				continue
			}
			end = lastAt
		}
		if start < end {
			dst = append(dst, Range{start, end})
			pos = end
		}
	}
	return dst
}
