package urllex

import (
	"strconv"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/diagnosis"
	"github.com/urllex/urllex/internal/secret"
)

// Reason is a stable code for the cause of a fault. Later releases may add new codes.
type Reason string

// These are the reasons for a fault. docs/errors.md explains each.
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

// Fault says why an input is invalid. It holds at most one character of the input. It
// never holds a character of a secret, other than a misplaced delimiter.
type Fault struct {
	// Offset is the position of the fault, as [Tokens.Offset] returns it.
	Offset int
	// Part is where the cause lies, which can be before Offset: the host of
	// "ftp://a_b/" could be a user's name until the '/'.
	Part   Token
	Reason Reason

	wording    diagnosis.Wording
	grammar    string
	acceptedBy *Grammar
}

// Diagnose scans src and, if it is invalid, works out why. Scanning leaves this work
// out, so that a reject costs no more than a match. Diagnose does not allocate, except
// that the first fault to quote a character builds the rules for secrets.
func Diagnose[T Text](g *Grammar, src T) (fault Fault, invalid bool) {
	var t Tokens
	s := text.View(src)
	if g.ScanString(&t, s) {
		return Fault{}, false
	}
	fault.diagnose(g, &t, s)
	return fault, true
}

// DiagnoseScanned is [Diagnose] for input that g has already scanned into t, such
// as a line from [Grammar.CheckLines]. It saves the second scan.
func DiagnoseScanned[T Text](g *Grammar, t *Tokens, src T) (fault Fault, invalid bool) {
	g.mustHaveRules()
	if t.valid {
		return Fault{}, false
	}
	fault.diagnose(g, t, text.View(src))
	return fault, true
}

// diagnose fills a zero Fault. It is too large to be returned from call to call.
func (f *Fault) diagnose(g *Grammar, t *Tokens, src string) {
	rules := g.parts()
	switch {
	case rules.Refusal != "":
		f.wording = diagnosis.Plain(rules.Refusal)
		return
	case src == "":
		f.Reason = Empty
		f.wording = diagnosis.Plain("the URL is empty")
		return
	case len(src) > MaxLength:
		f.Reason = TooLong
		f.wording = diagnosis.Plain("the URL is longer than 1 GiB")
		return
	}
	offset := min(t.Offset(), len(src))
	var failure diagnosis.Failure // not a literal, which Go would build elsewhere and copy
	failure.Machine = rules.Machine
	failure.Traits = &rules.Facts().Traits
	failure.Input = src
	failure.Offset = offset
	if rules.IsCustom {
		failure.WellFormed = isWellFormedAt(src, offset)
	} else if host, hasHost := t.Span(Host); hasHost {
		path, _ := t.Span(Path)
		settled := &failure.Settled
		settled.HostStart = host.Start
		settled.HostEnd = host.End
		settled.PathEnd = path.End
		_, settled.HasQuery = t.Span(Query)
	}
	reason, part, wording, withheld := diagnosis.Explain(&failure)
	if withheld >= 0 && !secret.Covers(src, withheld) {
		wording.Quote(src[withheld:])
	}
	f.Offset = offset
	f.Part = Token(part)
	f.Reason = Reason(reason)
	f.wording = wording
	f.grammar = rules.Name
	f.acceptedBy = acceptedBy(g, src, offset, reason)
}

// isWellFormedAt reports whether RFC 3986 has nothing against src up to and at offset.
func isWellFormedAt(src string, offset int) bool {
	var t Tokens
	valid := RFC3986.ScanString(&t, src)
	return valid || t.Offset() > offset
}

func acceptedBy(g *Grammar, src string, offset int, reason diagnosis.Reason) *Grammar {
	var t Tokens
	for next := g.parts().Wider(); next != nil; next = next.Parts().Wider() {
		wider := (*Grammar)(next)
		if next.Parts().Facts().Traits.MayAccept(src, offset, reason) && wider.ScanString(&t, src) {
			return wider
		}
	}
	return nil
}

// AcceptedBy returns the strictest built-in grammar that accepts the input, among those
// wider than the grammar that rejected it. It returns nil if there is none. [RFC3986] is
// wider than [RFC1738], and [Lenient] counts as wider than both RFC3986 and [Reference].
// The other grammars have no wider one.
func (f Fault) AcceptedBy() *Grammar { return f.acceptedBy }

// Error returns the message with its offset.
func (f Fault) Error() string {
	return "urllex: offset " + strconv.Itoa(f.Offset) + ": " + f.Message()
}

// Message says what is wrong and, where it can, how to mend it. Its wording may
// change between releases; programs should read Reason.
func (f Fault) Message() string {
	var room [128]byte
	return string(f.AppendMessage(room[:0]))
}

// AppendMessage appends [Fault.Message] to dst. It allocates only to grow dst.
func (f Fault) AppendMessage(dst []byte) []byte {
	dst = f.wording.Append(dst, f.Part.String(), f.grammar)
	// A wider grammar may allow these too, but only by misreading them.
	if f.acceptedBy == nil || f.Reason == WindowsPath || f.Reason == BadLogin || f.Reason == BadScheme {
		return dst
	}
	dst = append(dst, "; "...)
	dst = append(dst, f.acceptedBy.Name()...)
	return append(dst, " allows it"...)
}
