// Package diagnosis names the cause of a failed scan.
//
// The automaton knows only the offset at which no valid input goes on. For
// "rtsp://admin:ab#12@h" that is the '#', and "unexpected #" helps nobody. So
// this package guesses which parts the writer meant (package outline), and asks
// the automaton what it would have taken instead. Here it would have taken
// "%23", and the outline puts the '#' in a password.
//
// No grammar is written a second time or known by its name, so users' grammars
// get the same messages. The price is that an outline is only a guess: the
// cause can be wrong, though the verdict and the offset cannot.
package diagnosis

import (
	"strings"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/schemes"
)

// Reason is the code of a cause. Package urllex publishes the same codes.
type Reason string

// The reasons. docs/errors.md has an example of each.
const (
	Empty           Reason = "empty"
	TooLong         Reason = "too_long"
	NoScheme        Reason = "no_scheme"
	BadScheme       Reason = "bad_scheme"
	NoSlashes       Reason = "no_slashes"
	LoginNotAllowed Reason = "login_not_allowed"
	BadLogin        Reason = "bad_login"
	NoHost          Reason = "no_host"
	BadHost         Reason = "bad_host"
	BadLabel        Reason = "bad_label"
	NonASCIIHost    Reason = "non_ascii_host"
	BadIPLiteral    Reason = "bad_ip_literal"
	BadPort         Reason = "bad_port"
	NoPath          Reason = "no_path"
	WindowsPath     Reason = "windows_path"
	BadEscape       Reason = "bad_escape"
	Unescaped       Reason = "unescaped"
	Whitespace      Reason = "whitespace"
	NonASCII        Reason = "non_ascii"
	BadFTPType      Reason = "bad_ftp_type"
	BadMailAddress  Reason = "bad_mail_address"
	BadNews         Reason = "bad_news"
	NotAllowed      Reason = "not_allowed"
)

// Part is a part of a URL, numbered as urllex.Token is.
type Part uint8

// The parts.
const (
	Scheme Part = iota
	User
	Password
	Host
	Port
	Path
	Query
	Fragment
)

// Traits are the answers of one automaton that do not depend on the input.
type Traits struct {
	takesRelative bool // a URL needs no scheme
	checksMail    bool // a mailto URL must hold an address
	checksNews    bool // a news URL must name a group or an article
	// bansNational is set if paths have the characters of RFC 1738, so that its
	// names for the others mean something to the reader.
	bansNational bool
	tailRows     tailRows
	// takes is set for the bytes that some valid input holds.
	takes [256]bool
}

// MayAccept is false for an input that the automaton is sure to reject, as it has
// a byte at offset that no rule takes, or lacks a scheme that it needs.
func (t *Traits) MayAccept(input string, offset int, reason Reason) bool {
	if offset < len(input) && !t.takes[input[offset]] {
		return false
	}
	return reason != NoScheme || t.takesRelative || strings.IndexByte(input, ':') >= 0
}

// TraitsOf tries a few telling inputs on an automaton.
func TraitsOf(m *automaton.Machine) Traits {
	accepts := func(input string) bool {
		row, all := follow(m, 0, input)
		return all && m.Outcome(row, true).Valid
	}
	return Traits{
		takesRelative: accepts("a"),
		checksMail:    accepts("mailto:a@example.com") && !accepts("mailto:a"),
		checksNews:    accepts("news:a") && !accepts("news:1a"),
		bansNational:  accepts("http://example.com/$-_.+!*'(),") && !accepts("http://example.com/~"),
		tailRows:      tailRowsOf(m),
		takes:         takenBytes(m),
	}
}

func takenBytes(m *automaton.Machine) (takes [256]bool) {
	var isTried, takesClass [256]bool
	for b, class := range m.Class {
		for row := uint32(0); !isTried[class] && !takesClass[class] && int(row) < len(m.Steps); row += m.Stride {
			takesClass[class] = m.Step(row, byte(b)) != 0
		}
		isTried[class] = true
		takes[b] = takesClass[class]
	}
	return takes
}

// Failure is a scan that failed.
type Failure struct {
	Machine *automaton.Machine
	Traits  *Traits
	// Input is not empty.
	Input string
	// Offset is where the scan stopped.
	Offset int
	// WellFormed is set if the grammar is a user's, and RFC 3986 has nothing
	// against the input at Offset. The cause is then a rule that the user added.
	WellFormed bool
	// Settled may be set if the grammar is a built-in one; see web.go.
	Settled Settled
}

// Explain names the cause of a failure. It does not allocate.
//
// The wording names no character that could be part of a secret. If it has left one out,
// withheld is where that lies, for the caller to judge and [Wording.Quote]; else it is -1.
func Explain(f *Failure) (_ Reason, _ Part, _ Wording, withheld int) {
	var d diagnosis
	d.machine = f.Machine
	d.traits = f.Traits
	d.wellFormed = f.WellFormed
	d.src = f.Input
	d.at = f.Offset
	if !d.readWebURL(&f.Settled) {
		d.Read(f.Input)
		d.view = schemes.Lookup(d.src[:max(d.SchemeEnd, 0)]).View
	}
	c := d.cause()
	wording := Wording{template: c.template, char: hiddenChar, namesSets: f.Traits.bansNational}
	withheld = -1
	switch {
	case !wording.quotesChar() || c.culprit < 0 || c.culprit >= len(d.src):
	case isDelimiter(d.src[c.culprit]):
		wording.Quote(d.src[c.culprit:])
	default:
		withheld = c.culprit
	}
	return c.reason, d.part(c.reason, c.culprit), wording, withheld
}

// follow walks the pieces as one input from the state at row. It returns the
// last state that it reached, and whether it took every byte.
func follow(m *automaton.Machine, row uint32, pieces ...string) (last uint32, all bool) {
	for _, piece := range pieces {
		for i := range len(piece) {
			step := m.Step(row, piece[i])
			if step == 0 {
				return row, false
			}
			row = step.Row()
		}
	}
	return row, true
}

// rowAfter returns the state that a prefix of some valid input leads to.
func rowAfter(m *automaton.Machine, prefix string) (row uint32) {
	for pos := 0; pos < len(prefix); {
		step := m.Step(row, prefix[pos])
		row = step.Row()
		pos++
		if step.Run() == 0 {
			continue
		}
		// While the state stays the same, no load has to wait for the one before.
		members := &m.RunWeights[step.Run()]
		for pos < len(prefix) && members.Has(prefix[pos]) {
			pos++
		}
	}
	return row
}
