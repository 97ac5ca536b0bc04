// Package outline guesses what the parts of an invalid URL were meant to be.
// It only helps to word errors; it never decides what is valid.
package outline

import (
	"strings"

	"github.com/urllex/urllex/internal/text"
)

// None is the position of a delimiter that is not there.
const None = -1

// Outline holds the positions of a URL's delimiters.
type Outline struct {
	// SchemeEnd is the first ':', if no '/', '?' or '#' comes before it.
	SchemeEnd int
	// Authority is the position after "//". The next four are None without it.
	Authority int
	// UserEnd is the ':' or '@' after the user, and LoginEnd the '@'.
	UserEnd, LoginEnd int
	// Host is where the host starts, and HostEnd its ':' or Path.
	Host, HostEnd int
	// Path, Query and Fragment are where those start, with their delimiters.
	// One that is missing starts where the next one does.
	Path, Query, Fragment int
}

// Of outlines s.
func Of(s string) Outline {
	o := Outline{SchemeEnd: None, Authority: None, UserEnd: None, LoginEnd: None, Host: None, HostEnd: None}
	if i := indexFrom(s, 0, ":/?#"); i < len(s) && s[i] == ':' {
		o.SchemeEnd, o.Path = i, i+1
	}
	if strings.HasPrefix(s[o.Path:], "//") {
		o.Authority = o.Path + 2
		o.authority(s)
	}
	o.Query = indexFrom(s, o.Path, "?#")
	o.Fragment = indexFrom(s, o.Query, "#")
	return o
}

// Password returns where the password of s lies, or an empty range. It also
// looks after slashes that were meant to be "://", as in "http:/u:pw@h".
func Password(s string) (start, end int) {
	o := Of(s)
	if o.LoginEnd == None && (o.Authority == None || o.Authority == o.Path) {
		slash := indexFrom(s, 0, `/\?#`)
		start = len(s) - len(strings.TrimLeft(s[slash:], `/\`))
		if slash == 0 || start == slash || s[slash-1] != ':' && start == slash+1 {
			return 0, 0
		}
		login := s[:start+max(strings.LastIndexByte(s[start:indexFrom(s, start, "/")], '@'), 0)]
		return min(indexFrom(login, start, ":")+1, len(login)), len(login)
	}
	return min(o.UserEnd+1, max(o.LoginEnd, 0)), max(o.LoginEnd, 0)
}

func (o *Outline) authority(s string) {
	o.Host = o.Authority
	if o.LoginEnd = loginEnd(s, o.Authority); o.LoginEnd != None {
		o.UserEnd, o.Host = indexFrom(s[:o.LoginEnd], o.Authority, ":"), o.LoginEnd+1
	}
	o.Path = indexFrom(s, o.Host, "/?#")
	o.HostEnd = o.Host
	if strings.HasPrefix(s[o.Host:], "[") {
		o.HostEnd = indexFrom(s[:o.Path], o.Host, "]")
	}
	o.HostEnd = indexFrom(s[:o.Path], o.HostEnd, ":")
}

// loginEnd finds the '@' of a login, even if the password holds a delimiter.
func loginEnd(s string, start int) int {
	end := indexFrom(s, start, "/?#")
	if colon := indexFrom(s, start, ":"); colon < end && s[start] != '[' {
		slash := indexFrom(s, start, "/")
		if !strings.Contains(s[start:slash], "@") && !text.AllDigits(s[colon+1:end]) {
			slash = indexFrom(s, indexFrom(s, start, "@"), "/")
		}
		end = slash
	}
	if at := strings.LastIndexByte(s[start:end], '@'); at >= 0 {
		return start + at
	}
	return None
}

// indexFrom returns the index of the first of chars in s from start, or len(s).
func indexFrom(s string, start int, chars string) int {
	if i := strings.IndexAny(s[start:], chars); i >= 0 {
		return start + i
	}
	return len(s)
}
