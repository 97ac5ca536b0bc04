package fsm

// A lane (see lanes.go) is entered by a prefix of its own, such as "https://",
// or by any word that the grammar gives no meaning, such as the "s3" of "s3://".
// This file finds both in the automaton.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/automaton"
)

const (
	maxPrefixLength = 8
	maxPrefixes     = 32
	// maxWordsTried bounds the search for the words that a grammar names.
	maxWordsTried = 4096
	// wordBytes are those that the search tries. Input in capitals is left to the walk.
	wordBytes = "abcdefghijklmnopqrstuvwxyz0123456789"
)

// lanePrefixes returns the caller's prefixes, and then the words that the
// grammar names, each with as much of the separator as may follow it.
func lanePrefixes(m *automaton.Machine, opts Options) []string {
	var prefixes []string
	for _, prefix := range slices.Concat(opts.Prefixes, namedPrefixes(m, opts.Separator)) {
		if fitsPrefix(prefix) && !slices.Contains(prefixes, prefix) && len(prefixes) < maxPrefixes {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

func fitsPrefix(text string) bool {
	hasBlank := strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' })
	return text != "" && len(text) <= maxPrefixLength && !hasBlank
}

// namedPrefixes searches for the words after which the separator has a step
// that it does not have after just any word.
func namedPrefixes(m *automaton.Machine, separator string) (prefixes []string) {
	if separator == "" {
		return nil
	}
	var afterAnyWord automaton.Step
	if m.Word.Step != 0 {
		afterAnyWord = m.Step(m.Word.Step.Row(), separator[0])
	}
	words := []string{""}
	for i := 0; i < len(words) && i < maxWordsTried; i++ {
		row, _ := follow(m, 0, words[i])
		if step := m.Step(row, separator[0]); i > 0 && step != 0 && step != afterAnyWord {
			prefixes = append(prefixes, words[i]+requiredPart(m, row, separator))
		}
		for _, b := range []byte(wordBytes) {
			step := m.Step(row, b)
			if step != 0 && step.Run() == 0 && len(words[i]) < maxPrefixLength-1 {
				words = append(words, words[i]+string(b))
			}
		}
	}
	return prefixes
}

// requiredPart returns the separator's first byte, and the bytes after it that
// the grammar leaves no choice about: "://" after "http", but ":" after "mailto".
func requiredPart(m *automaton.Machine, row uint32, separator string) string {
	for n := 1; n < len(separator); n++ {
		row = m.Step(row, separator[n-1]).Row()
		next := setOf(func(b byte) bool { return m.Step(row, b) != 0 })
		if next != byteRange(separator[n], separator[n]) {
			return separator[:n]
		}
	}
	return separator
}

// guessWord finds the run that most pairs of first bytes lead to. With no such
// run its set is empty, so that no input has a word.
func guessWord(m *automaton.Machine) automaton.Word {
	none := automaton.Word{High: highNibbles(false)}
	first := m.Step(0, commonestByte(m, 0, byteRange('a', 'z')))
	second := m.Step(first.Row(), commonestByte(m, first.Row(), byteRange('a', 'z')))
	if first == 0 || second.Run() == 0 {
		return none
	}
	loop := quietBytes(m, second.Row(), second.Row())
	loop = loop.intersect(visible)
	word := automaton.Word{High: none.High, Low: loop.lowNibbles(), Step: second}
	if !provesWord(m, &word) {
		return none
	}
	return word
}
