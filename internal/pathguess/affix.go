package pathguess

// Some APIs put a name into the same segment as an identifier. It tells their routes apart.

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// cutVerb splits off a custom method, such as the ":cancel" of Google's APIs, or returns "" for it.
func cutVerb(segment string) (resource, verb string) {
	const shortest, longest = 2, 40
	start := len(segment)
	for start > 0 && text.IsLetter(segment[start-1]) {
		start--
	}
	resource, found := strings.CutSuffix(segment[:start], ":")
	if strings.HasSuffix(segment[:start], "%3") && start < len(segment) && text.Lower(segment[start]) == 'a' {
		resource, found = segment[:start-len("%3")], true
		start++
	}
	name := segment[start:]
	if !found || len(name) < shortest || len(name) > longest || text.Lower(name[0]) != name[0] {
		return segment, ""
	}
	if classOfText(name)&beyondHex == 0 && strings.Contains(resource, ":") { // as in 00:1b:44:11:3a:bf
		return segment, ""
	}
	return resource, segment[len(resource):]
}

// cutKey returns the name before the key of OData's Orders(7) or Customers('ALFKI').
// A title such as Heat_(1995) has none.
func cutKey(segment string) (set string, hasKey bool) {
	set, rest, _ := strings.Cut(segment, "(")
	key, isClosed := strings.CutSuffix(rest, ")")
	if !isClosed || set == "" || !text.IsLetter(set[0]) || !text.IsAlphanumeric(set[len(set)-1]) || hasGeneratedWord(set) {
		return "", false
	}
	return set, classOfText(key)&digit != 0 || strings.Contains(key, "'")
}
