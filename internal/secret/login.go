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
	s.inEachWord(v, (*Search).findBareLogin)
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
	for at := text.IndexFrom(chars, 0, '@'); at < len(chars); {
		start, lastAt := strings.LastIndexByte(chars[:at], breakCode)+1, at
		for end := text.IndexFrom(chars, at, breakCode); at < end; at = text.IndexFrom(chars, at+1, '@') {
			lastAt = at
		}
		find(s, v, start, lastAt)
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
	colon := start + loginColon(authority, skipped)
	at := v.loginEnd(start, start, start+len(authority))
	hasColon := colon < start+len(authority) && !hasQueryKey(chars[start:colon])
	endsEarly := at >= 0 && at < colon && v.isWholeHost(start, at+1)
	switch { // the password may hold a '/'
	case !hasColon || at > colon || endsEarly:
	case !isPort(chars[colon+1:]):
		at = v.loginEnd(start, colon, lastAt+1)
	case at < 0 && mayBeUser(chars[start:colon]) && endsInOtherScheme(chars[:start]):
		at = pastFalsePort(chars, colon)
	}
	if hasColon && at > colon && !isPortAndKey(chars[colon+1:]) {
		at = pastFalseHost(chars, start, at)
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

// loginColon returns the first ':' from a position on that is in no IP literal, or len(s).
func loginColon(s string, from int) int {
	for {
		colon := text.IndexFrom(s, from, ':')
		if colon == len(s) {
			return colon
		}
		from = literalEndAround(s, colon)
		if from < 0 {
			return colon
		}
	}
}

// literalEndAround returns the end of the IP literal whose first ':' is at a position, or
// else -1. The literal must stand where a host does: after a user, or in a list of hosts.
func literalEndAround(s string, colon int) int {
	open := colon - 1
	for open > 0 && text.IsAlphanumeric(s[open]) {
		open--
	}
	if open <= 0 || s[open] != '[' || s[open-1] != '@' && s[open-1] != ',' {
		return -1
	}
	if length := literalLength(s[open:]); length > 0 {
		return open + length
	}
	return -1
}

// literalLength returns the length of the IPv6 address in brackets that starts s, or 0.
// One with no delimiter after it is more likely part of a login.
func literalLength(s string) int {
	inside, opens := strings.CutPrefix(s, "[")
	if !opens {
		return 0
	}
	rest := strings.TrimLeft(inside, hexDigits+":.")
	address := inside[:len(inside)-len(rest)]
	if zone, hasZone := strings.CutPrefix(rest, "%"); hasZone {
		_, rest = cutHost(zone)
	}
	rest, closes := strings.CutPrefix(rest, "]")
	const fewestColons = 6 // with no "::", and an IPv4 address at the end
	isAddress := strings.Contains(address, "::") || strings.Count(address, ":") >= fewestColons
	if !closes || !isAddress || rest != "" && strings.IndexByte(":/?#,;", rest[0]) < 0 {
		return 0
	}
	return len(s) - len(rest)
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

// endsInOtherScheme reports whether s ends with the "://" of a scheme that is not the
// web's. The paths of those seldom hold an '@'.
func endsInOtherScheme(s string) bool {
	scheme, found := strings.CutSuffix(s, "://")
	return found && !endsInWebScheme(scheme)
}

// mayBeUser is false for a name that is plainly a host.
func mayBeUser(name string) bool { return name != "localhost" && !strings.ContainsAny(name, ".[") }

// pastFalsePort returns the '@' of "u:2024/Summer@db", given its ':', or else -1.
func pastFalsePort(chars string, colon int) int {
	path := colon + 1 + portLength(chars[colon+1:])
	at := atBeforeHost(chars, path)
	if at < 0 || strings.Contains(chars[path:at], "&") || strings.IndexByte(chars[path:at], stopCode) >= 0 {
		return -1
	}
	return at
}

// pastFalseHost returns the '@' that ends the login at start, given the last one before
// a '/'. In "u:p@ss/word@db.example" that is the next one: "ss" has no dot and no port,
// and so is less like a host than what follows.
func pastFalseHost(chars string, start, at int) int {
	name, rest := cutHost(chars[at+1:])
	if name == "" || !mayBeUser(name) || !strings.HasPrefix(rest, "/") {
		return at
	}
	next := atBeforeHost(chars, len(chars)-len(rest))
	if next < 0 {
		return at
	}
	host, afterHost := cutHost(chars[next+1:])
	if strings.Contains(host, ".") || startsWithPort(afterHost) || endsInOtherScheme(chars[:start]) {
		return next
	}
	return at
}

// atBeforeHost returns the first '@' of the path at a position if a host follows it, or
// else -1. That of "/@scope" or "/image@sha256:3f9a" has none.
func atBeforeHost(chars string, path int) int {
	at := path + strings.IndexAny(chars[path:], "@?:,;'<| ")
	if at < path || chars[at] != '@' || chars[at-1] == '/' {
		return -1
	}
	host, rest := cutHost(chars[at+1:])
	if host == "" || mayBeUser(host) && strings.HasPrefix(rest, ":") && !startsWithPort(rest) {
		return -1
	}
	return at
}

// startsWithPort reports whether s starts with a ':' and a number that is a whole word.
func startsWithPort(s string) bool {
	port, found := strings.CutPrefix(s, ":")
	n := countDigits(port)
	return found && n > 0 && n <= len("65535") && (n == len(port) || !text.IsLetter(port[n]))
}

// cutHost splits s after the host that starts it.
func cutHost(s string) (host, rest string) {
	end := 0
	for end < len(s) && isHostByte(s[end]) {
		end++
	}
	return s[:end], s[end:]
}

// isDomainAndKey reports whether s starts like "example.com?to=", "example.com:80?to=" or "[::1]?to=".
func isDomainAndKey(s string) bool {
	host, rest := cutHost(s)
	literal := literalLength(s)
	rest = rest[literal:]
	if literal == 0 && !strings.Contains(host, ".") || rest == "" {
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

// portLength returns the length of the digits that start s, with the rest of a list of
// hosts after them, as in "27017,b.example:27017".
func portLength(s string) int {
	n := countDigits(s)
	if n == 0 || n > len("65535") {
		return n
	}
	for strings.HasPrefix(s[n:], ",") {
		host, rest := cutHost(s[n+1:])
		if address, opens := strings.CutPrefix(rest, "["); opens && host == "" {
			host = "["
			rest = strings.TrimPrefix(strings.TrimLeft(address, hexDigits+":."), "]")
		}
		if host == "" {
			break
		}
		if strings.HasPrefix(rest, ":") && countDigits(rest[1:]) > 0 {
			rest = rest[1+countDigits(rest[1:]):]
		}
		n = len(s) - len(rest)
	}
	return n
}

// startsHostList reports whether s starts with a port, and more hosts follow up to a path or a query.
func startsHostList(s string) bool {
	n := portLength(s)
	return n > countDigits(s) && (strings.HasPrefix(s[n:], "/") || isPortAndKey(s))
}

// isPort reports whether s starts with digits that end an authority.
func isPort(s string) bool {
	n := countDigits(s)
	return n > 0 && (n == len(s) || strings.IndexByte("/?# ", s[n]) >= 0) || isPortAndKey(s) || startsHostList(s)
}

// isPortAndKey reports whether s starts like "8443?to=" or "1433;user=".
func isPortAndKey(s string) bool {
	n := portLength(s)
	if n == 0 || countDigits(s) > len("65535") || n == len(s) || s[n] != '?' && s[n] != ';' {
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
	if len(user) < minRandomLength {
		return false
	}
	var hasLetter, hasDigit bool
	for _, b := range []byte(user) {
		if strings.IndexByte(`,'<>|`, b) >= 0 {
			return false
		}
		hasLetter = hasLetter || text.IsLetter(b)
		hasDigit = hasDigit || text.IsDigit(b)
	}
	return hasLetter && hasDigit && !isPlaceholder(user)
}
