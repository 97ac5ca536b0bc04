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

// SecretSummary is the summary of redact. Its JSON keys are kept compatible.
type SecretSummary struct {
	Total int64            `json:"secrets"`
	Kinds map[string]int64 `json:"kinds"`
	// Keys has the commonest keys of the values. Each count may be too low by MaxError.
	Keys     map[string]int64 `json:"keys"`
	MaxError int64            `json:"max_error,omitempty"`
	Inputs

	text string
}

// Summary returns the counts. The verb says what became of the secrets.
func (s *Secrets) Summary(verb string, unread Inputs) SecretSummary {
	byName := func(counts []Count) map[string]int64 {
		named := map[string]int64{}
		for _, c := range counts {
			named[escape.Text(c.Name)] += c.Count
		}
		return named
	}
	return SecretSummary{s.Total, byName(s.kinds.Top(capacity)), byName(s.keys.Top(listedKeys)), s.keys.Error, unread, s.text(verb)}
}

// Text lists the counts under a title.
func (s SecretSummary) Text() string { return s.text }

func (s *Secrets) text(verb string) string {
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
