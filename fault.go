package urllex

import (
	"strconv"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/diagnosis"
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
	acceptedBy *Grammar
}

// Diagnose scans src and, if it is invalid, works out why. It does not allocate.
// Scanning leaves this work out, so that a reject costs no more than a match.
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

func (g *Grammar) mustHaveRules() {
	if g == nil || len(g.machine.Steps) == 0 {
		panic(noGrammar)
	}
}

// diagnose fills a zero Fault. It is too large to be returned from call to call.
func (f *Fault) diagnose(g *Grammar, t *Tokens, src string) {
	switch {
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
	failure.Machine = &g.machine
	failure.Traits = &g.traits
	failure.Input = src
	failure.Offset = offset
	if g.custom {
		failure.WellFormed = isWellFormedAt(src, offset)
	} else if host, hasHost := t.Span(Host); hasHost {
		path, _ := t.Span(Path)
		settled := &failure.Settled
		settled.HostStart = host.Start
		settled.HostEnd = host.End
		settled.PathEnd = path.End
		_, settled.HasQuery = t.Span(Query)
	}
	reason, part, wording := diagnosis.Explain(&failure)
	f.Offset = offset
	f.Part = Token(part)
	f.Reason = Reason(reason)
	f.wording = wording
	f.grammar = g.name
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
	for wider := g.wider; wider != nil; wider = wider.wider {
		if wider.traits.MayAccept(src, offset, reason) && wider.ScanString(&t, src) {
			return wider
		}
	}
	return nil
}

// AcceptedBy returns the strictest built-in grammar that is wider than the one
// at fault and accepts the input, or nil. [RFC1738] widens to [RFC3986], and that
// and [Reference] widen to [Lenient]. The other grammars have no wider one.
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
	dst = append(dst, f.acceptedBy.name...)
	return append(dst, " allows it"...)
}
