package urllex

import (
	"strconv"

	"github.com/urllex/urllex/internal/diagnosis"
	"github.com/urllex/urllex/internal/text"
)

// Reason is a stable code for the cause of a fault. Later releases may add some.
type Reason string

// The reasons. docs/errors.md has an example of each.
const (
	Empty           Reason = "empty"             // there is no input
	TooLong         Reason = "too_long"          // the input is over a length limit
	NoScheme        Reason = "no_scheme"         // www.example.com/a
	BadScheme       Reason = "bad_scheme"        // ht<p://example.com
	NoSlashes       Reason = "no_slashes"        // http:example.com
	LoginNotAllowed Reason = "login_not_allowed" // http://user@example.com under RFC1738
	BadLogin        Reason = "bad_login"         // rtsp://admin:ab#12@example.com
	NoHost          Reason = "no_host"           // http:///a
	BadHost         Reason = "bad_host"          // http://a^b.example
	BadLabel        Reason = "bad_label"         // http://a-.example under RFC1738
	NonASCIIHost    Reason = "non_ascii_host"    // http://ä.example
	BadIPLiteral    Reason = "bad_ip_literal"    // http://[1::2::3]
	BadPort         Reason = "bad_port"          // http://example.com:8x
	NoPath          Reason = "no_path"           // http://example.com?a under RFC1738
	WindowsPath     Reason = "windows_path"      // file://D:\a
	BadEscape       Reason = "bad_escape"        // http://example.com/%4g
	Unescaped       Reason = "unescaped"         // http://example.com/a|b
	Whitespace      Reason = "whitespace"        // a space or a control byte
	NonASCII        Reason = "non_ascii"         // http://example.com/ä
	BadFTPType      Reason = "bad_ftp_type"      // ftp://example.com/a;type=x under RFC1738
	BadMailAddress  Reason = "bad_mail_address"  // mailto:user under RFC1738
	BadNews         Reason = "bad_news"          // news:1a under RFC1738
	NotAllowed      Reason = "not_allowed"       // a well-formed part that the grammar's rules exclude
)

// Fault says why an input is invalid. It holds nothing of the input but one
// character, and never one from a secret, other than a misplaced delimiter.
type Fault struct {
	// Offset is that of [Tokens.Offset].
	Offset int
	// Part is where the cause lies, which can be before Offset: the host of
	// "ftp://a_b/" could be a user's name until the '/'.
	Part   Token
	Reason Reason

	wording    diagnosis.Wording
	grammar    string
	acceptedBy string // a wider grammar that allows the input
}

// Diagnose scans src and, if it is invalid, works out why. It does not allocate.
// Scanning leaves this work out, so that a reject costs no more than a match.
func Diagnose[T Text](g *Grammar, src T) (fault Fault, invalid bool) {
	var t Tokens
	s := text.View(src)
	if g.ScanString(&t, s) {
		return Fault{}, false
	}
	return diagnose(g, s, t.Offset()), true
}

func diagnose(g *Grammar, src string, offset int) Fault {
	switch {
	case src == "":
		return Fault{Reason: Empty, wording: diagnosis.Plain("the URL is empty")}
	case len(src) > MaxLength:
		return Fault{Reason: TooLong, wording: diagnosis.Plain("the URL is longer than 1 GiB")}
	}
	row, _ := walk(&g.machine, new(Tokens), src)
	reason, part, wording := diagnosis.Explain(diagnosis.Failure{
		Machine: &g.machine, Traits: g.traits,
		Input: src, Offset: offset, Row: row,
		WellFormed: g.custom && isWellFormedAt(src, offset),
	})
	return Fault{
		Offset: offset, Part: Token(part), Reason: Reason(reason),
		wording: wording, grammar: g.name, acceptedBy: acceptedBy(g, src, Reason(reason)),
	}
}

// isWellFormedAt reports whether RFC 3986 has nothing against src up to and at offset.
func isWellFormedAt(src string, offset int) bool {
	var t Tokens
	valid := RFC3986.ScanString(&t, src)
	return valid || t.Offset() > offset
}

// acceptedBy names the strictest grammar that is wider than g and allows src.
func acceptedBy(g *Grammar, src string, reason Reason) string {
	if reason == WindowsPath || reason == BadLogin || reason == BadScheme {
		return "" // a wider grammar may allow these, but only by misreading them
	}
	var t Tokens
	for wider := g.wider; wider != nil; wider = wider.wider {
		if wider.ScanString(&t, src) {
			return wider.name
		}
	}
	return ""
}

// Error returns the message with its offset.
func (f Fault) Error() string {
	return "urllex: offset " + strconv.Itoa(f.Offset) + ": " + f.Message()
}

// Message says what is wrong and, where it can, how to mend it. Its wording may
// change between releases; programs should read Reason.
func (f Fault) Message() string {
	message := f.wording.Message(f.Part.String(), f.grammar)
	if f.acceptedBy != "" {
		message += "; " + f.acceptedBy + " allows it"
	}
	return message
}
