package parquetfile

// Metadata may quote a value, as in {"first_url": "https://…"}. A link to a licence looks
// the same, and must stay. So such a word counts as a quote only if a judged column has it.

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// wordsOf returns the parts of a text that could be values: the whole, its strings if it is JSON, and their words.
func wordsOf(text string) []string {
	words := []string{text}
	for _, encoded := range jsonString.FindAllString(text, -1) {
		words = append(words, jsonText(json.RawMessage(encoded)))
	}
	for _, phrase := range words {
		for word := range strings.FieldsFuncSeq(phrase, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'<>`, r) }) {
			words = append(words, word, strings.Trim(word, ".,;()[]"))
			words = slices.AppendSeq(words, strings.SplitSeq(word, ","))
		}
	}
	return words
}

// freeTexts returns the keys and values of all metadata that is passed on as it is.
func (f *File) freeTexts() (texts []string) {
	add := func(m metadata) {
		for _, pair := range m.without(listsMembers) {
			texts = append(texts, pair.Key, pair.Value.V)
		}
	}
	add(f.metadata)
	f.tree.arrowFields(func(_ *node, field *arrowField) { add(field.metadata) })
	if f.pandas != nil {
		texts = append(texts, string(f.pandas.Attributes))
	}
	return texts
}

// findQuotes adds the private values that the metadata quotes to a set. It reads rows only if there may be some.
func (f *File) findQuotes(e *Editing, quotes *valueSet) {
	var suspects valueSet
	for _, text := range f.freeTexts() {
		for _, word := range wordsOf(text) {
			if e.isPrivate([]byte(word)) {
				suspects.intern([]byte(word))
			}
		}
	}
	for group := 0; suspects.count() > 0 && group < f.Groups(); group++ {
		for _, column := range e.Columns {
			if !f.findValues(group, column, &suspects, quotes) {
				// The rows of a damaged group are dropped, and may have had any of them.
				for i := range suspects.count() {
					quotes.intern(suspects.at(i))
				}
			}
		}
	}
}

// findValues adds those of the wanted values that a chunk has to a set.
func (f *File) findValues(group int, column *Column, wanted, found *valueSet) (isRead bool) {
	chunk, err := f.ReadChunk(group, column, nil)
	if err != nil {
		return false
	}
	var pages Pages
	hasSeenDictionary := false
	for pages.Reset(&chunk); pages.Next(); {
		if pages.IsIndexed && hasSeenDictionary {
			continue
		}
		hasSeenDictionary = hasSeenDictionary || pages.IsIndexed
		for i := range pages.Values.Count {
			if value := pages.Values.At(i); wanted.has(value) {
				found.intern(value)
			}
		}
	}
	return pages.Err == nil
}

// isQuotedIn reports whether a text has one of the values as a word.
func (s *valueSet) isQuotedIn(text string) bool {
	return s.count() > 0 && slices.ContainsFunc(wordsOf(text), func(word string) bool { return s.has([]byte(word)) })
}
