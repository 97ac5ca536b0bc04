package stats

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/redact"
)

// listedKeys is how many keys a summary of secrets names.
const listedKeys = 100

// Secrets counts secrets by their kinds, and values by their keys.
type Secrets struct {
	Total       int64
	kinds, keys Counter
}

// Add counts a secret. Its key may be empty.
func (s *Secrets) Add(kind, key []byte) {
	s.Total++
	s.kinds.Add(kind)
	if len(key) > 0 {
		s.keys.Add(key)
	}
}

// Text lists the counts under a title that says what became of the secrets.
func (s *Secrets) Text(verb string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "secrets %s: %d\n", verb, s.Total)
	width := len(strconv.FormatInt(s.Total, 10))
	for _, kind := range s.kinds.Top(capacity) {
		fmt.Fprintf(&out, "  %*d  %s\n", width, kind.Count, kind.Name)
		if kind.Name != string(redact.Value) {
			continue
		}
		others := kind.Count
		for _, key := range s.keys.Top(listedKeys) {
			fmt.Fprintf(&out, "    %*d  %s\n", width, key.Count, escape.Text(key.Name))
			others -= key.Count
		}
		if others > 0 {
			fmt.Fprintf(&out, "    %*d  (other keys)\n", width, others)
		}
	}
	if s.keys.Error > 0 {
		fmt.Fprintf(&out, "there are over %d keys, so the count of each may be too low by up to %d\n", capacity, s.keys.Error)
	}
	return out.String()
}
