package scheme

// A mailto URL holds lists of mail addresses, in which any byte may be escaped:
//
//	%22a%2Cb%22@x.example%2C%20Ann%20%3Cann%40y.example%3E
//	"a,b"@x.example, Ann <ann@y.example>
//
// To decode first would need a buffer. So the reader decodes a byte at a time,
// in one pass, and gives positions in the text as it is written.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
)

// address is what has been read of one address.
type address struct {
	whole, local, domain urllex.Span
	atSigns              int
	hasPlainAt           bool // an '@' that is not escaped
	pastAngles           bool // nothing may follow the closing ">"
	inAngles             bool
	malformed            bool
}

func (a *address) isBlank() bool { return a.whole.End == 0 && !a.malformed }

// add makes the text from start to end part of the address.
func (a *address) add(start, end int) {
	a.malformed = a.malformed || a.pastAngles
	extend(&a.whole, start, end)
	if a.atSigns > 0 {
		extend(&a.domain, start, end)
	}
}

func extend(span *urllex.Span, start, end int) {
	if span.End == 0 {
		span.Start = start
	}
	span.End = end
}

// addAtSign starts the domain. Forms write the sign as %40, but a plain '@' that
// follows overrules that: the local part of "a%40b@c" is "a%40b".
func (a *address) addAtSign(start, end int) {
	isPlain := end-start == 1
	a.malformed = a.pastAngles || a.hasPlainAt || a.atSigns > 0 && !isPlain
	a.hasPlainAt = a.hasPlainAt || isPlain
	a.atSigns++
	a.local, a.domain = a.whole, urllex.Span{}
	extend(&a.whole, start, end)
}

type addressReader struct {
	list string
	pos  int
	// Only a header has comments. RFC 1738 allows parentheses in a path's address.
	inHeader bool
	// A ':' opens a group only if the list has a ';' to close it.
	hasSemicolon, inGroup bool
}

// isSpecial holds the bytes that read must look at. No URL has a raw space.
var isSpecial = [256]bool{'%': true, '@': true, ',': true, '"': true, '<': true, '>': true, '(': true, '[': true, ':': true, ';': true}

// loneAddress finds the '@' of the usual list, which is one address with nothing
// else that is special, and needs no reader.
func loneAddress(list string) (at int, ok bool) {
	at = nextSpecial(list, 0)
	return at, at < len(list) && list[at] == '@' && nextSpecial(list, at+1) == len(list)
}

func nextSpecial(list string, pos int) int {
	for pos < len(list) && !isSpecial[list[pos]] {
		pos++
	}
	return pos
}

// read moves past one address and the comma after it. A comma before the '@'
// ends nothing, since RFC 1738 allows one in a local part.
func (r *addressReader) read(a *address) {
	for r.pos < len(r.list) {
		start := r.pos
		if !isSpecial[r.list[start]] {
			r.pos = nextSpecial(r.list, start)
			a.add(start, r.pos)
			continue
		}
		b := r.next()
		if b == ',' && (a.atSigns > 0 || a.isBlank() && start > 0) {
			break
		}
		if b == ';' && r.inGroup {
			r.inGroup = false
			break
		}
		r.take(a, b, start)
	}
	a.malformed = a.malformed || a.inAngles
}

// take deals with b, which was just read from start.
func (r *addressReader) take(a *address, b byte, start int) {
	switch {
	case b == '@':
		a.addAtSign(start, r.pos)
	case b == ' ', b == '\t', b == '\r', b == '\n':
	case b == '<' && !a.pastAngles: // what came before was a display name
		*a = address{inAngles: true}
	case b == ':' && r.hasSemicolon && !r.inGroup && a.atSigns == 0 && !a.inAngles: // what came before named a group
		*a, r.inGroup = address{}, true
	case b == '>' && a.inAngles:
		a.inAngles, a.pastAngles = false, true
	case b == '(' && r.inHeader:
		r.skipPast(a, ')')
	case b == '"' && a.atSigns == 0:
		r.skipPast(a, '"')
		a.add(start, r.pos)
	case b == '[' && a.atSigns > 0:
		r.skipPast(a, ']')
		a.add(start, r.pos)
	default:
		a.add(start, r.pos)
	}
}

func (r *addressReader) next() byte {
	b, width := text.FirstDecoded(r.list[r.pos:])
	r.pos += width
	return b
}

// skipPast moves past the end of a quoted string, domain literal or comment. If
// there is no end, the address is malformed.
func (r *addressReader) skipPast(a *address, closing byte) {
	depth := 1
	for depth > 0 && r.pos < len(r.list) {
		b := r.next()
		switch {
		case b == closing:
			depth--
		case b == '(' && closing == ')':
			depth++
		case b == '\\' && r.pos < len(r.list):
			r.next()
		}
	}
	a.malformed = a.malformed || depth > 0
}
