package source

// The secrets of one cell of a table, or of one JSON string. They are found in
// the cell's value, and then traced back to the text as it is written. So a mask
// never takes a cell's delimiter or half an escape, and the file stays valid.
//
// A cell may be one URL, or a message. Only a URL at its start is known to end
// at white space, and so only there may a secret hold a quote:
//
//	http://h/?token=a"b                     http://h/?token=REDACTED
//	got "http://h/?token=a" from b          got "http://h/?token=REDACTED" from b

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

// escapes is how a kind of file writes what it cannot hold as it is.
type escapes struct {
	first byte // of each escape
	// decode reads the escape at the start of s. Its width is 0 if there is none.
	decode func(s string) (char rune, width int)
}

var (
	jsonEscapes = escapes{'\\', text.JSONEscape}
	csvEscapes  = escapes{'"', doubledQuote}
)

func doubledQuote(s string) (char rune, width int) {
	if strings.HasPrefix(s, `""`) {
		return '"', len(`""`)
	}
	return 0, 0
}

func (e escapes) appendDecoded(dst []byte, written string) []byte {
	for {
		plain := strings.IndexByte(written, e.first)
		if plain < 0 {
			return append(dst, written...)
		}
		dst = append(dst, written[:plain]...)
		char, width := e.decode(written[plain:])
		if width == 0 {
			char, width = rune(e.first), 1
		}
		dst = utf8.AppendRune(dst, char)
		written = written[plain+width:]
	}
}

// tracer finds the places of a value in its written form, from left to right.
type tracer struct {
	escapes
	written            string
	inWritten, inValue int
}

// trace returns where the first character from an offset in the value on is written.
func (t *tracer) trace(offset int) int {
	for t.inValue < offset {
		if char, width := t.decode(t.written[t.inWritten:]); width > 0 {
			t.inWritten += width
			t.inValue += utf8.RuneLen(char)
		} else {
			t.inWritten++
			t.inValue++
		}
	}
	return t.inWritten
}

// addEscapedCell adds the secrets of block[start:end], which is a cell that may hold escapes.
func (s *secretSource) addEscapedCell(r *Reader, block []byte, start, end int, e escapes) {
	written := text.View(block[start:end])
	if strings.IndexByte(written, e.first) < 0 {
		s.addCell(r, written, start)
		return
	}
	r.value = e.appendDecoded(r.value[:0], written)
	first := len(r.Secrets)
	s.addCell(r, text.View(r.value), 0)
	t := tracer{escapes: e, written: written}
	for i := first; i < len(r.Secrets); i++ {
		secret := &r.Secrets[i]
		secret.Start = start + t.trace(secret.Start)
		secret.End = start + t.trace(secret.End)
		// The next cell overwrites r.value.
		secret.Key = text.View(r.Keep(secret.Key))
		secret.Value = text.View(r.Keep(secret.Value))
	}
}

// addCell adds the secrets of a cell's value, which is at an offset in the block.
func (s *secretSource) addCell(r *Reader, value string, offset int) {
	trimmed := strings.TrimLeftFunc(value, unicode.IsSpace)
	offset += len(value) - len(trimmed)
	url := trimmed[:leadingURL(trimmed)]
	r.found = s.redactor.AppendURLSecrets(r.found[:0], url)
	r.addFound(url, offset)

	rest := trimmed[len(url):]
	r.found = s.redactor.AppendSecrets(r.found[:0], rest)
	r.addFound(rest, offset+len(url))
}

// openers start what may enclose a URL in a message.
const openers = "\"'`<([{|*"

// leadingURL returns the length of the URL, target or query that a value starts with, or 0.
func leadingURL(value string) int {
	word := value[:wordEnd(value, 0)]
	delimiter := strings.IndexAny(word, "/?=")
	if delimiter < 0 {
		return 0
	}
	// The character after it counts too, as in href="...".
	opening := word[:min(delimiter+2, len(word))]
	if strings.ContainsAny(opening, openers) || enclosesURL(word) {
		return 0
	}
	if at := strings.IndexByte(value, '@'); at > len(word) && endsInPassword(word) {
		return wordEnd(value, at)
	}
	return len(word)
}

// enclosesURL reports whether a word is like a=1,b="http://h/": pairs around a URL.
func enclosesURL(word string) bool {
	before, _, found := strings.Cut(word, "://")
	before = strings.TrimRightFunc(before, unicode.IsLetter)
	if !found || before == "" || strings.ContainsAny(before, "/?") {
		return false
	}
	return strings.IndexByte(openers, before[len(before)-1]) >= 0
}

func wordEnd(s string, from int) int {
	if n := strings.IndexFunc(s[from:], unicode.IsSpace); n >= 0 {
		return from + n
	}
	return len(s)
}

// endsInPassword reports whether a word is like the start of "ftp://u:two words@h":
// it ends in its authority, after a colon that no port follows.
func endsInPassword(word string) bool {
	_, authority, _ := strings.Cut(word, "://")
	_, afterColon, _ := strings.Cut(authority, ":")
	port := strings.TrimRight(afterColon, ".,:;")
	return port != "" && !text.AllDigits(port) && !strings.ContainsAny(authority, "/?[")
}
