package diagnosis

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/outline"
	"github.com/urllex/urllex/internal/schemes"
)

// diagnosis is a Failure and the outline of its input. Any delimiter of the
// outline may be outline.None, whatever the automaton has taken.
type diagnosis struct {
	outline.Outline
	machine    *automaton.Machine
	traits     *Traits
	wellFormed bool
	view       schemes.View // of the scheme, if there is one
	src        string
	at         int // the offset of the fault
	row        uint32
	hasRow     bool // see state
	// tailPart is the part at the fault, if that is known to be the path or a later one.
	tailPart Part
}

// cause is a reason, a message template, and the index of the byte to blame.
type cause struct {
	reason   Reason
	template string
	culprit  int
}

// cause tries the explanations from the most specific to the most general.
func (d *diagnosis) cause() cause {
	switch {
	case d.at == 0 && isBlank(d.src[0]):
		return cause{Whitespace, "the URL starts with {char}", 0}
	case d.isWindowsPath():
		return cause{WindowsPath, "this is a Windows path; write it with slashes, like file:///D:/a/b.json", d.at}
	case d.wellFormed && d.SchemeEnd != outline.None:
		return d.excludedByRules()
	case d.at <= d.SchemeEnd, d.lacksScheme():
		return d.inScheme()
	case d.Authority == outline.None && d.SchemeEnd != outline.None && d.wantsSlashes():
		return cause{NoSlashes, "the scheme must be followed by ://", d.at}
	case d.inEscape():
		return d.badEscape()
	case d.isMailOrNews():
		return d.inMailOrNews()
	case d.Authority != outline.None && d.at <= d.Path && d.takesAuthority():
		return d.inAuthority()
	}
	return d.inTail()
}

func (d *diagnosis) isWindowsPath() bool {
	if d.view == schemes.HTTP {
		return false
	}
	path := d.src
	isFile := d.view == schemes.File
	if isFile {
		path = strings.TrimLeft(path[d.SchemeEnd+1:], "/")
	}
	hasDrive := startsWithDrive(path)
	driveIsHost := hasDrive && isFile && d.Authority != outline.None && d.Authority < d.Path
	switch {
	case driveIsHost && d.at <= d.Path:
		return true
	case d.byteAt(d.at) == '\\':
		return hasDrive || isFile || strings.HasPrefix(path, `\\`)
	}
	// The scan may stop before it reaches the backslash of `C:\`.
	afterDrive := len(d.src) - len(path) + len("C:")
	return hasDrive && d.src[afterDrive] == '\\' && d.at <= afterDrive
}

func startsWithDrive(path string) bool {
	return len(path) >= 3 && text.IsLetter(path[0]) &&
		(path[1] == ':' || path[1] == '|') && (path[2] == '/' || path[2] == '\\')
}

// excludedByRules words the faults that a user's grammar adds to RFC 3986's.
func (d *diagnosis) excludedByRules() cause {
	b := d.byteAt(d.at)
	switch {
	case d.at > d.SchemeEnd && d.at <= d.LoginEnd && !d.takesLogin():
		return cause{LoginNotAllowed, "{grammar} allows no login here", d.LoginEnd}
	case d.at > d.Path && d.at < len(d.src) && !text.IsAlphanumeric(b) && d.wouldTake("%41") && b != '?' && b != '#':
		return d.inTail()
	case d.at == len(d.src) && d.at > d.Path:
		return cause{NotAllowed, "the URL ends too early for {grammar}", d.at}
	}
	// A delimiter is refused either for the part that it ends or for the one it starts.
	culprit := d.at
	atDelimiter := d.at > 0 && d.partAt(d.at) != d.partAt(d.at-1)
	if d.at == len(d.src) || atDelimiter && !d.wouldEnd() && !d.wouldTake("/") {
		culprit--
	}
	return cause{NotAllowed, "{grammar} does not allow this {part}", culprit}
}

func (d *diagnosis) lacksScheme() bool {
	return d.SchemeEnd == outline.None && !d.traits.takesRelative && d.at <= d.FirstDelimiter
}

func (d *diagnosis) inScheme() cause {
	if d.at > 0 && strings.HasPrefix(d.src[d.at:], "：//") {
		return cause{BadScheme, "the scheme ends in a full-width {char}; write `:`", d.at}
	}
	// In "a_b.example:80" and "[::1]:80" the colon was not meant to end a scheme.
	if d.SchemeEnd <= 0 || d.Authority == outline.None &&
		(strings.ContainsAny(d.src[:d.SchemeEnd], ".[ ") || text.IsDigit(d.byteAt(d.SchemeEnd+1))) {
		return cause{NoScheme, "there is no scheme, such as https://", 0}
	}
	for i := range d.SchemeEnd {
		switch b := d.src[i]; {
		case text.IsLetter(b):
		case !text.IsDigit(b) && !strings.ContainsRune("+-.", rune(b)):
			return cause{BadScheme, "{char} cannot be in a scheme", i}
		case i == 0:
			return cause{BadScheme, "a scheme must start with a letter, not {char}", 0}
		}
	}
	return cause{NotAllowed, "{grammar} does not allow this scheme", 0}
}

func (d *diagnosis) wantsSlashes() bool {
	return d.at <= d.SchemeEnd+2 && d.wouldTake("/") && !d.wouldTake("a")
}

func (d *diagnosis) inEscape() bool {
	return d.openEscape() != "" && d.wouldTake("f") && !d.wouldTake("g")
}

// openEscape returns the text from a '%' up to the fault, if that is too short for an escape.
func (d *diagnosis) openEscape() string {
	switch {
	case d.at >= 1 && d.src[d.at-1] == '%':
		return d.src[d.at-1 : d.at]
	case d.at >= 2 && d.src[d.at-2] == '%':
		return d.src[d.at-2 : d.at]
	}
	return ""
}

func (d *diagnosis) badEscape() cause {
	percent := d.at - len(d.openEscape())
	if d.at == len(d.src) {
		return cause{BadEscape, "an escape is cut short: % needs two hex digits, or must be written %25", percent}
	}
	return cause{BadEscape, "% must be followed by two hex digits, or be written %25", percent}
}

// isMailOrNews reports whether the fault is in the shape of an address or a
// group, and not just a byte that wants escaping.
func (d *diagnosis) isMailOrNews() bool {
	inMail := d.traits.checksMail && d.view == schemes.Mailto && d.at <= d.Query(d.src)
	inNews := d.traits.checksNews && d.view == schemes.News
	b := d.byteAt(d.at)
	switch {
	case !inMail && !inNews:
		return false
	case d.at == len(d.src):
		return true
	case isBlank(b), b >= utf8.RuneSelf:
		return false
	}
	return b == '@' || b == '?' || !d.wouldTake("%41")
}

func (d *diagnosis) inMailOrNews() cause {
	switch {
	case d.view == schemes.News && d.Authority != outline.None:
		return cause{BadNews, "a news URL cannot name a server under {grammar}", d.Path}
	case d.view == schemes.News:
		return cause{BadNews, "a news URL needs *, a group such as comp.lang.go, or an article such as id@example.com", d.Path}
	case d.byteAt(d.at) == ',':
		return cause{BadMailAddress, "a mailto URL takes one address under {grammar}", d.Path}
	}
	return cause{BadMailAddress, "a mailto URL needs an address such as user@example.com", d.Path}
}

// inTail words a fault in the path, query or fragment.
func (d *diagnosis) inTail() cause {
	b := d.byteAt(d.at)
	if d.at < len(d.src) && isBlank(b) {
		return cause{Whitespace, "{char} in the {part} must be written {escape}", d.at}
	}
	takesEscape := d.wouldTake("%41")
	semicolon := outline.None
	if d.view == schemes.FTP {
		semicolon = strings.LastIndexByte(d.src[:d.at], ';')
	}
	switch {
	case semicolon >= d.Path && !takesEscape:
		return cause{BadFTPType, "`;` in an ftp path must start a final ;type=a, i or d, or be written %3B", semicolon}
	case d.at == len(d.src):
		return cause{NotAllowed, "the URL ends too early for {grammar}", d.at}
	case !takesEscape && d.wouldTake("0") && d.SchemeEnd != outline.None && strings.Trim(d.src[d.SchemeEnd+1:d.at], "0123456789") == "":
		return cause{BadPort, "a port must be digits, with nothing after it", d.at}
	case !takesEscape:
		return cause{NotAllowed, "{grammar} does not allow this {part}", d.at}
	case b >= utf8.RuneSelf:
		return cause{NonASCII, "{char} in the {part} must be written {escape}", d.at}
	}
	return cause{Unescaped, "{char}{set} in the {part} must be written {escape} under {grammar}", d.at}
}

func (d *diagnosis) part(reason Reason, culprit int) Part {
	switch reason {
	case NoScheme, BadScheme, NoSlashes:
		return Scheme
	case LoginNotAllowed:
		return User
	case NoHost, BadHost, BadLabel, BadIPLiteral, NonASCIIHost:
		return Host
	case BadPort:
		return Port
	case NoPath, WindowsPath, BadFTPType, BadMailAddress, BadNews:
		return Path
	}
	if d.tailPart >= Path && culprit < len(d.src) && d.src[culprit] != '?' && d.src[culprit] != '#' {
		return d.tailPart
	}
	return d.partAt(culprit)
}

// partAt returns the token that a byte is in, or that it opens.
func (d *diagnosis) partAt(i int) Part {
	i = min(i, len(d.src)-1)
	switch {
	case i <= d.SchemeEnd || i < d.Authority:
		return Scheme
	case i < d.UserEnd:
		return User
	case i <= d.LoginEnd:
		return Password
	case i < d.HostEnd:
		return Host
	case i < d.Path:
		return Port
	}
	tail := d.src[d.Path : i+1]
	// Where '?' or '#' is itself the fault, it was not taken as a delimiter.
	if i == d.at && (d.src[i] == '?' || d.src[i] == '#') && d.wouldTake("%41") {
		tail = d.src[d.Path:i]
	}
	switch {
	case strings.IndexByte(tail, '#') >= 0:
		return Fragment
	case strings.IndexByte(tail, '?') >= 0:
		return Query
	}
	return Path
}

// isDelimiter reports whether b is a blank, a control byte or one that parts a URL. A
// message names those even in a secret, as it would be of no use otherwise.
func isDelimiter(b byte) bool {
	return b <= ' ' || b == ':' || b == '/' || b == '?' || b == '#' || b == '@'
}

// byteAt returns 0 past the end.
func (d *diagnosis) byteAt(i int) byte {
	if i >= len(d.src) {
		return 0
	}
	return d.src[i]
}

// state returns the automaton's row at the fault. A scan does not keep it, and
// many causes are plain without it, so it is found only when it is asked for.
func (d *diagnosis) state() uint32 {
	if !d.hasRow {
		d.row = rowAfter(d.machine, d.src[:d.at])
		d.hasRow = true
	}
	return d.row
}

// wouldTake reports whether more could stand at the fault.
func (d *diagnosis) wouldTake(more string) bool {
	_, all := follow(d.machine, d.state(), more)
	return all
}

// wouldEnd reports whether the input could end at the fault.
func (d *diagnosis) wouldEnd() bool { return d.machine.Outcome(d.state(), true).Valid }

func isBlank(b byte) bool { return b <= ' ' || b == 0x7f }
