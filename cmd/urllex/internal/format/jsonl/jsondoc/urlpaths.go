package jsondoc

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// pathCounter counts the strings at each path.
type pathCounter struct {
	tokens *jsontext.Decoder
	counts map[string]*pathCount
	order  []*pathCount
}

type pathCount struct {
	path          string
	strings, urls int
}

// URLPaths returns the paths at which most strings are URLs, those with the most first.
// The text may be cut short.
func URLPaths(head []byte) (paths []string) {
	s := pathCounter{tokens: jsontext.NewDecoder(bytes.NewBuffer(head), Tolerant...), counts: map[string]*pathCount{}}
	for s.value("") {
	}
	slices.SortStableFunc(s.order, func(a, b *pathCount) int { return b.urls - a.urls })
	for _, count := range s.order {
		if count.path != "" && 2*count.urls >= count.strings {
			paths = append(paths, strings.TrimPrefix(count.path, "."))
		}
	}
	return paths
}

// value reports whether it was read to its end.
func (s *pathCounter) value(path string) bool {
	const longestPath = 200
	if len(path) > longestPath {
		return s.tokens.SkipValue() == nil
	}
	token, err := s.tokens.ReadToken()
	if err != nil {
		return false
	}
	switch token.Kind() {
	case '"':
		s.count(path, token.String())
		return true
	case '[':
		for s.tokens.PeekKind() != ']' {
			if !s.value(path + Each) {
				return false
			}
		}
	case '{':
		for s.tokens.PeekKind() != '}' {
			key, err := s.tokens.ReadToken()
			if err != nil || !s.value(path+"."+key.String()) {
				return false
			}
		}
	default:
		return true
	}
	_, err = s.tokens.ReadToken()
	return err == nil
}

var startOfURL = regexp.MustCompile(`^\s*[A-Za-z][A-Za-z0-9+.-]*://`)

func (s *pathCounter) count(path, value string) {
	if value == "" {
		return
	}
	count := s.counts[path]
	if count == nil {
		count = &pathCount{path: path}
		s.counts[path] = count
		s.order = append(s.order, count)
	}
	count.strings++
	if startOfURL.MatchString(value) {
		count.urls++
	}
}
