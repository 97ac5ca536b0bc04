// Package outline guesses what the parts of an invalid URL were meant to be.
// It only helps to word errors; it never decides what is valid.
package outline

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// None is the position of a delimiter that is not there.
const None = -1

// Outline holds the positions of a URL's delimiters.
type Outline struct {
	// FirstDelimiter is the first ':', '/', '?' or '#', or else the end.
	FirstDelimiter int
	// SchemeEnd is FirstDelimiter, if that is a ':'.
	SchemeEnd int
	// Authority is the position after "//". The next four are None without it.
	Authority int
	// UserEnd is the ':' or '@' after the user, and LoginEnd the '@'.
	UserEnd, LoginEnd int
	// Host is where the host starts, and HostEnd its ':' or Path.
	Host, HostEnd int
	// Path is where the path starts, with its '/', or would start.
	Path int
}

// Read outlines s. It does not look past the start of the path, unless that may
// be in a password.
func (o *Outline) Read(s string) {
	*o = Outline{SchemeEnd: None, Authority: None, UserEnd: None, LoginEnd: None, Host: None, HostEnd: None}
	o.FirstDelimiter = indexAnyFrom(s, 0, isColon|isSlash|isQuestion|isHash)
	if strings.HasPrefix(s[o.FirstDelimiter:], ":") {
		o.SchemeEnd = o.FirstDelimiter
		o.Path = o.SchemeEnd + 1
	}
	if strings.HasPrefix(s[o.Path:], "//") {
		o.Authority = o.Path + 2
		o.authority(s)
	}
}

// Query returns the '?' or '#' that ends the path of s, or else the end.
func (o *Outline) Query(s string) int { return indexAnyFrom(s, o.Path, isQuestion|isHash) }

// Password returns where the password of s lies, or an empty range. It also
// looks after what was meant to be "://", as in "http:/u:pw@h" and "http:u:pw@h".
func Password(s string) (start, end int) {
	var o Outline
	o.Read(s)
	if o.LoginEnd == None && (o.Authority == None || o.Authority == o.Path) {
		start = o.mistypedAuthority(s)
		if start == None {
			return 0, 0
		}
		authority := s[start:text.IndexFrom(s, start, '/')]
		login := s[:start+max(strings.LastIndexByte(authority, '@'), 0)]
		return min(text.IndexFrom(login, start, ':')+1, len(login)), len(login)
	}
	return min(o.UserEnd+1, max(o.LoginEnd, 0)), max(o.LoginEnd, 0)
}

// mistypedAuthority returns where an authority was meant to start, or None.
func (o *Outline) mistypedAuthority(s string) int {
	slash := indexAnyFrom(s, 0, isSlash|isBackslash|isQuestion|isHash)
	if o.SchemeEnd != None && strings.Contains(s[:slash], "@") && schemes.Lookup(s[:o.SchemeEnd]).Special {
		return o.SchemeEnd + 1 // a browser needs no slashes after such a scheme
	}
	start := len(s) - len(strings.TrimLeft(s[slash:], `/\`))
	if slash == 0 || start == slash || s[slash-1] != ':' && start == slash+1 {
		return None
	}
	return start
}

func (o *Outline) authority(s string) {
	o.Host = o.Authority
	// Most authorities are a host and no more.
	end := indexAnyFrom(s, o.Host, isColon|isAt|isSlash|isQuestion|isHash)
	if end == len(s) || delimiterOf[s[end]]&(isColon|isAt) == 0 {
		o.HostEnd = end
		o.Path = end
		return
	}
	o.LoginEnd = loginEnd(s, o.Authority)
	if o.LoginEnd != None {
		o.UserEnd = text.IndexFrom(s[:o.LoginEnd], o.Authority, ':')
		o.Host = o.LoginEnd + 1
	}
	o.Path = indexAnyFrom(s, o.Host, isSlash|isQuestion|isHash)
	o.HostEnd = o.Host
	if strings.HasPrefix(s[o.Host:], "[") {
		o.HostEnd = text.IndexFrom(s[:o.Path], o.Host, ']')
	}
	o.HostEnd = text.IndexFrom(s[:o.Path], o.HostEnd, ':')
}

// loginEnd finds the '@' of a login, even if the password holds a delimiter.
func loginEnd(s string, start int) int {
	if text.IndexFrom(s, start, '@') == len(s) {
		return None
	}
	end := indexAnyFrom(s, start, isSlash|isQuestion|isHash)
	if colon := text.IndexFrom(s, start, ':'); colon < end && s[start] != '[' {
		slash := text.IndexFrom(s, start, '/')
		if !strings.Contains(s[start:slash], "@") && !text.AllDigits(s[colon+1:end]) {
			slash = text.IndexFrom(s, text.IndexFrom(s, start, '@'), '/')
		}
		end = slash
	}
	if at := strings.LastIndexByte(s[start:end], '@'); at >= 0 {
		return start + at
	}
	return None
}

// delimiters is a set of the bytes that part a URL.
type delimiters uint8

const (
	isColon delimiters = 1 << iota
	isSlash
	isBackslash
	isQuestion
	isHash
	isAt
)

var delimiterOf = [256]delimiters{':': isColon, '/': isSlash, '\\': isBackslash, '?': isQuestion, '#': isHash, '@': isAt}

// indexAnyFrom returns the index of the first wanted byte in s from start, or len(s).
// Unlike strings.IndexAny, it builds no set on each call.
func indexAnyFrom(s string, start int, wanted delimiters) int {
	for i := start; i < len(s); i++ {
		if delimiterOf[s[i]]&wanted != 0 {
			return i
		}
	}
	return len(s)
}
