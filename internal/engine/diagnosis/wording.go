package diagnosis

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Wording is a message that is not yet written out, which would allocate.
type Wording struct {
	template  string // with the placeholders {char}, {escape}, {set}, {part} and {grammar}
	char      rune   // hiddenChar, a character, or the negative of a byte that is not UTF-8
	namesSets bool   // {set} gives RFC 1738's name for the set that char is in
}

// hiddenChar stands for a character that must not be shown.
const hiddenChar = unicode.MaxRune + 1

// Plain returns a wording with no placeholders.
func Plain(message string) Wording { return Wording{template: message} }

// Quote makes the wording name the character that starts s.
func (w *Wording) Quote(s string) {
	char, size := utf8.DecodeRuneInString(s)
	if char == utf8.RuneError && size == 1 {
		char = -rune(s[0])
	}
	w.char = char
}

// quotesChar reports whether the message shows char. No template has {escape}
// or {set} without {char}.
func (w Wording) quotesChar() bool {
	return strings.HasPrefix(w.template, "{char}") || strings.Contains(w.template, "{char}") // the first is cheaper
}

// Append writes the wording out, given the names of the part and the grammar.
func (w Wording) Append(dst []byte, part, grammar string) []byte {
	for rest := w.template; ; {
		brace := strings.IndexByte(rest, '{')
		if brace < 0 {
			return append(dst, rest...)
		}
		dst = append(dst, rest[:brace]...)
		rest = rest[brace:]
		// The placeholders differ in their first letters.
		switch rest[1] {
		case 'c':
			dst = appendDescribed(dst, w.char)
			rest = rest[len("{char}"):]
		case 'e':
			dst = appendEscaped(dst, w.char)
			rest = rest[len("{escape}"):]
		case 's':
			dst = append(dst, w.set()...)
			rest = rest[len("{set}"):]
		case 'p':
			dst = append(dst, part...)
			rest = rest[len("{part}"):]
		default:
			dst = append(dst, grammar...)
			rest = rest[len("{grammar}"):]
		}
	}
}

// set names the set of RFC 1738 that no rule admits unescaped.
func (w Wording) set() string {
	if !w.namesSets {
		return ""
	}
	switch w.char {
	case '{', '}', '|', '\\', '^', '~', '[', ']', '`':
		return " (a NATIONAL character)"
	case '<', '>', '#', '%', '"':
		return " (a PUNCTUATION character)"
	}
	return ""
}

func appendDescribed(dst []byte, char rune) []byte {
	switch {
	case char == hiddenChar:
		return append(dst, "a character"...)
	case char == ' ':
		return append(dst, "a space"...)
	case char == '\t':
		return append(dst, "a tab"...)
	case char == '`':
		return append(dst, "a backtick"...)
	case char < 0:
		dst = append(dst, "the byte 0x"...)
		dst = appendHex(dst, -char, 2)
		return append(dst, " (not UTF-8)"...)
	case char < ' ' || char == 0x7f:
		dst = append(dst, "the control byte 0x"...)
		return appendHex(dst, char, 2)
	case !unicode.IsPrint(char):
		dst = append(dst, "U+"...)
		return appendHex(dst, char, 4)
	}
	dst = append(dst, '`')
	dst = utf8.AppendRune(dst, char)
	return append(dst, '`')
}

// appendHex appends at least so many digits. Package fmt would allocate.
func appendHex(dst []byte, value rune, digits int) []byte {
	digits = max(digits, (bits.Len32(uint32(value))+3)/4)
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		dst = append(dst, "0123456789ABCDEF"[value>>shift&15])
	}
	return dst
}

func appendEscaped(dst []byte, char rune) []byte {
	switch {
	case char == hiddenChar:
		return append(dst, "as %HH"...)
	case char < 0:
		return text.AppendEscape(dst, byte(-char))
	}
	var encoded [utf8.UTFMax]byte
	size := utf8.EncodeRune(encoded[:], char)
	for _, b := range encoded[:size] {
		dst = text.AppendEscape(dst, b)
	}
	return dst
}
