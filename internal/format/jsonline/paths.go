package jsonline

// A log's URL is made of several fields. They are found in one pass, which ends once the
// last is settled. So only the nesting is checked, and damage further on goes unseen.

import (
	"math/bits"
	"strconv"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// MostPaths is how many [PathFinder.Find] takes.
const MostPaths = 64

// PathFinder serves one goroutine, and its zero value is ready.
//
// Its functions read one thing at a position, and return its end or failed. A set of
// paths has a bit for each.
type PathFinder struct {
	line      string
	paths     []string
	found     []cell.Span
	unsettled uint64
	// marks has the line's quotes and backslashes, of which nextMark is the first that has not been read.
	marks    []int32
	nextMark int
}

// Find sets found[i] to where the first value at paths[i] is written: a string inside
// its quotes, and any other whole. It is the zero span for null, and if there is none.
// The result is false if the line is no object, or ends too soon.
func (s *PathFinder) Find(found []cell.Span, line string, paths []string) (ok bool) {
	clear(found)
	s.line = line
	s.paths = paths
	s.found = found
	s.unsettled = 1<<len(paths) - 1
	start := s.skipSpaces(0)
	if s.at(start) != '{' {
		return false
	}
	s.marks = quotesAndBackslashes.Positions(s.marks[:0], line, search.Vector)
	s.nextMark = 0
	return s.members(start, s.unsettled, 0) != failed
}

func (s *PathFinder) at(pos int) byte {
	if uint(pos) < uint(len(s.line)) {
		return s.line[pos]
	}
	return 0
}

func (s *PathFinder) skipSpaces(pos int) int {
	for s.at(pos) == ' ' || s.at(pos) == '\t' {
		pos++
	}
	return pos
}

// members reads an object or an array, to which the first bytes of some paths have led.
func (s *PathFinder) members(pos int, live uint64, followed int) int {
	isArray := s.at(pos) == '['
	initials := s.initials(live, followed)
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
		var ending, passing uint64
		if key == "" || initials&(1<<(key[0]%64)) != 0 {
			ending, passing = s.follow(live&s.unsettled, followed, key)
		}
		if ending|passing == 0 {
			pos = s.skipValue(pos)
		} else {
			pos = s.value(pos, ending, passing, followed+len(key)+len("."))
		}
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
func (s *PathFinder) key(pos int) (key string, next int) {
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

// initials has a bit for the first byte of what is left of each path, which rules out most keys.
func (s *PathFinder) initials(live uint64, followed int) (initials uint64) {
	for ; live != 0; live &= live - 1 {
		if rest := s.paths[bits.TrailingZeros64(live)][followed:]; rest != "" {
			initials |= 1 << (rest[0] % 64)
		}
	}
	return initials
}

// follow returns the paths that end with a key, and those that go on after it.
func (s *PathFinder) follow(live uint64, followed int, key string) (ending, passing uint64) {
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros64(live)
		rest := s.paths[i][followed:]
		switch {
		case !endsKey(rest, len(key)), key != "" && key[0] != rest[0], rest[:len(key)] != key:
		case len(rest) == len(key):
			ending |= 1 << i
		default:
			passing |= 1 << i
		}
	}
	return ending, passing
}

func (s *PathFinder) value(start int, ending, passing uint64, followed int) (end int) {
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

func (s *PathFinder) skipValue(pos int) int {
	switch s.at(pos) {
	case '"':
		return s.skipString(pos)
	case '{', '[':
		return s.skipNested(pos)
	}
	for ; pos < len(s.line); pos++ {
		if b := s.line[pos]; b <= ',' && b != '+' || b == '}' || b == ']' {
			return pos
		}
	}
	return failed
}

func (s *PathFinder) skipNested(pos int) int {
	for depth := 0; pos != failed && pos < len(s.line); {
		switch s.line[pos] {
		case '"':
			pos = s.skipString(pos)
			continue
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		pos++
		if depth == 0 {
			return pos
		}
	}
	return failed
}

func (s *PathFinder) skipString(open int) int {
	from := open + 1
	for i := s.nextMark + 1; i < len(s.marks); i++ {
		switch pos := int(s.marks[i]); {
		case pos < from:
		case s.line[pos] == '"':
			s.nextMark = i + 1
			return pos + 1
		default:
			from = pos + len(`\"`)
		}
	}
	return failed
}

var quotesAndBackslashes = search.NewSet(func(b byte) bool { return b == '"' || b == '\\' })
