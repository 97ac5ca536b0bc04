package secret

// Some text stands where a secret would, and plainly is none.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// IsStandIn reports whether a password or a value is all a mask or a placeholder.
func IsStandIn(s string) bool { return maskWidth(s) == len(s) || isPlaceholder(s) }

// isPlaceholder reports whether s is all asterisks or one ${NAME}, in any spelling.
func isPlaceholder(s string) bool {
	if s != "" && text.IsAlphanumeric(s[0]) {
		return false
	}
	if name, opens := cutWritten(s, "${"); opens {
		rest := strings.TrimLeftFunc(name, func(r rune) bool { return r == '_' || r <= 'z' && text.IsAlphanumeric(byte(r)) })
		after, closes := cutWritten(rest, "}")
		return closes && after == "" && len(rest) < len(name) && !text.IsDigit(name[0])
	}
	for isStar := true; isStar && s != ""; {
		s, isStar = cutWritten(s, "*")
	}
	return s == ""
}

// cutWritten is [strings.CutPrefix] for a prefix that may be percent-encoded.
func cutWritten(s, prefix string) (rest string, found bool) {
	rest = s
	for _, b := range []byte(prefix) {
		width := widthOf(b, rest, maxDepth)
		if width == 0 {
			return s, false
		}
		rest = rest[width:]
	}
	return rest, true
}

// countingKeys also name a signal or a count of tests.
var countingKeys = []string{"sig", "signature", "pass"}

// isCountOrSwitch judges a pair that is in no URL. A comma or a full stop may follow it.
func isCountOrSwitch(key, value string) bool {
	const longestCount = 3
	value = strings.TrimRight(value, ",.;")
	if text.EqualLower(value, "true") || text.EqualLower(value, "false") {
		return true
	}
	isKey := func(name string) bool { return text.EqualLower(strings.TrimPrefix(key, "["), name) }
	return len(value) <= longestCount && text.AllDigits(value) && slices.ContainsFunc(countingKeys, isKey)
}
