package logformat

import (
	"cmp"
	"slices"
	"strings"
)

// Several reads some fields of each line in one pass. Each is what a [Parser] for it
// alone would give. It serves one goroutine.
type Several struct {
	parser Parser
	// all wants the fields of each. One of each is nil if the log lacks that field.
	all  *Layout
	each []*Layout
	// numbers has for each the result of numbersUpTo.
	numbers [][]field
	line    string
}

// Use sets the format of the next lines, and the names of the fields; see [Choice].
// Its error is for a field that the format lacks, whose values are then empty.
func (s *Several) Use(l *Layout, names []string) (err error) {
	all := *l
	all.picks = picks{}
	all.isStrict = false
	s.all = &all
	s.each, s.numbers = make([]*Layout, len(names)), make([][]field, len(names))
	if l.HasDirectives() && l.fields == nil {
		s.parser.Use(s.all)
		return nil
	}
	all.unusable = nil
	last := 0
	for i, name := range names {
		one := all
		one.choice.Field = strings.TrimSpace(name)
		if isURLName(one.choice.Field) { // in logfmt, that is also just one of its keys
			one.choice.Field = ""
		}
		wrong := one.pick()
		err = cmp.Or(err, wrong)
		if wrong == nil {
			s.each[i], s.numbers[i] = &one, l.numbersUpTo(&one)
			all.fields = one.fields
			last = max(last, one.last)
			all.values = slices.Concat(all.values, one.wanted())
		}
	}
	all.unusable = err
	if all.values != nil {
		all.unusable = all.plan()
		all.last = last
	}
	s.parser.Use(s.all)
	return cmp.Or(err, all.unusable)
}

// Split reads a line that is neither blank nor a directive, for [Several.Value].
func (s *Several) Split(line string) error {
	if s.all.unusable != nil {
		return s.all.unusable
	}
	s.line = trimLineEnd(line)
	s.parser.layout = s.all
	return s.parser.split(s.line)
}

// Value returns a field of the line that was split. One that is built is no stretch of
// the line, and is good until the next call.
func (s *Several) Value(index int) (value string, isBuilt bool, err error) {
	l := s.each[index]
	if l == nil {
		return "", false, nil
	}
	if l.isVerbatim && len(s.parser.gaps) == 0 {
		value = s.parser.spans[l.values[0]].in(s.line)
		if value == l.unset {
			value = ""
		}
		return value, false, nil
	}
	s.parser.layout = l
	value, err = s.parser.value(s.line)
	return value, value != "" && s.parser.IsBuilt, err
}

// NumberAfter is [Several.Value] with no need for [Several.Split], for a line in which [Parser.Skim] has found
// a target that ends at a position. It returns "" unless the field is a number right after the request, such as the status.
func (s *Several) NumberAfter(index int, line string, targetEnd int) (value string) {
	numbers := s.numbers[index]
	if numbers == nil {
		return ""
	}
	wanted := len(numbers) - 1 - (s.each[index].last - s.each[index].values[0]) // a later number may have to confirm it
	pos := targetEnd + len(" HTTP/1.1") + len(numbers[0].after)
	for i := 1; i < len(numbers); i++ {
		end := pos
		for end < len(line) && line[end]-'0' <= 9 {
			end++
		}
		if end == pos || end == len(line) || line[end] != ' ' || !hasShortPrefix(line[end:], numbers[i].after) {
			return ""
		}
		if i == wanted {
			value = line[pos:end]
		}
		pos = end + len(numbers[i].after)
	}
	return value
}

// numbersUpTo returns the fields from the request to the last that another layout reads, if all after the first are plain numbers.
func (l *Layout) numbersUpTo(wanting *Layout) []field {
	if !l.isQuick || l.isPadded || !wanting.isVerbatim || wanting.values[0] <= l.last {
		return nil
	}
	fields := l.fields[l.last : wanting.last+1]
	if slices.ContainsFunc(fields[1:], func(f field) bool { return f.usualEnd != atNonDigit || f.mayFollowOthers }) {
		return nil
	}
	return fields
}

// Misfit returns why a field of the line that was split cannot be read, or nil. It builds no value.
func (s *Several) Misfit(index int) error {
	l := s.each[index]
	switch {
	case l == nil:
		return nil
	case s.parser.isCutShort && s.parser.firstWith(s.line, l.values) < 0:
		return errOpenQuote
	}
	return s.parser.fault(l)
}
