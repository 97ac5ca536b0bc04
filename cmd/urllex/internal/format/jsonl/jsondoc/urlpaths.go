package jsondoc

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var startOfURL = regexp.MustCompile(`^\s*[A-Za-z][A-Za-z0-9+.-]*://`)

// URLPaths returns the paths at which most strings are URLs, those with the most first.
// The text may be cut short.
func URLPaths(head []byte) (paths []string) {
	const longestPath, longestHead = 200, 1 << 20
	tokens := jsontext.NewDecoder(bytes.NewBuffer(appendMasked(nil, head[:min(len(head), longestHead)])), tolerant...)
	all, urls := map[string]int{}, map[string]int{}
	stack := []string{""} // the path of the value in hand at each depth
	for {
		depth, start := tokens.StackDepth(), tokens.InputOffset()
		within, count := tokens.StackIndex(depth)
		token, err := tokens.ReadToken()
		if err != nil {
			break
		}
		switch path := stack[depth]; {
		case token.Kind() == '{', token.Kind() == '[':
			stack = append(stack[:depth+1], path[:min(len(path), longestPath)]+Each)
		case token.Kind() != '"':
		case within == '{' && count%2 == 0:
			key, _ := jsontext.AppendUnquote(nil, bytes.TrimLeft(head[start:tokens.InputOffset()], separators)) // it replaces bad UTF-8, and says so
			stack[depth] = stack[depth-1][:min(len(stack[depth-1]), longestPath)] + "." + string(key)
		case path != "" && len(path) <= longestPath && token.String() != "":
			path = strings.TrimPrefix(path, ".")
			if all[path] == 0 {
				paths = append(paths, path)
			}
			all[path]++
			if startOfURL.MatchString(token.String()) {
				urls[path]++
			}
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return urls[b] - urls[a] })
	return slices.DeleteFunc(paths, func(path string) bool { return 2*urls[path] < all[path] })
}
