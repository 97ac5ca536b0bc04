package diagnosis

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/text"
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

// quotesChar reports whether the message shows char. No template has {escape}
// or {set} without {char}.
func (w Wording) quotesChar() bool { return strings.Contains(w.template, "{char}") }

// Message writes the wording out, given the names of the part and the grammar.
func (w Wording) Message(part, grammar string) string {
	var message strings.Builder
	for rest := w.template; rest != ""; {
		var before, placeholder string
		before, rest, _ = strings.Cut(rest, "{")
		placeholder, rest, _ = strings.Cut(rest, "}")
		message.WriteString(before)
		switch placeholder {
		case "char":
			message.WriteString(describeChar(w.char))
		case "escape":
			message.WriteString(escapeChar(w.char))
		case "set":
			message.WriteString(w.set())
		case "part":
			message.WriteString(part)
		case "grammar":
			message.WriteString(grammar)
		}
	}
	return message.String()
}

// set names the set of RFC 1738 that no rule admits unescaped.
func (w Wording) set() string {
	switch {
	case !w.namesSets:
	case strings.ContainsRune("{}|\\^~[]`", w.char):
		return " (a NATIONAL character)"
	case strings.ContainsRune(`<>#%"`, w.char):
		return " (a PUNCTUATION character)"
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
