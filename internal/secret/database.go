package secret

// Three kinds of database address have a login but no "://".

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// networks follow the login in an address of Go's MySQL driver.
var networks = []string{"@tcp(", "@tcp4(", "@tcp6(", "@unix(", "@cloudsql("}

// findDriverLogins finds each "user:password@tcp(" of a word.
func (s *Search) findDriverLogins(v *view, start, lastAt int) {
	chars := v.text()
	if isShortDriverLogin(chars[start:lastAt], chars[lastAt+1:]) {
		s.hideDriverLogin(v, start, lastAt)
		return
	}
	for at := text.IndexFrom(chars, start, '@'); at <= lastAt; at = text.IndexFrom(chars, at+1, '@') {
		for _, network := range networks {
			if strings.HasPrefix(chars[at:], network) {
				s.hideDriverLogin(v, start, at)
				start = at
			}
		}
	}
}

// isShortDriverLogin knows the forms with no network, "u:pw@/db" and "u:pw@(h)/db".
// Little else marks them, so the login must be plain: one ':' and no '/'.
func isShortDriverLogin(login, address string) bool {
	if len(address) < 2 || address[0] != '/' && address[0] != '(' || !text.IsAlphanumeric(address[1]) {
		return false
	}
	return strings.Count(login, ":") == 1 && !strings.ContainsAny(login, "/(")
}

// hideDriverLogin hides from the first ':' that follows a user, and from which
// nothing closes before the '@'.
func (s *Search) hideDriverLogin(v *view, start, at int) {
	chars := v.text()[:at]
	for colon := text.IndexFrom(chars, start, ':'); colon < at; {
		user := colon
		for user > start && isHostByte(chars[user-1]) {
			user--
		}
		if user == colon || strings.HasPrefix(chars[colon:], "://") {
			colon = text.IndexFrom(chars, colon+1, ':')
			continue
		}
		if end := v.valueEndBefore(colon+1, at); end < at {
			colon = text.IndexFrom(chars, end, ':')
			continue
		}
		s.hideUser(v, user, colon)
		s.hide(v, colon+1, at, Password)
		return
	}
}

// valueEndBefore returns the first quote or tag before limit that closes what is
// around start, or limit. Brackets do not count: they are common in passwords.
func (v *view) valueEndBefore(start, limit int) int {
	extent := v.extentAt(start)
	for i := start; i < limit; i++ {
		if strings.IndexByte(`'<`, v.chars[i]) >= 0 && v.closes(&extent, i) {
			return i
		}
	}
	return limit
}

// addressSchemes are followed by a user and a host, as in "sip:ann@a.example:5060".
var addressSchemes = []string{"acct", "h323", "iax", "im", "mailto", "news", "pres", "sip", "sips", "smtp", "xmpp"}

// findBareLogin finds "user:password@host" with no scheme. Only a port, or a path after
// a domain, tells it from a label and a mail address.
func (s *Search) findBareLogin(v *view, start, lastAt int) {
	password := barePassword(v.text()[start : lastAt+1])
	if password.Start == password.End {
		return
	}
	at := start + password.End
	host, rest := cutHost(v.text()[at+1:])
	isDomain := strings.Contains(host, ".") && text.IsLetter(host[len(host)-1])
	if host != "" && startsWithPort(rest) || isDomain && strings.HasPrefix(rest, "/") {
		s.hideDriverLogin(v, start, at)
	}
}

// barePassword returns where the password lies if s starts with a login that has one ':' and no '/'.
func barePassword(s string) Range {
	s, _, _ = strings.Cut(s, "/")
	at := strings.LastIndexByte(s, '@')
	before, password, found := strings.Cut(s[:max(at, 0)], ":")
	user := before[len(strings.TrimRight(before, alphanumerics+"-._")):]
	isScheme := func(scheme string) bool { return text.EqualLower(user, scheme) }
	if !found || strings.Contains(password, ":") || countDigits(user) == len(user) || endsInWebScheme(user) || slices.ContainsFunc(addressSchemes, isScheme) {
		return Range{}
	}
	return Range{at - len(password), at}
}

const oraclePrefix = "jdbc:oracle:"

// findOracleLogins finds each "jdbc:oracle:thin:user/password@" of a word.
func (s *Search) findOracleLogins(v *view, start, lastAt int) {
	chars := v.text()[:lastAt]
	for colon := text.IndexFrom(chars, start, ':'); colon < lastAt; colon = text.IndexFrom(chars, colon+1, ':') {
		prefix := colon + 1 - len(oraclePrefix)
		if prefix < start || !text.EqualLower(chars[prefix:colon+1], oraclePrefix) {
			continue
		}
		user := text.IndexFrom(chars, colon+1, ':') + 1 // after the driver's name
		slash := user
		for slash < lastAt && strings.IndexByte(":/@", chars[slash]) < 0 {
			slash++
		}
		if slash >= lastAt || chars[slash] != '/' {
			continue
		}
		at := v.loginEnd(user, slash, lastAt+1)
		s.hideUser(v, user, slash)
		s.hide(v, slash+1, at, Password)
		colon = at - 1
	}
}
