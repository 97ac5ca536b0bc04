package logformat

import (
	"cmp"
	"slices"
	"strings"
)

// Several reads some fields of each line in one pass. It serves one goroutine.
type Several struct {
	parser Parser
	// all wants the fields of each. One of each is nil if the log lacks that field.
	all  *Layout
	each []*Layout
	line string
}

// Use sets the format of the next lines, and the names of the fields; see [Choice].
// Its error is for a field that the format lacks, whose values are then empty.
func (s *Several) Use(l *Layout, names []string) (err error) {
	all := *l
	all.picks = picks{}
	s.all = &all
	s.each = make([]*Layout, len(names))
	if l.HasDirectives() && l.fields == nil {
		s.parser.Use(s.all)
		return nil
	}
	all.unusable = nil
	for i, name := range names {
		one := all
		one.choice.Field = strings.TrimSpace(name)
		if isURLName(one.choice.Field) { // in logfmt, that is also just one of its keys
			one.choice.Field = ""
		}
		wrong := one.pick()
		err = cmp.Or(err, wrong)
		if wrong == nil {
			s.each[i] = &one
			all.fields = one.fields
			all.values = slices.Concat(all.values, one.wanted())
		}
	}
	all.unusable = err
	if all.values != nil {
		all.unusable = all.plan()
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
	if s.each[index] == nil {
		return "", false, nil
	}
	s.parser.layout = s.each[index]
	value, err = s.parser.value(s.line)
	return value, value != "" && s.parser.IsBuilt, err
}
