package jsonline

// Each function here reads one thing at a position of the chunk. It is also given
// the index of the first mark from there on, and returns both as they are after
// that thing. None reads past a line feed, and the chunk ends in one.

import (
	"github.com/urllex/urllex/internal/bytes/text"
)

const (
	// failed stands for the position after what is invalid or odd.
	failed = -1
	// maxDepth is far below any full parser's limit.
	maxDepth = 64
)

func (r *Reader) line(pos, mark int) (end, nextMark int) {
	src := r.chunk
	pos = skipSpaces(src, pos)
	if src[pos] != '{' {
		return failed, 0
	}
	pos, mark = r.object(pos, mark, 0, r.path)
	if pos == failed {
		return failed, 0
	}
	pos = skipSpaces(src, pos)
	if src[pos] == '\r' {
		pos++
		mark++
	}
	if src[pos] != '\n' {
		return failed, 0
	}
	return pos + 1, mark + 1
}

// object is given what is left of the path, or "" if it does not lie on it.
func (r *Reader) object(pos, mark, depth int, path string) (end, nextMark int) {
	src, marks := r.chunk, r.marks
	pos = skipSpaces(src, pos+1)
	if src[pos] == '}' {
		return pos + 1, mark
	}
	for src[pos] == '"' {
		keyStart, keyEnd := pos+1, int(marks[mark+1])
		pos, mark = keyEnd+1, mark+2
		if src[keyEnd] != '"' {
			pos, mark = r.escapedString(mark - 1)
			if pos == failed || path != "" { // it could spell a key of the path
				break
			}
		}
		if src[pos] != ':' {
			pos = skipSpaces(src, pos)
			if src[pos] != ':' {
				break
			}
		}
		pos = skipSpaces(src, pos+1)

		switch length := keyEnd - keyStart; {
		case endsKey(path, length) && src[keyStart] == path[0] && src[keyStart:keyEnd] == path[:length]:
			pos, mark = r.valueOnPath(pos, mark, depth, path[length:])
		case src[pos] == '"' && src[marks[mark+1]] == '"':
			pos, mark = int(marks[mark+1])+1, mark+2
		default:
			pos, mark = r.value(pos, mark, depth)
		}
		if pos == failed {
			break
		}

		if src[pos] != ',' {
			pos = skipSpaces(src, pos)
			if src[pos] == '}' {
				return pos + 1, mark
			}
			if src[pos] != ',' {
				break
			}
		}
		pos = skipSpaces(src, pos+1)
	}
	return failed, 0
}

// endsKey reports whether the first key of a path may have a certain length.
func endsKey(path string, length int) bool {
	return length < len(path) && path[length] == '.' || length == len(path) && length > 0
}

// valueOnPath is given what follows its key in the path: nothing, or a dot and more.
func (r *Reader) valueOnPath(pos, mark, depth int, rest string) (end, nextMark int) {
	first := r.chunk[pos]
	switch {
	case rest == "":
		return r.field(pos, mark)
	case first == '{' && depth < maxDepth:
		return r.object(pos, mark, depth+1, rest[1:])
	case first == '[' && text.IsDigit(rest[1]):
		return r.indexedArray(pos, mark, depth+1, rest[1:])
	}
	return r.value(pos, mark, depth)
}

func (r *Reader) field(pos, mark int) (end, nextMark int) {
	if r.Answer != Absent {
		return failed, 0
	}
	if r.chunk[pos] != '"' {
		r.Answer = Null
		return skipWord(r.chunk, pos, "null"), mark
	}
	end, nextMark = int(r.marks[mark+1])+1, mark+2
	r.HasEscapes = r.chunk[end-1] != '"'
	if r.HasEscapes {
		end, nextMark = r.escapedString(mark + 1)
	}
	r.Answer = String
	r.valueMark = mark + 1
	r.ValueStart = r.chunkStart + pos + 1
	r.ValueEnd = r.chunkStart + end - 1
	return end, nextMark
}

// value reads one that is off the path.
func (r *Reader) value(pos, mark, depth int) (end, nextMark int) {
	switch first := r.chunk[pos]; {
	case first == '"':
		return r.escapedString(mark + 1)
	case first == '{' && depth < maxDepth:
		return r.object(pos, mark, depth+1, "")
	case first == '[' && depth < maxDepth:
		return r.array(pos, mark, depth+1, noIndex, "")
	}
	return skipScalar(r.chunk, pos), mark
}

const noIndex = -1

// indexedArray reads an array at which the path goes on with a number.
func (r *Reader) indexedArray(pos, mark, depth int, path string) (end, nextMark int) {
	const mostDigits = 6
	digits := path[:text.IndexFrom(path, 0, '.')]
	hasLeadingZero := len(digits) > 1 && digits[0] == '0'
	if !text.AllDigits(digits) || hasLeadingZero || len(digits) > mostDigits || depth > maxDepth {
		return failed, 0
	}
	index := 0
	for i := range len(digits) {
		index = 10*index + int(digits[i]-'0')
	}
	return r.array(pos, mark, depth, index, path[len(digits):])
}

// array is given the index of the element that lies on the path, and what follows it there.
func (r *Reader) array(pos, mark, depth, index int, rest string) (end, nextMark int) {
	src := r.chunk
	pos = skipSpaces(src, pos+1)
	if src[pos] == ']' {
		return pos + 1, mark
	}
	for i := 0; ; i++ {
		if i == index {
			pos, mark = r.valueOnPath(pos, mark, depth, rest)
		} else {
			pos, mark = r.value(pos, mark, depth)
		}
		if pos == failed {
			return failed, 0
		}
		pos = skipSpaces(src, pos)
		if src[pos] == ']' {
			return pos + 1, mark
		}
		if src[pos] != ',' {
			return failed, 0
		}
		pos = skipSpaces(src, pos+1)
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
	case first == '-':
		return skipNumber(src, pos+1)
	case first == 't':
		return skipWord(src, pos, "true")
	case first == 'f':
		return skipWord(src, pos, "false")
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

func skipSpaces(src string, pos int) int {
	for src[pos] == ' ' {
		pos++
	}
	return pos
}
