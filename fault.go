package urllex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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

	template   string // the message, with the placeholders that Message fills
	char       rune   // hiddenChar, a character, or the negative of a byte that is not UTF-8
	grammar    string
	acceptedBy string
}

const hiddenChar = unicode.MaxRune + 1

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

// Error returns the message with its offset.
func (f Fault) Error() string {
	return "urllex: offset " + strconv.Itoa(f.Offset) + ": " + f.Message()
}

// Message says what is wrong and, where it can, how to mend it. Its wording may
// change between releases; programs should read Reason.
func (f Fault) Message() string {
	var message strings.Builder
	for rest := f.template; rest != ""; {
		var before, name string
		before, rest, _ = strings.Cut(rest, "{")
		name, rest, _ = strings.Cut(rest, "}")
		message.WriteString(before)
		message.WriteString(f.placeholder(name))
	}
	if f.acceptedBy != "" {
		message.WriteString("; " + f.acceptedBy + " allows it")
	}
	return message.String()
}

func (f Fault) placeholder(name string) string {
	switch name {
	case "char":
		return describeChar(f.char)
	case "escape":
		return escapeChar(f.char)
	case "part":
		return f.Part.String()
	case "grammar":
		return f.grammar
	case "set":
		return rfc1738Set(f)
	}
	return ""
}

func describeChar(char rune) string {
	switch {
	case char == hiddenChar:
		return "a character"
	case char == ' ':
		return "a space"
	case char == '\t':
		return "a tab"
	case char == '`':
		return "a backtick"
	case char < 0:
		return fmt.Sprintf("the byte 0x%02X (not UTF-8)", -char)
	case char < ' ' || char == 0x7f:
		return fmt.Sprintf("the control byte 0x%02X", char)
	case !unicode.IsPrint(char):
		return fmt.Sprintf("%U", char)
	}
	return "`" + string(char) + "`"
}

func escapeChar(char rune) string {
	switch {
	case char == hiddenChar:
		return "as %HH"
	case char < 0:
		return string(text.AppendEscape(nil, byte(-char)))
	}
	var escapes []byte
	for _, b := range utf8.AppendRune(nil, char) {
		escapes = text.AppendEscape(escapes, b)
	}
	return string(escapes)
}

// rfc1738Set names the set of RFC 1738 that no rule admits unescaped.
func rfc1738Set(f Fault) string {
	switch {
	case f.grammar != RFC1738.name:
	case strings.ContainsRune("{}|\\^~[]`", f.char):
		return " (a NATIONAL character)"
	case strings.ContainsRune(`<>#%"`, f.char):
		return " (a PUNCTUATION character)"
	}
	return ""
}
