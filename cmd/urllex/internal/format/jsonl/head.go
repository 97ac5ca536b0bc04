package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/jsonline"
)

var errNotJSONLines = errors.New("this is not JSON Lines: --field needs one JSON object a line" + format.OrMixed)

// openLines reads up to the first line that has the field, so that a mistake is
// reported before any result.
func (j *Format) openLines(f *input.File) (*source, error) {
	s := j.newSource()
	first := format.HeadLines{File: f}
	var json jsonline.Reader
	count, withComma := 0, 0
	for {
		line, ok := first.Next(&j.Options)
		if !ok {
			break
		}
		count++
		isValid := json.Read(text.View(line), j.Field)
		if bytes.HasSuffix(line, []byte(",")) {
			withComma++
		}
		// One line may be cut short at a comma, but two are the items of an array.
		if count == 1 && !json.IsTooDeep && j.startsDocument(line) || count == 2 && withComma == 2 {
			return nil, notLinesButDocument(f.Head(format.MaxHead))
		}
		if !isValid {
			continue
		}
		if hasField(&json) {
			s.found.Note(true)
			return s, nil
		}
		if s.firstObject == "" && line[0] == '{' {
			s.firstObject = string(line)
		}
	}
	switch {
	case count == 0 && errors.Is(first.Err, input.ErrLongLine):
		s.suspectDocument(f.Head(format.MaxHead))
	case count == 0, !first.AtEOF() && !errors.Is(first.Err, format.ErrLongHead):
		// The blocks will report the long line, or the error in reading.
	case first.AtEOF() && s.firstObject != "":
		return nil, s.noSuchField()
	case s.firstObject == "" && !s.mayBeDamaged(f, first.End):
		if head := f.Head(first.End); Starts(bytes.TrimSpace(head)) {
			return nil, notLinesButDocument(head)
		}
		return nil, errNotJSONLines
	case s.firstObject != "":
		s.doubt = fmt.Sprintf("no line of the first MiB has the field %q; reading goes on", j.Field)
	}
	return s, nil
}

func notLinesButDocument(head []byte) error {
	return fmt.Errorf("this is not JSON Lines, but a JSON document; %s", documentAdvice(head))
}

// suspectDocument is for a first line that is too long to hold. Only the lines after
// it can show that it is no document.
func (s *source) suspectDocument(head []byte) {
	if len(arrayPaths(head)) > 0 && !slices.Contains(jsondoc.URLPaths(head), s.Field) {
		s.ifNotFound = notLinesButDocument(head)
	}
}

// mayBeDamaged reports whether the head starts as JSON Lines does, though none of
// it is valid. Rejects then say more than a refusal would.
func (s *source) mayBeDamaged(f *input.File, end int) bool {
	var json jsonline.Reader
	head, _ := f.HeadLine(end)
	for line := range lines.All(head[:end]) {
		json.Read(text.View(line), s.Field)
		if !lines.IsBlank(line) && !s.IsComment(line) && line[0] != '{' && !json.IsTooDeep {
			return false
		}
	}
	return true
}

// startsDocument reports whether a first line opens an array of objects, or a
// value that goes on over several lines.
func (j *Format) startsDocument(line []byte) bool {
	if len(line) == 0 || line[0] != '[' && line[0] != '{' {
		return false
	}
	firstKey, _, _ := strings.Cut(j.Field, ".")
	holdsObjects := line[0] == '[' && bytes.HasPrefix(bytes.TrimSpace(line[1:]), []byte("{")) && !text.AllDigits(firstKey)
	last := line[len(line)-1]
	return holdsObjects || last == '[' || last == '{'
}

func (s *source) noSuchField() error {
	names := fieldNames(nil, "", s.firstObject)
	return fmt.Errorf("no line has the field %q; the first has %s%s", s.Field, format.ListNames(names), suggestFields(arrayPaths([]byte(s.firstObject))))
}

func fieldNames(names []string, prefix, object string) []string {
	const deepest = 4
	for key, value := range jsonline.Keys(object) {
		if value[0] == '{' && strings.Count(prefix, ".") < deepest {
			names = fieldNames(names, prefix+key+".", value)
		} else {
			names = append(names, prefix+key)
		}
	}
	return names
}
