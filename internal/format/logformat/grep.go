package logformat

// Grep puts a file's name and a line's number before a line, with no blank after them:
//
//	access.log:12:192.0.2.5 - - [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 200 5
//	access.log-13-192.0.2.6 - - [14/Jun/2026:15:58:14 -0400] "GET /b HTTP/1.1" 200 5

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// grepPrefix returns the length of those in a line's first word, which ends in a client or a host.
// It is not sure of a number that could also be the first group of an IPv6 address.
func grepPrefix(word string) (length int, isSure bool) {
	name, rest, hasColon := strings.Cut(word, ":")
	if dash := strings.LastIndexByte(name, '-'); !hasColon && dash >= 0 && isDotted(name[dash+1:]) {
		return dash + 1, true
	}
	if rest == "" || text.AllDigits(rest) || strings.ContainsAny(name, "[, ") || isDotted(name) { // a port follows, or a list
		return 0, true
	}
	if isGroup := len(name) <= 4 && addressBytes.Skip(name, 0, false) == len(name) && !strings.Contains(name, "."); !isGroup && !text.AllDigits(name) {
		length = len(name) + 1
	}
	number, rest, _ := strings.Cut(word[length:], ":")
	isIPv6 := strings.Contains(word[length:], "::") || strings.Count(rest, ":") > 1
	switch {
	case rest == "" || !text.AllDigits(number):
		return length, true
	case isIPv6 && startsIPv6(number):
		next, _, _ := strings.Cut(rest, ":")
		return length, length == 0 || number == "0" || !startsIPv6(next)
	case isIPv6 && rest[0] == ':' && !strings.HasPrefix(rest, "::"):
		return length, true
	}
	return length + len(number) + 1, true
}

// startsIPv6 reports whether addresses in use start with a group.
func startsIPv6(group string) bool {
	return group == "0" || group == "64" || len(group) == 4 && (group[0] == '2' || group[0] == '3')
}

// isDotted reports whether a word is four numbers with dots between them.
func isDotted(word string) bool {
	return strings.Count(word, ".") == 3 && strings.Trim(word, "0123456789.") == ""
}
