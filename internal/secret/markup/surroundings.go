package markup

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
)

// Marks is a set of the things that can be open at a place in a text.
type Marks uint16

// The marks. The first three are brackets.
const (
	Round Marks = 1 << iota
	Square
	Curly
	Apostrophe
	Backtick
	Angle   // after a '<'
	Link    // after a '<' in the same word, as in Slack's <url|text>
	Element // after a tag
	Bar     // in a cell that a '|' opened
	Star    // these three are Markdown's emphasis
	Underscore
	Tilde
	Strong  // the Star is a double one
	Comment // after a "<!" that no "-->" has closed
)

// Emphasis has the marks that count only at the end of a URL.
const Emphasis = Star | Underscore | Tilde

// markOf returns the mark that a character opens or closes.
func markOf(char rune) Marks {
	if char >= utf8.RuneSelf {
		return 0
	}
	return marksByByte[char]
}

var marksByByte = [utf8.RuneSelf]Marks{
	'(': Round, ')': Round, '[': Square, ']': Square, '{': Curly, '}': Curly, '\'': Apostrophe, '`': Backtick,
	'<': Angle, '>': Angle, '|': Bar, '*': Star, '_': Underscore, '~': Tilde,
}

// IsMark reports whether a byte can open or close anything.
func IsMark(b byte) bool { return markOf(rune(b)) != 0 }

// Surroundings says what the text so far has left open. Nothing stays open past
// a line's end or a '"', so the text before those need not be read. The zero
// value is at the start of a line.
type Surroundings struct {
	open     Marks // but for brackets
	brackets [3]uint8

	previous, beforePrevious rune
	isRow                    bool // the line starts with a '|'
	inQuery                  bool // the word has had a '?'

	// deepestEscape is the most backslashes that an escape has in the string that
	// the last '"' opened. It is 0 if the line has had no '"'.
	deepestEscape int
}

// Open returns what is open.
func (s *Surroundings) Open() Marks {
	open := s.open
	for kind, count := range s.brackets {
		if count > 0 {
			open |= Round << kind
		}
	}
	return open
}

// FollowsQuote reports whether the last character was a '"'.
func (s *Surroundings) FollowsQuote() bool { return s.previous == '"' }

// IsLiteral reports whether what looks like an escape cannot be one here. In a
// plain JSON string, \\n is a backslash and a letter; one level deeper it is a line feed.
func (s *Surroundings) IsLiteral(c Char) bool {
	return s.deepestEscape > 0 && c.Backslashes > s.deepestEscape && c.Backslashes%2 == 0 && c.Rune != '"'
}

// inertBytes has the bytes that only count as neighbours of others.
var inertBytes = lazy.Table[search.Set]{Build: func() *search.Set {
	return search.NewSet(func(b byte) bool {
		return b > ' ' && !IsMark(b) && !strings.ContainsRune(`"\&?`, rune(b)) && b < utf8.RuneSelf
	})
}}

// Read takes in src[from:to], which starts and ends between characters. It takes
// what follows for a letter, such as the first of a URL.
func (s *Surroundings) Read(src string, from, to int) {
	inert := inertBytes.Get()
	for pos := LastReset(src, from, to); pos < to; {
		// Only the last two of a stretch of inert bytes matter.
		if inert.Has(src[pos]) {
			pos = max(pos, inert.Skip(src[:to], pos, false)-2)
		}
		c := At(src[:to], pos)
		pos += c.Width
		next := 'a'
		if markOf(c.Rune) != 0 && pos < to {
			next = At(src, pos).Rune
		}
		s.Take(c, next)
	}
}

// LastReset returns where the last line end or '"' of src[from:to] starts, or from.
func LastReset(src string, from, to int) int {
	for to-4 > from && resets[src[to-1]]|resets[src[to-2]]|resets[src[to-3]]|resets[src[to-4]] == 0 {
		to -= 4
	}
	for i := to - 1; i > from; i-- {
		if resets[src[i]] == 0 {
			continue
		}
		if src[i] != '"' {
			return i
		}
		return from + len(strings.TrimRight(src[from:i], `\`))
	}
	return from
}

var resets = [256]uint8{'\n': 1, '\r': 1, '"': 1}

// Take takes in one character. Next is the one after it, or 0.
func (s *Surroundings) Take(c Char, next rune) {
	char := c.Rune
	switch {
	case char == '"':
		*s = Surroundings{deepestEscape: 2*c.Backslashes + 1}
	case s.IsLiteral(c):
		char = '\\'
	case char == '\n' || char == '\r':
		s.startLine(c)
		return
	case c.IsBreak():
		if s.previous == 0 { // a row may be indented
			return
		}
		char = ' '
		s.open &^= Link
		s.inQuery = false
		if !s.isRow {
			s.open &^= Bar
		}
	case char == '?':
		s.inQuery = true
	case markOf(char) != 0:
		s.takeMark(char, next)
	}
	s.previous, s.beforePrevious = char, s.previous
}

func (s *Surroundings) startLine(end Char) {
	deepestEscape := s.deepestEscape
	*s = Surroundings{}
	if end.Backslashes > 0 { // the string goes on
		s.deepestEscape = deepestEscape
	}
}

func (s *Surroundings) takeMark(char, next rune) {
	mark := markOf(char)
	switch char {
	case '(', '[', '{':
		count := &s.brackets[bracketKind(char)]
		*count = min(*count, math.MaxUint8-1) + 1
	case ')', ']', '}':
		count := &s.brackets[bracketKind(char)]
		*count = max(*count, 1) - 1
	case '`':
		s.open ^= Backtick
	case '<':
		s.set(Element, false)
		s.set(Angle|Link, next > ' ')
		s.set(Comment, s.open&Comment != 0 || next == '!')
	case '>':
		s.set(Angle|Link, false)
		s.set(Comment, s.open&Comment != 0 && s.previous != '-')
		s.set(Element, isAlphanumeric(s.previous) || strings.ContainsRune(`"'/`, s.previous))
	case '|':
		s.isRow = s.isRow || s.previous == 0
		s.set(Bar, s.open&Bar != 0 || !s.inQuery)
	case '\'':
		if s.open&Apostrophe != 0 {
			s.set(Apostrophe, isAlphanumeric(next))
		} else {
			s.set(Apostrophe, s.mayOpenString())
		}
	default:
		if s.open&mark != 0 {
			s.set(mark, s.previous == ' ' || s.previous == char || isAlphanumeric(next))
		} else {
			startsWord := s.previous <= ' ' || strings.ContainsRune(`"'([{<>|*_~`, s.previous) || s.previous >= utf8.RuneSelf
			s.set(mark, startsWord && s.previous != char && next > ' ')
		}
		if char == '*' {
			s.set(Strong, s.open&Star != 0 && (s.previous == '*' || s.open&Strong != 0))
		}
	}
}

// mayOpenString reports whether a ' stands at a word's start, or after the
// letter of a Python string such as b'...'.
func (s *Surroundings) mayOpenString() bool {
	return !isAlphanumeric(s.previous) || strings.ContainsRune("bfru", s.previous) && !isAlphanumeric(s.beforePrevious) && s.beforePrevious != '/'
}

func (s *Surroundings) set(mark Marks, isOpen bool) {
	s.open &^= mark
	if isOpen {
		s.open |= mark
	}
}

// bracketKind is 0 for (), 1 for [] and 2 for {}, from their rows in ASCII.
func bracketKind(char rune) rune { return char>>5 - 1 }

func isAlphanumeric(char rune) bool { return char < utf8.RuneSelf && text.IsAlphanumeric(byte(char)) }

func isLetter(char rune) bool { return char < utf8.RuneSelf && text.IsLetter(byte(char)) }
