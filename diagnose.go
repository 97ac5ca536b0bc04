package urllex

// Naming a cause. The automaton knows only that no valid input goes on. To say
// why, we outline what the writer probably meant, and ask the automaton what it
// would have taken instead. No grammar is written a second time here, so users'
// grammars get the same messages.

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/outline"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/redact"
)

type diagnosis struct {
	outline.Outline
	g   *Grammar
	src string
	at  int    // the offset of the fault
	row uint32 // the state there
}

// cause is a reason, a message template, and the index of the byte to blame.
type cause struct {
	reason   Reason
	template string
	culprit  int
}

func diagnose(g *Grammar, src string, offset int) Fault {
	switch {
	case src == "":
		return Fault{Reason: Empty, template: "the URL is empty"}
	case len(src) > MaxLength:
		return Fault{Reason: TooLong, template: "the URL is longer than 1 GiB"}
	}
	d := diagnosis{Outline: outline.Of(src), g: g, src: src, at: offset}
	d.row, _ = walk(&g.machine, new(Tokens), src)
	c := d.cause()
	return Fault{
		Offset: offset, Part: d.part(c), Reason: c.reason,
		template: c.template, char: d.char(c.culprit), grammar: g.name, acceptedBy: d.acceptedBy(c),
	}
}

func (d *diagnosis) cause() cause {
	switch {
	case d.at == 0 && isBlank(d.src[0]):
		return cause{Whitespace, "the URL starts with {char}", 0}
	case d.isWindowsPath():
		return cause{WindowsPath, "this is a Windows path; write it with slashes, like file:///D:/a/b.json", d.at}
	case d.g.custom && d.isWellFormedPastFault():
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
	path := d.src
	if d.schemeIs("file") {
		path = strings.TrimLeft(path[len("file:"):], "/")
	}
	hasDrive := len(path) >= 3 && text.IsLetter(path[0]) && (path[1] == ':' || path[1] == '|') && (path[2] == '/' || path[2] == '\\')
	if hasDrive && d.schemeIs("file") && d.at <= d.Path && d.Path > d.Authority && d.Authority != outline.None {
		return true // the drive stands where the host should
	}
	return (hasDrive || strings.HasPrefix(path, `\\`) || d.schemeIs("file")) &&
		(d.byteAt(d.at) == '\\' || hasDrive && path[2] == '\\' && d.at <= len(d.src)-len(path)+2)
}

func (d *diagnosis) isWellFormedPastFault() bool {
	var t Tokens
	return (RFC3986.ScanString(&t, d.src) || t.Offset() > d.at) && d.SchemeEnd != outline.None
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
	if d.at > 0 && d.partAt(d.at) != d.partAt(d.at-1) && !d.wouldEnd() && !d.wouldTake("/") || d.at == len(d.src) {
		culprit--
	}
	return cause{NotAllowed, "{grammar} does not allow this {part}", culprit}
}

func (d *diagnosis) lacksScheme() bool {
	var t Tokens
	return d.SchemeEnd == outline.None && !strings.ContainsAny(d.src[:d.at], "/?#") && !d.g.ScanString(&t, "a")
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
	return strings.Contains(d.src[max(d.at-2, 0):d.at], "%") && d.wouldTake("f") && !d.wouldTake("g")
}

func (d *diagnosis) badEscape() cause {
	percent := strings.LastIndexByte(d.src[:d.at], '%')
	if d.at == len(d.src) {
		return cause{BadEscape, "an escape is cut short: % needs two hex digits, or must be written %25", percent}
	}
	return cause{BadEscape, "% must be followed by two hex digits, or be written %25", percent}
}

func (d *diagnosis) isMailOrNews() bool {
	b := d.byteAt(d.at)
	return d.g.name == RFC1738.name && (d.schemeIs("mailto") && d.at <= d.Query || d.schemeIs("news")) &&
		(d.at == len(d.src) || !isBlank(b) && b < utf8.RuneSelf && (!d.wouldTake("%41") || b == '@' || b == '?'))
}

func (d *diagnosis) inMailOrNews() cause {
	switch {
	case d.schemeIs("news") && d.Authority != outline.None:
		return cause{BadNews, "a news URL cannot name a server under {grammar}", d.Path}
	case d.schemeIs("news"):
		return cause{BadNews, "a news URL needs *, a group such as comp.lang.go, or an article such as id@example.com", d.Path}
	case d.byteAt(d.at) == ',':
		return cause{BadMailAddress, "a mailto URL takes one address under {grammar}", d.Path}
	}
	return cause{BadMailAddress, "a mailto URL needs an address such as user@example.com", d.Path}
}

// inTail words a fault in the path, query or fragment.
func (d *diagnosis) inTail() cause {
	b := d.byteAt(d.at)
	semicolon := strings.LastIndexByte(d.src[:d.at], ';')
	switch {
	case d.at < len(d.src) && isBlank(b):
		return cause{Whitespace, "{char} in the {part} must be written {escape}", d.at}
	case d.schemeIs("ftp") && semicolon >= d.Path && !d.wouldTake("%41"):
		return cause{BadFTPType, "`;` in an ftp path must start a final ;type=a, i or d, or be written %3B", semicolon}
	case d.at == len(d.src):
		return cause{NotAllowed, "the URL ends too early for {grammar}", d.at}
	case !d.wouldTake("%41") && d.wouldTake("0") && d.SchemeEnd != outline.None && strings.Trim(d.src[d.SchemeEnd+1:d.at], "0123456789") == "":
		return cause{BadPort, "a port must be digits, with nothing after it", d.at}
	case !d.wouldTake("%41"):
		return cause{NotAllowed, "{grammar} does not allow this {part}", d.at}
	case b >= utf8.RuneSelf:
		return cause{NonASCII, "{char} in the {part} must be written {escape}", d.at}
	}
	return cause{Unescaped, "{char}{set} in the {part} must be written {escape} under {grammar}", d.at}
}

func (d *diagnosis) part(c cause) Token {
	switch c.reason {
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
	default:
		return d.partAt(c.culprit)
	}
}

// partAt returns the token that a byte is in, or that it opens.
func (d *diagnosis) partAt(i int) Token {
	i = min(i, len(d.src)-1)
	// Where '?' or '#' is itself the fault, it was not taken as a delimiter.
	isStray := i == d.at && d.wouldTake("%41")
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
	case i < d.Query, i == d.Query && isStray:
		return Path
	case i < d.Fragment, i == d.Fragment && isStray:
		return Query
	}
	return Fragment
}

// char returns the character at i, unless it would give away part of a secret.
func (d *diagnosis) char(i int) rune {
	if i >= len(d.src) {
		return hiddenChar
	}
	char, size := utf8.DecodeRuneInString(d.src[i:])
	if char == utf8.RuneError && size == 1 {
		char = -rune(d.src[i])
	}
	if char <= ' ' && char >= 0 || strings.ContainsRune(":/?#@", char) {
		return char
	}
	var redactor redact.Redactor
	var buf [8]redact.Range
	for _, secret := range redactor.AppendURLRanges(buf[:0], d.src) {
		if secret.Start <= i && i < secret.End {
			return hiddenChar
		}
	}
	return char
}

// acceptedBy names the strictest wider grammar in which the input is valid.
func (d *diagnosis) acceptedBy(c cause) string {
	var t Tokens
	switch {
	// Under a wider grammar these would be valid, but misread.
	case d.g.custom, d.g.name == Target.name, c.reason == WindowsPath, c.reason == BadLogin, c.reason == BadScheme:
	case RFC3986.ScanString(&t, d.src):
		return RFC3986.name
	case Lenient.ScanString(&t, d.src):
		return Lenient.name
	}
	return ""
}

func (d *diagnosis) schemeIs(lower string) bool {
	return d.SchemeEnd > 0 && text.EqualLower(d.src[:d.SchemeEnd], lower)
}

// byteAt returns 0 past the end.
func (d *diagnosis) byteAt(i int) byte {
	if i >= len(d.src) {
		return 0
	}
	return d.src[i]
}

// follow walks the pieces as one input, from the state at row.
func (d *diagnosis) follow(row uint32, pieces ...string) (last uint32, all bool) {
	for _, piece := range pieces {
		for i := range len(piece) {
			step := d.g.machine.Step(row, piece[i])
			if step == 0 {
				return row, false
			}
			row = step.Row()
		}
	}
	return row, true
}

// wouldTake reports whether more could stand at the fault.
func (d *diagnosis) wouldTake(more string) bool {
	_, all := d.follow(d.row, more)
	return all
}

// wouldEnd reports whether the input could end at the fault.
func (d *diagnosis) wouldEnd() bool { return d.g.machine.Outcome(d.row, true).Valid }

func isBlank(b byte) bool { return b <= ' ' || b == 0x7f }
