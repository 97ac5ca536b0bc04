package jsonline

// Each function here reads one thing at a position of the chunk. It is also given
// the index of the first mark from there on, and returns both as they are after
// that thing. None reads past a line feed, and the chunk ends in one.

import (
	"github.com/urllex/urllex/internal/bytes/text"
)

// failed stands for the position after what is invalid.
const failed = -1

// cursor is such a position with its mark.
type cursor struct{ pos, mark int }

func (r *Reader) parseLine(start cursor) (end cursor, isValid bool) {
	src := r.chunk
	r.matches = r.matches[:0]
	pos, mark := skipSpaces(src, start.pos, start.mark)
	if src[pos] == '{' {
		pos, mark = r.object(pos, mark, 1, r.root)
	} else {
		pos, mark = r.valueAt(r.root, pos, mark, 0)
	}
	if pos != failed {
		pos, mark = skipSpaces(src, pos, mark)
	}
	if pos == failed || src[pos] != '\n' {
		for mark = start.mark; src[r.marks[mark]] != '\n'; {
			mark++
		}
		return cursor{int(r.marks[mark]) + 1, mark + 1}, false
	}
	r.chooseMatches()
	end = cursor{pos + 1, mark + 1}
	r.shape.wait -= end.pos - start.pos
	if r.shape.wait <= 0 {
		r.considerShape(start, end)
	}
	return end, true
}

// value reads one that lies on no path.
func (r *Reader) value(pos, mark, depth int) (end, nextMark int) {
	switch r.chunk[pos] {
	case '"':
		return r.escapedString(mark + 1)
	case '{':
		return r.object(pos, mark, depth+1, nil)
	case '[':
		return r.array(pos, mark, depth+1, nil)
	}
	return skipScalar(r.chunk, pos), mark
}

// valueAt reads the value of a node, which may be nil.
func (r *Reader) valueAt(at *node, pos, mark, depth int) (end, nextMark int) {
	if at == nil {
		return r.value(pos, mark, depth)
	}
	at.lastStart = pos
	switch r.chunk[pos] {
	case '"':
		end, nextMark = r.escapedString(mark + 1)
	case '{':
		end, nextMark = r.object(pos, mark, depth+1, r.expand(at))
	case '[':
		end, nextMark = r.array(pos, mark, depth+1, r.expand(at))
	default:
		end, nextMark = skipScalar(r.chunk, pos), mark
	}
	if at.paths != nil {
		r.matches = append(r.matches, match{at, cursor{pos, mark}, cursor{end, nextMark}})
	}
	return end, nextMark
}

func (r *Reader) object(pos, mark, depth int, at *node) (end, nextMark int) {
	if depth > MaxDepth {
		r.IsTooDeep = true
		return failed, 0
	}
	src, marks := r.chunk, r.marks
	pos, mark = skipSpaces(src, pos+1, mark)
	if src[pos] == '}' {
		return pos + 1, mark
	}
	for src[pos] == '"' {
		keyStart, keyEnd := pos+1, int(marks[mark+1])
		pos, mark = keyEnd+1, mark+2
		var member *node
		if src[keyEnd] != '"' {
			pos, mark = r.escapedString(mark - 1)
			if pos == failed {
				break
			}
			member = r.childByEscapedKey(at, src[keyStart:pos-1])
		} else if at.mayHaveKeyOf(keyEnd - keyStart) {
			member = at.child(src[keyStart:keyEnd])
		}
		if src[pos] != ':' {
			pos, mark = skipSpaces(src, pos, mark)
			if src[pos] != ':' {
				break
			}
		}
		pos, mark = skipSpaces(src, pos+1, mark)

		switch {
		case member != nil:
			pos, mark = r.valueAt(member, pos, mark, depth)
		case src[pos] == '"' && src[marks[mark+1]] == '"':
			pos, mark = int(marks[mark+1])+1, mark+2
		default:
			pos, mark = r.value(pos, mark, depth)
		}
		if pos == failed {
			break
		}

		if src[pos] != ',' {
			pos, mark = skipSpaces(src, pos, mark)
			if src[pos] == '}' {
				return pos + 1, mark
			}
			if src[pos] != ',' {
				break
			}
		}
		pos, mark = skipSpaces(src, pos+1, mark)
	}
	return failed, 0
}

func (r *Reader) array(pos, mark, depth int, at *node) (end, nextMark int) {
	if depth > MaxDepth {
		r.IsTooDeep = true
		return failed, 0
	}
	src := r.chunk
	pos, mark = skipSpaces(src, pos+1, mark)
	if src[pos] == ']' {
		return pos + 1, mark
	}
	for index := 0; ; index++ {
		if at == nil {
			pos, mark = r.value(pos, mark, depth)
		} else {
			pos, mark = r.valueAt(r.childByIndex(at, index), pos, mark, depth)
		}
		if pos == failed {
			return failed, 0
		}
		pos, mark = skipSpaces(src, pos, mark)
		if src[pos] == ']' {
			return pos + 1, mark
		}
		if src[pos] != ',' {
			return failed, 0
		}
		pos, mark = skipSpaces(src, pos+1, mark)
	}
}

// escapedString reads the rest of a string, from the first mark after its opening quote.
func (r *Reader) escapedString(mark int) (end, nextMark int) {
	src, marks := r.chunk, r.marks
	for ; ; mark++ {
		pos := int(marks[mark])
		if src[pos] == '"' {
			return pos + 1, mark + 1
		}
		if src[pos] != '\\' {
			return failed, 0
		}
		switch src[pos+1] {
		case '/', 'n':
		case '"', '\\':
			mark++
		default:
			if _, width := text.JSONEscape(src[pos:]); width == 0 {
				return failed, 0
			}
		}
	}
}

func skipScalar(src string, pos int) int {
	switch first := src[pos]; {
	case text.IsDigit(first):
		return skipNumber(src, pos)
	case first == '-' && src[pos+1] == 'I':
		return skipWord(src, pos, "-Infinity")
	case first == '-':
		return skipNumber(src, pos+1)
	case first == 't':
		return skipWord(src, pos, "true")
	case first == 'f':
		return skipWord(src, pos, "false")
	case first == 'N':
		return skipWord(src, pos, "NaN")
	case first == 'I':
		return skipWord(src, pos, "Infinity")
	}
	return skipWord(src, pos, "null")
}

// skipNumber starts after any sign.
func skipNumber(src string, start int) int {
	pos := skipDigits(src, start)
	if pos == failed || src[start] == '0' && pos > start+1 {
		return failed
	}
	if src[pos] == '.' {
		pos = skipDigits(src, pos+1)
	}
	if pos == failed || src[pos]|0x20 != 'e' {
		return pos
	}
	pos++
	if src[pos] == '+' || src[pos] == '-' {
		pos++
	}
	return skipDigits(src, pos)
}

// skipDigits needs at least one.
func skipDigits(src string, pos int) int {
	if !text.IsDigit(src[pos]) {
		return failed
	}
	pos++
	for text.IsDigit(src[pos]) {
		pos++
	}
	return pos
}

func skipWord(src string, pos int, word string) int {
	end := pos + len(word)
	if end > len(src) || src[pos:end] != word {
		return failed
	}
	return end
}

func skipSpaces(src string, pos, mark int) (end, nextMark int) {
	if src[pos] == ' ' {
		pos++
	}
	for src[pos] <= ' ' && (src[pos] == ' ' || src[pos] == '\t' || src[pos] == '\r') {
		if src[pos] != ' ' {
			mark++
		}
		pos++
	}
	return pos, mark
}
