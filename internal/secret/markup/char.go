// Package markup reads the text around URLs, so that finding and redacting agree
// on where one ends. It knows four things:
//
//   - What a character is. JSON, nginx and HTML each escape some: see [At].
//   - What is open where a URL starts, such as a bracket or a quote: see [Surroundings].
//   - Whether a character closes that, or is the URL's own: see [Extent].
//   - Whether a place lies in HTML or XML: see [Tags].
//
// It knows no format as a whole. That is what lets it read a log line with JSON
// in it, with HTML in that, at the price of a wrong guess on odd text.
package markup

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Char is one character as a reader sees it, however it is written.
type Char struct {
	Rune rune
	// Width is its length in the text. It is 0 at the end.
	Width int
	// Backslashes is how many escape it: one in JSON, more in JSON inside JSON.
	Backslashes int
	// IsByte is set if Rune is one byte of a longer or a broken sequence, as in \xE4.
	IsByte bool
	// IsEntity is set if it is written like &amp; or &#39;.
	IsEntity bool
}

// At decodes the character at s[i].
//
// Each level of JSON adds backslashes before an escape's letter, so any number
// of them counts as one: \/, \\/ and \\\/ are all '/'. Backslashes that escape
// nothing are one character together, so that no escape is ever cut in two.
func At(s string, i int) Char {
	c := AtOutsideHTML(s, i)
	if c.Rune == '&' {
		if char, width := entity(s[i+c.Width:]); width > 0 {
			return Char{Rune: char, Width: c.Width + width, IsEntity: true}
		}
	}
	return c
}

// AtOutsideHTML is [At] without the entities.
func AtOutsideHTML(s string, i int) Char {
	switch {
	case i >= len(s):
		return Char{}
	case s[i] == '\\':
		return backslashEscape(s[i:]).joinBytes(s[i:])
	case s[i] < utf8.RuneSelf:
		return Char{Rune: rune(s[i]), Width: 1}
	}
	char, width := utf8.DecodeRuneInString(s[i:])
	if width == 1 {
		return Char{Rune: rune(s[i]), Width: 1, IsByte: true}
	}
	return Char{Rune: char, Width: width}
}

// Before decodes the character that ends at s[end], if it is ASCII, however
// written. Of any other it may return the last part.
func Before(s string, end int) Char {
	if end == 0 {
		return Char{}
	}
	s = s[:end]
	near := max(end-len(`\u0026#1114111;`), 0)
	for _, opener := range []byte(`\&`) {
		if strings.IndexByte(s[near:], opener) < 0 { // the search forwards is much the faster
			continue
		}
		i := strings.LastIndexByte(s[near:], opener)
		if near+i+At(s, near+i).Width != end {
			continue
		}
		if opener == '&' {
			return At(s, near+i)
		}
		return At(s, backslashesStart(s[:near+i]))
	}
	return At(s, end-1)
}

// backslashesStart returns where the backslashes that end s start, also those written as \x5C.
func backslashesStart(s string) int {
	for {
		s = strings.TrimRight(s, `\`)
		last := len(s) - len(`\x5C`)
		if last < 0 || !text.EqualLower(s[last:], `\x5c`) {
			return len(s)
		}
		s = s[:last]
	}
}

// AppendTo appends the character as UTF-8.
func (c Char) AppendTo(dst []byte) []byte {
	if c.IsByte {
		return append(dst, byte(c.Rune))
	}
	return utf8.AppendRune(dst, c.Rune)
}

// IsBreak reports whether the character is white space or a '"'. Nothing reaches across one.
func (c Char) IsBreak() bool {
	return c.Rune == '"' || !c.IsByte && unicode.IsSpace(c.Rune)
}

// IsStop reports whether the character belongs to prose or a terminal, and so ends a URL.
func (c Char) IsStop() bool {
	switch r := c.Rune; {
	case c.IsByte:
		return false
	case r == '«' || r == '»':
		return true
	case 0x2010 <= r && r <= 0x2027:
		return !unicode.Is(unicode.Pd, r)
	case 0x3000 <= r && r <= 0x303f:
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	case 0xff01 <= r && r <= 0xff65:
		return unicode.IsPunct(r)
	default:
		return unicode.IsControl(r)
	}
}

// backslashEscape decodes the backslashes at the start of s, and what they escape.
func backslashEscape(s string) Char {
	count, end := 0, 0
	for end < len(s) && s[end] == '\\' {
		count++
		end++
		char, width := escaped(s[end:])
		if char == '\\' { // written as \x5C, it escapes what follows, as \\ does
			count++
			end += width
		}
	}
	char, width := escaped(s[end:])
	if width == 0 || char == '\\' {
		return Char{Rune: '\\', Width: end}
	}
	isByte := s[end] == 'x' && char >= utf8.RuneSelf
	c := Char{Rune: char, Width: end + width, Backslashes: count, IsByte: isByte}
	if utf16.IsSurrogate(char) {
		return c.joinSurrogates(s[c.Width:])
	}
	return c
}

// escaped decodes what follows the backslashes of an escape. Its width is 0 if that is none.
func escaped(s string) (char rune, width int) {
	if s == "" {
		return 0, 0
	}
	switch s[0] {
	case 'u':
		return hexDigits(s, len("u0000"))
	case 'x':
		return hexDigits(s, len("x00"))
	}
	if i := strings.IndexByte(`"'/bfnrt`, s[0]); i >= 0 {
		return rune("\"'/\b\f\n\r\t"[i]), 1
	}
	return 0, 0
}

// hexDigits decodes s[1:width].
func hexDigits(s string, width int) (char rune, _ int) {
	if len(s) < width {
		return 0, 0
	}
	for i := 1; i < width; i++ {
		digit, ok := text.Unhex(s[i])
		if !ok {
			return 0, 0
		}
		char = char<<4 | rune(digit)
	}
	return char, width
}

// joinBytes adds to c, which starts s, the escaped bytes that make a UTF-8 sequence with it.
func (c Char) joinBytes(s string) Char {
	var buf [utf8.UTFMax]byte
	sequence, width := buf[:0], 0
	for next := c; next.IsByte; next = backslashEscape(s[width:]) {
		sequence = append(sequence, byte(next.Rune))
		width += next.Width
		if utf8.FullRune(sequence) || !strings.HasPrefix(s[width:], `\`) {
			break
		}
	}
	char, size := utf8.DecodeRune(sequence)
	if size < 2 {
		return c
	}
	return Char{Rune: char, Width: width, Backslashes: c.Backslashes}
}

// joinSurrogates adds the other half of a pair to c. Half a pair alone is U+FFFD.
func (c Char) joinSurrogates(after string) Char {
	rest := strings.TrimLeft(after, `\`)
	second, width := escaped(rest)
	c.Rune = utf16.DecodeRune(c.Rune, second)
	if c.Rune == utf8.RuneError || len(rest) == len(after) {
		c.Rune = utf8.RuneError
		return c
	}
	c.Width += len(after) - len(rest) + width
	return c
}

var namedEntities = []struct {
	name string
	char rune
}{
	{"amp;", '&'}, {"quot;", '"'}, {"lt;", '<'}, {"gt;", '>'}, {"apos;", '\''}, {"nbsp;", '\u00a0'},
	{"rdquo;", '”'}, {"rsquo;", '’'}, {"raquo;", '»'}, {"hellip;", '…'},
}

// entity decodes what follows the '&' of an entity. Its width is 0 if that is none.
func entity(s string) (char rune, width int) {
	if !strings.HasPrefix(s, "#") {
		for _, e := range namedEntities {
			if strings.HasPrefix(s, e.name) {
				return e.char, len(e.name)
			}
		}
		return 0, 0
	}
	base, first := rune(10), len("#")
	if len(s) > 1 && text.Lower(s[1]) == 'x' {
		base, first = 16, len("#x")
	}
	for i := first; i < min(len(s), len("#1114111;")); i++ {
		if s[i] == ';' && char != 0 && utf8.ValidRune(char) {
			return char, i + 1
		}
		digit, ok := text.Unhex(s[i])
		if !ok || rune(digit) >= base {
			break
		}
		char = char*base + rune(digit)
	}
	return 0, 0
}
