package secret

// Most of the '@' in URLs are those of mail addresses and file names. A password
// needs a ':' before it, and a user needs a "//" with no slash after it. So an '@' is
// no clue if the only such bytes before it are those of whole hosts:
//
//	https://a.example:8443/img/logo@2x.png?to=ann%40b.example
//	     ^^^         ^    ^

import "strings"

// longestRoughRead is where reading on costs more than a false clue does.
const longestRoughRead = 512

// mayEndLogin judges an '@' that is written at src[start:end].
func (c *clues) mayEndLogin(start, end int) bool {
	from, inName := start, c.rules.direct.inName
	for from > c.loginFloor && inName.Has(c.src[from-1]) {
		from--
	}
	if from > c.loginFloor && c.src[from-1] == ':' { // as in most logins
		return true
	}
	if !c.inText {
		from = c.loginFloor
	}
	if c.isRough && start-from > longestRoughRead {
		return true
	}
	for from > c.loginFloor && !IsBreak(c.src[from-1]) {
		from--
	}
	if mayStartLogin(c.src[from:start]) || mayStartNetwork(c.src[end:]) && c.mayHaveColon(start) {
		return true
	}
	c.loginFloor = start // no later '@' need read this text again
	return false
}

// mayHaveColon reports whether a ':' may stand before a position, in any spelling.
func (c *clues) mayHaveColon(end int) bool {
	if strings.ContainsAny(c.src[c.colonFloor:end], ":%") {
		return true
	}
	c.colonFloor = end
	return false
}

// mayStartNetwork reports whether s may be what follows the login of a database address.
func mayStartNetwork(s string) bool {
	if s == "" {
		return false
	}
	if char := writtenAt(s, 0).char; char == '/' || char == '(' || char == '\\' || char == '&' {
		return true
	}
	for _, network := range networks {
		if strings.HasPrefix(s, strings.Trim(network, "@(")) {
			return true
		}
	}
	return false
}

// mayStartLogin reports whether s has a ':' or a "//" that is not that of a whole host.
func mayStartLogin(s string) bool {
	var previous written
	for pos := 0; pos < len(s); {
		w := written{s[pos], 0, 1}
		if w.char == '%' {
			w = writtenAt(s, pos)
		}
		pos += w.width
		switch {
		case w.char == '\\', w.char == ':' && !startsWithSlashes(s[pos:], w.depth):
			return true
		case w.char == '/' && previous.char == '/':
			length, isWhole := wholeHost(s[pos:], max(w.depth, previous.depth))
			if !isWhole {
				return true
			}
			pos += length
			if length > 0 {
				w = written{}
			}
		}
		previous = w
	}
	return false
}

// startsWithSlashes reports whether s starts with "//" in each view of at least a depth.
func startsWithSlashes(s string, depth int) bool {
	for range len("//") {
		width := widthOf('/', s, depth)
		if width == 0 {
			return false
		}
		s = s[width:]
	}
	return true
}

// wholeHost returns the length of the host and port that start s, and whether a
// slash follows them in each view of at least a depth.
func wholeHost(s string, depth int) (length int, isWhole bool) {
	name, rest := cutHost(s)
	if colon := widthOf(':', rest, depth); colon > 0 && countDigits(rest[colon:]) > 0 {
		if mayBeUser(name) { // the digits may start a password
			return 0, false
		}
		rest = rest[colon+countDigits(rest[colon:]):]
	}
	return len(s) - len(rest), widthOf('/', rest, depth) > 0
}

// widthOf returns the width of a byte that starts s, written no deeper than a depth, or else 0.
func widthOf(char byte, s string, depth int) int {
	if s == "" {
		return 0
	}
	w := writtenAt(s, 0)
	if w.char != char || w.depth > depth {
		return 0
	}
	return w.width
}
