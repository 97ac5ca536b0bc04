package markup

import "unicode/utf8"

// IsProseStop reports whether the character is punctuation outside ASCII. It ends
// a URL, unless that fills its enclosure: see [FilledLength].
func (c Char) IsProseStop() bool { return c.Rune > utf8.RuneSelf+' ' && c.IsStop() }

// FilledLength returns the length of the URL that starts s, if it fills what was
// opened right before it, or else 0. Previous is the character before the opener.
//
//	"URL"  'URL'  `URL`  <URL>  <a>URL</a>  [text](URL)  [URL](target)
//
// The search ends where another of the kind opens, so many of them take linear time.
func FilledLength(previous rune, opener Char, s string) int {
	switch opener.Rune {
	case '"', '\'', '`', '<', '>', '[':
	case '(':
		if previous != ']' {
			return 0
		}
	default:
		return 0
	}
	var extent Extent
	for pos := 0; pos < len(s); {
		c := At(s, pos)
		endsLabel := c.Rune == ']' && At(s, pos+c.Width).Rune == '('
		switch {
		case Encloses(opener, s[pos:]), opener.Rune == '[' && endsLabel:
			return pos
		case opener.Rune == '(' && (c.Rune == '(' || c.Rune == ')'):
			if extent.Take(0, c.Rune, 0) != Own {
				return pos
			}
		case c.IsBreak(), c.Rune == '<', c.Rune == '>', c.Rune == opener.Rune, opener.Rune == '(' && endsLabel:
			return 0
		}
		pos += c.Width
	}
	return 0
}
