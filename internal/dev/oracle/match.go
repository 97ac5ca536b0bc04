// Package oracle is a slow, plain reference for the tests. It shares no code
// with fsm and does not read the .abnf files: the grammars are written out again
// as functions, which try every way to match.
package oracle

import (
	"maps"
	"slices"
	"strings"
)

// Result is what a scan must return.
type Result struct {
	Valid  bool
	Offset int
	// Tokens holds the start and end of each token of a valid input.
	Tokens map[string][2]int
}

// Scan judges input under the named grammar.
func Scan(grammar, input string) Result {
	m := &matcher{input: input}
	for _, end := range grammars[grammar](m, []reading{{}}) {
		if end.pos == len(input) {
			if path := end.tokens["path"]; path[0] == path[1] {
				delete(end.tokens, "path")
			}
			return Result{Valid: true, Offset: len(input), Tokens: end.tokens}
		}
	}
	return Result{Offset: m.farthest}
}

// matcher notes the farthest byte that any rule took. No rule here can paint
// itself into a corner, so that is the longest prefix of a valid input.
type matcher struct {
	input    string
	farthest int
}

type reading struct {
	pos    int
	tokens map[string][2]int
}

// rule returns all the readings that can follow the given ones.
type rule func(m *matcher, from []reading) []reading

func oneOf(member func(byte) bool) rule {
	return func(m *matcher, from []reading) (to []reading) {
		for _, r := range from {
			if r.pos < len(m.input) && member(m.input[r.pos]) {
				r.pos++
				m.farthest = max(m.farthest, r.pos)
				to = append(to, r)
			}
		}
		return to
	}
}

func chars(set string) rule {
	return oneOf(func(b byte) bool { return strings.IndexByte(set, b) >= 0 })
}

func exact(text string) rule {
	var parts []rule
	for _, c := range text {
		parts = append(parts, chars(string(c)))
	}
	return seq(parts...)
}

// word matches any of the words, in any letter case.
func word(words ...string) rule {
	var choices []rule
	for _, w := range words {
		var parts []rule
		for _, c := range w {
			parts = append(parts, chars(string(c)+strings.ToUpper(string(c))))
		}
		choices = append(choices, seq(parts...))
	}
	return or(choices...)
}

func seq(parts ...rule) rule {
	return func(m *matcher, from []reading) []reading {
		for i := 0; i < len(parts) && len(from) > 0; i++ {
			from = parts[i](m, from)
		}
		return from
	}
}

func or(choices ...rule) rule {
	return func(m *matcher, from []reading) (to []reading) {
		for _, choice := range choices {
			to = addNew(to, choice(m, from))
		}
		return to
	}
}

func addNew(known, more []reading) []reading {
	for _, r := range more {
		if !slices.ContainsFunc(known, func(k reading) bool { return k.pos == r.pos && maps.Equal(k.tokens, r.tokens) }) {
			known = append(known, r)
		}
	}
	return known
}

func opt(parts ...rule) rule { return or(seq(parts...), seq()) }

func many(parts ...rule) rule {
	body := seq(parts...)
	return func(m *matcher, from []reading) (to []reading) {
		for len(from) > 0 {
			known := len(to)
			to = addNew(to, from)
			from = body(m, slices.Clone(to[known:]))
		}
		return to
	}
}

func some(body rule) rule { return seq(body, many(body)) }

func times(least, most int, body rule) rule {
	return seq(append(slices.Repeat([]rule{body}, least), slices.Repeat([]rule{opt(body)}, most-least)...)...)
}

func token(name string, parts ...rule) rule {
	body := seq(parts...)
	return func(m *matcher, from []reading) (to []reading) {
		for _, start := range from {
			for _, end := range body(m, []reading{start}) {
				tokens := map[string][2]int{name: {start.pos, end.pos}}
				maps.Copy(tokens, end.tokens)
				to = append(to, reading{end.pos, tokens})
			}
		}
		return to
	}
}

// except drops the readings in which body matched one of the words.
func except(body rule, words ...string) rule {
	return func(m *matcher, from []reading) (to []reading) {
		for _, start := range from {
			for _, end := range body(m, []reading{start}) {
				if !slices.Contains(words, strings.ToLower(m.input[start.pos:end.pos])) {
					to = append(to, end)
				}
			}
		}
		return to
	}
}
