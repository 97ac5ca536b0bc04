package jsonline

// A log's URL is made of several fields. They are found in one pass, which ends once the
// last is settled. So only the nesting is checked, and damage further on goes unseen.

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// MostPaths is how many [FindPaths] takes.
const MostPaths = 64

// FindPaths sets found[i] to where the first value at paths[i] is written: a string inside
// its quotes, and any other whole. It is the zero span for null, and if there is none.
// The result is false if the line is no object, or ends too soon.
func FindPaths(found []cell.Span, line string, paths []string) (ok bool) {
	clear(found)
	s := pathSearch{line: line, paths: paths, found: found}
	s.unsettled = 1<<len(paths) - 1
	start := s.skipSpaces(0)
	return s.at(start) == '{' && s.members(start, s.unsettled, 0) != failed
}

// pathSearch has functions that read one thing at a position, and return its end or failed.
// A set of paths has a bit for each.
type pathSearch struct {
	line      string
	paths     []string
	found     []cell.Span
	unsettled uint64
}

func (s *pathSearch) at(pos int) byte {
	if uint(pos) < uint(len(s.line)) {
		return s.line[pos]
	}
	return 0
}

func (s *pathSearch) skipSpaces(pos int) int {
	for s.at(pos) == ' ' || s.at(pos) == '\t' {
		pos++
	}
	return pos
}

// members reads an object or an array, to which the first bytes of some paths have led.
func (s *pathSearch) members(pos int, live uint64, followed int) int {
	isArray := s.at(pos) == '['
	pos = s.skipSpaces(pos + 1)
	for index := 0; s.at(pos) != '}' && s.at(pos) != ']'; index++ {
		var digits [20]byte
		var key string
		if isArray {
			key = text.View(strconv.AppendInt(digits[:0], int64(index), 10))
		} else {
			key, pos = s.key(pos)
		}
		if pos == failed {
			return failed
		}
		ending, passing := s.follow(live&s.unsettled, followed, key)
		pos = s.value(pos, ending, passing, followed+len(key)+len("."))
		if pos == failed || s.unsettled == 0 {
			return pos
		}
		pos = s.skipSpaces(pos)
		if s.at(pos) == ',' {
			pos = s.skipSpaces(pos + 1)
		} else if s.at(pos) != '}' && s.at(pos) != ']' {
			return failed
		}
	}
	return pos + 1
}

// key also reads the colon, and returns the start of the value.
func (s *pathSearch) key(pos int) (key string, next int) {
	if s.at(pos) != '"' {
		return "", failed
	}
	end := s.skipString(pos)
	colon := s.skipSpaces(end)
	if s.at(colon) != ':' {
		return "", failed
	}
	return s.line[pos+1 : end-1], s.skipSpaces(colon + 1)
}

// follow returns the paths that end with a key, and those that go on after it.
func (s *pathSearch) follow(live uint64, followed int, key string) (ending, passing uint64) {
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros64(live)
		rest := s.paths[i][followed:]
		switch {
		case !endsKey(rest, len(key)) || rest[:len(key)] != key:
		case len(rest) == len(key):
			ending |= 1 << i
		default:
			passing |= 1 << i
		}
	}
	return ending, passing
}

func (s *pathSearch) value(start int, ending, passing uint64, followed int) (end int) {
	first := s.at(start)
	if passing != 0 && (first == '{' || first == '[') {
		end = s.members(start, passing, followed)
	} else {
		end = s.skipValue(start)
	}
	s.unsettled &^= ending | passing
	for ; ending != 0 && end != failed && first != 'n'; ending &= ending - 1 {
		span := cell.Span{Start: start, End: end}
		if first == '"' {
			span = cell.Span{Start: start + 1, End: end - 1}
		}
		s.found[bits.TrailingZeros64(ending)] = span
	}
	return end
}

func (s *pathSearch) skipValue(pos int) int {
	for depth := 0; pos != failed && pos < len(s.line); {
		switch s.line[pos] {
		case '"':
			pos = s.skipString(pos)
		case '{', '[':
			depth++
			pos++
		case '}', ']':
			if depth == 0 {
				return pos
			}
			depth--
			pos++
		case ',', ' ', '\t':
			if depth == 0 {
				return pos
			}
			pos++
		default:
			pos++
			continue
		}
		if depth == 0 {
			return pos
		}
	}
	return failed
}

func (s *pathSearch) skipString(open int) int {
	for pos := open + 1; ; pos++ {
		length := strings.IndexByte(s.line[pos:], '"')
		if length < 0 {
			return failed
		}
		pos += length
		backslashes := 0
		for s.line[pos-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return pos + 1
		}
	}
}
