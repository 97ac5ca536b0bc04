package markup

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Tags says whether the text so far has led into an attribute or an element of
// HTML or XML, where &amp; means '&'. Unlike [Surroundings] it reads across the
// quotes of a tag, as only the tag tells <img alt="" data-u="..."> from a log's
// referer="...". The zero value is at the start of a line.
type Tags struct {
	inTag, inElement bool
	quote            Char // that opened the attribute, if one is open
	afterEquals      bool
	// afterLinkName is set after a name such as href, whose tag may be on an earlier line.
	afterLinkName bool
}

// InHTML reports whether an attribute or an element is open.
func (t *Tags) InHTML() bool {
	return t.inElement || t.quote.Rune != 0 || t.inTag && t.afterEquals
}

// Read takes in src[from:to], which starts and ends between characters.
func (t *Tags) Read(src string, from, to int) {
	src = src[:to]
	for pos := from + max(strings.LastIndexByte(src[from:], '\n'), 0); pos < to; {
		c := At(src, pos)
		switch {
		case src[pos] == '\n':
			*t = Tags{}
		case t.quote.Rune != 0:
			if c == t.quote {
				t.quote = Char{}
			}
		default:
			t.take(c, src[from:pos], src[pos+c.Width:])
		}
		pos += c.Width
	}
}

// take takes in a character that is in no attribute.
func (t *Tags) take(c Char, before, after string) {
	switch char := c.Rune; {
	case char == '=':
		t.afterEquals, t.afterLinkName = true, endsInLinkName(before)
		return
	case c.IsBreak() && char != '"':
		return
	case (char == '"' || char == '\'') && t.afterEquals && (t.inTag || t.afterLinkName):
		t.quote = c
	case char == '"' && !c.IsEntity: // it more likely ends a string that held the markup
		*t = Tags{}
	case char == '<' && (!c.IsEntity || !t.inElement):
		*t = Tags{inTag: startsWithTagName(after)}
	case char == '>' && t.inTag:
		*t = Tags{inElement: true}
	}
	t.afterEquals = false
}

func endsInLinkName(s string) bool {
	for _, name := range [...]string{"href", "src", "srcset"} {
		start := len(s) - len(name)
		if start >= 0 && text.EqualLower(s[start:], name) {
			return true
		}
	}
	return false
}

// startsWithTagName tells what follows the '<' of a tag from <a@b>, <http://a> and <3.
func startsWithTagName(s string) bool {
	if c := At(s, 0); c.Rune == '/' {
		s = s[c.Width:]
	}
	if s == "" || !text.IsLetter(s[0]) {
		return false
	}
	end := 0
	for end < len(s) && (text.IsAlphanumeric(s[end]) || strings.IndexByte("-_:", s[end]) >= 0) {
		end++
	}
	c := At(s, end)
	if c.Rune == '/' {
		c = At(s, end+c.Width)
	}
	return c.Rune == '>' || c.IsBreak()
}

// IsEndTag reports whether s starts with "</".
func IsEndTag(s string) bool {
	c := At(s, 0)
	return c.Rune == '<' && At(s, c.Width).Rune == '/'
}
