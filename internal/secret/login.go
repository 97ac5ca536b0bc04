package secret

// People paste passwords into URLs unescaped, with '@', '/' or '#' in them. So a
// login is not read by a grammar, but from the outside in: from the first ':' to
// the last '@' that can be meant.

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/internal/secret/markup"
)

// minRandomLength is the length from which a user or a doubtful value passes for a secret.
const minRandomLength = 16

func (s *Search) findLogins(v *view) {
	chars := v.text()
	if strings.IndexByte(chars, '@') < 0 {
		return
	}
	s.inEachWord(v, (*Search).findURLLogins)
	s.inEachWord(v, (*Search).findSlashlessLogins)
	if strings.IndexByte(chars, '(') >= 0 || strings.Contains(chars, "@/") {
		s.inEachWord(v, (*Search).findDriverLogins)
	}
	if len(chars) > len(oraclePrefix) {
		s.inEachWord(v, (*Search).findOracleLogins)
	}
}

// inEachWord applies a rule to each word of a view that has an '@'. Only a deeper view has several.
func (s *Search) inEachWord(v *view, find func(s *Search, v *view, start, lastAt int)) {
	chars := v.text()
	v.rewind()
	for start := 0; start < len(chars); {
		end := text.IndexFrom(chars, start, breakCode)
		if lastAt := strings.LastIndexByte(chars[start:end], '@'); lastAt >= 0 {
			find(s, v, start, start+lastAt)
		}
		start = end + 1
	}
}

// findURLLogins looks after every "://" of a word, and after a "//" that starts
// the word, a value or an enclosure.
func (s *Search) findURLLogins(v *view, start, lastAt int) {
	chars := v.text()
	for pos := start; pos < lastAt; {
		n := strings.Index(chars[pos:lastAt], "//")
		if n < 0 {
			break
		}
		slashes := pos + n
		pos = slashes + len("//")
		if slashes == start || strings.IndexByte(":='`([<>", chars[slashes-1]) >= 0 {
			pos = s.findLogin(v, pos, lastAt)
		}
	}
}

// findSlashlessLogins looks after the schemes for which a browser takes any slashes,
// or none, in place of "//". As it does, it looks no further than the next slash.
func (s *Search) findSlashlessLogins(v *view, start, lastAt int) {
	chars := v.text()
	for colon := text.IndexFrom(chars[:lastAt], start, ':'); colon < lastAt; colon = text.IndexFrom(chars[:lastAt], colon+1, ':') {
		if !endsInWebScheme(chars[start:colon]) {
			continue
		}
		login := len(chars) - len(strings.TrimLeft(chars[colon+1:], `/\`))
		if chars[colon+1:login] == "//" {
			continue
		}
		end := text.IndexFrom(chars[:lastAt+1], login, '/')
		if strings.Contains(chars[login:end], "@") {
			s.findLogin(v, login, lastAt)
		}
		colon = min(max(colon, end-1), lastAt-1)
	}
}

// endsInWebScheme reports whether the last word of s is http, https, ftp, ws or wss.
func endsInWebScheme(s string) bool {
	start := len(s)
	for start > 0 && text.IsAlphanumeric(s[start-1]) {
		start--
	}
	row := schemes.Lookup(s[start:])
	return row.Special && row.View != schemes.File
}

// findLogin looks for a login at start, and returns where to look for the next URL.
func (s *Search) findLogin(v *view, start, lastAt int) int {
	if v.isWholeHost(start, start) {
		return start
	}
	chars := v.text()
	authority, _, _ := strings.Cut(chars[start:lastAt+1], "/")
	skipped := 0
	if strings.HasPrefix(authority, "[") {
		skipped = strings.IndexByte(authority, ']') + 1
	}
	colon := start + text.IndexFrom(authority, skipped, ':')
	at := v.loginEnd(start, start, start+len(authority))
	hasColon := colon < start+len(authority) && !hasQueryKey(chars[start:colon])
	endsEarly := at >= 0 && at < colon && v.isWholeHost(start, at+1)
	if hasColon && at < colon && !endsEarly && !isPort(chars[colon+1:]) {
		at = v.loginEnd(start, colon, lastAt+1) // the password holds a '/'
	}
	if hasColon && at > colon && !isPortAndKey(chars[colon+1:]) {
		at = pastFalseHost(chars, at)
		s.hideUser(v, start, colon)
		s.hide(v, colon+1, at, Password)
		return at
	}

	// A user alone ends at the last '@' before any port or query.
	user := chars[start : max(at, start-1)+1]
	if end := strings.IndexAny(user, "?#:"); end >= 0 {
		user = user[:end]
	}
	s.hideUser(v, start, start+strings.LastIndexByte(user, '@'))
	return start
}

// loginEnd returns the '@' in chars[from:to] that ends the login of the URL at
// start, or -1. That is the last, unless the URL ends with the host after an earlier one.
func (v *view) loginEnd(start, from, to int) int {
	at := -1
	for pos := text.IndexFrom(v.text()[:to], from, '@'); pos < to; pos = text.IndexFrom(v.text()[:to], pos+1, '@') {
		at = pos
		if v.isWholeHost(start, at+1) || isDomainAndKey(v.text()[at+1:]) {
			break
		}
	}
	return at
}

// pastFalseHost returns the '@' that ends a login, given the last one before a '/'.
// In "u:p@ss/word@db.example" that is the next one: "ss" has no dot and no port, and
// so is less like a host than what follows.
func pastFalseHost(chars string, at int) int {
	name, rest := cutHost(chars[at+1:])
	if name == "" || name == "localhost" || strings.Contains(name, ".") || !strings.HasPrefix(rest, "/") {
		return at
	}
	n := strings.IndexAny(rest, "@?:,;'<| ")
	if n < 0 || rest[n] != '@' || rest[n-1] == '/' {
		return at
	}
	host, afterHost := cutHost(rest[n+1:])
	hasPort := strings.HasPrefix(afterHost, ":") && isPort(afterHost[1:])
	if !strings.Contains(host, ".") && !hasPort {
		return at
	}
	return len(chars) - len(rest) + n
}

// cutHost splits s after the host that starts it.
func cutHost(s string) (host, rest string) {
	end := 0
	for end < len(s) && isHostByte(s[end]) {
		end++
	}
	return s[:end], s[end:]
}

// isDomainAndKey reports whether s starts like "example.com?to=" or "example.com:80?to=".
func isDomainAndKey(s string) bool {
	host, rest := cutHost(s)
	if !strings.Contains(host, ".") || rest == "" {
		return false
	}
	return rest[0] == '?' && startsWithKey(rest[1:]) || rest[0] == ':' && isPortAndKey(rest[1:])
}

// isWindowsLogin reports whether the escape between two texts is more likely the
// backslash of a login, as the \t of "http://corp\tom:pw@proxy" is.
func isWindowsLogin(before string, escape markup.Char, after string) bool {
	const longestDomain = 15
	if escape.Backslashes == 0 || escape.Rune == '"' || escape.Width != escape.Backslashes+1 {
		return false
	}
	before = before[max(len(before)-longestDomain-len("://"), 0):]
	_, before, _ = strings.Cut(before, "://")
	domain, rest := cutHost(before)
	if domain == "" || rest != "" || domain == "localhost" || strings.ContainsRune(domain, '.') || strings.IndexByte(domain, maskCode) >= 0 {
		return false
	}
	_, rest = cutHost(after)
	return strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, ":/") && !strings.HasPrefix(rest, `:\`)
}

// isWholeHost reports whether a host, and perhaps a port, stand at pos, and the
// text around the URL at start then goes on: 'http://a:80','b@c' has no login.
func (v *view) isWholeHost(start, pos int) bool {
	chars := v.text()
	end := pos
	if strings.HasPrefix(chars[pos:], "[") {
		const longestAddress = 64
		end += strings.IndexByte(chars[pos:min(pos+longestAddress, len(chars))], ']') + 1
	}
	for end < len(chars) && isHostByte(chars[end]) {
		end++
	}
	if strings.HasPrefix(chars[end:], ":") && countDigits(chars[end+1:]) > 0 {
		end += 1 + countDigits(chars[end+1:])
	}
	if end == pos || end == len(chars) || v.isURL {
		return false
	}
	if markup.IsMark(chars[end]) {
		extent := v.extentAt(start)
		if v.closes(&extent, end) {
			return true
		}
	}
	return chars[end] == stopCode || markup.IsGlue(chars[end:])
}

func isHostByte(b byte) bool {
	return text.IsAlphanumeric(b) || b == '.' || b == '-' || b == '_' || b >= utf8.RuneSelf && b != stopCode
}

func countDigits(s string) (n int) {
	for n < len(s) && text.IsDigit(s[n]) {
		n++
	}
	return n
}

// isPort reports whether s starts with digits that end an authority.
func isPort(s string) bool {
	n := countDigits(s)
	return n > 0 && (n == len(s) || strings.IndexByte("/?# ", s[n]) >= 0) || isPortAndKey(s)
}

// isPortAndKey reports whether s starts like "8443?to=" or "1433;user=".
func isPortAndKey(s string) bool {
	n := countDigits(s)
	if n == 0 || n > len("65535") || n == len(s) || s[n] != '?' && s[n] != ';' {
		return false
	}
	return startsWithKey(s[n+1:])
}

// hasQueryKey reports whether s holds a "?key=", after which no login can follow.
func hasQueryKey(s string) bool {
	_, query, found := strings.Cut(s, "?")
	return found && strings.Contains(query, "=")
}

// hideUser hides a user that is a token, or any user if the rules say so.
func (s *Search) hideUser(v *view, start, end int) {
	if start < end && (s.rules.hidesUser || isToken(v.text()[start:end])) {
		s.hide(v, start, end, User)
	}
}

// isToken reports whether a user is long, and mixes letters and digits. One with
// a ',' or a mark in it is more likely a host and the text after that.
func isToken(user string) bool {
	var hasLetter, hasDigit bool
	for _, b := range []byte(user) {
		if strings.IndexByte(`,'<>|`, b) >= 0 {
			return false
		}
		hasLetter = hasLetter || text.IsLetter(b)
		hasDigit = hasDigit || text.IsDigit(b)
	}
	return len(user) >= minRandomLength && hasLetter && hasDigit
}
