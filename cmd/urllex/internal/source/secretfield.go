package source

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
)

// FieldSecrets is JSON Lines, in one field of which secrets are looked for.
type FieldSecrets struct {
	JSONLines
	Redactor *redact.Redactor
}

// Lines implements [Format].
func (j *FieldSecrets) Lines() input.Lines { return input.Lines{Max: j.MaxLine, Verbatim: true} }

// Open implements [Format].
func (j *FieldSecrets) Open(f *input.File) (Source, Head, error) {
	head := Head{Skipped: j.skipRows(f)}
	s, err := j.open(f)
	if err != nil {
		return nil, Head{}, err
	}
	if secrets, ok := s.(*fieldSecrets); ok {
		head.Note = secrets.lines.doubt
	}
	head.Text, err = f.TakeSkipped()
	return s, head, err
}

func (j *FieldSecrets) open(f *input.File) (Source, error) {
	if j.namesArray(f) {
		return j.openDocuments(f)
	}
	lines, err := j.openLines(f)
	return &fieldSecrets{lines: lines, secretSource: secretSource{file: f, redactor: j.Redactor}}, err
}

type fieldSecrets struct {
	byLine
	secretSource
	lines  *jsonSource
	unread unreadRows
}

func (s *fieldSecrets) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		s.unread.add(b.FirstLine)
		s.stream(r, b)
		return
	}
	number, start := b.FirstLine, 0
	for line := range bytes.Lines(b.Data) {
		end := start + len(line)
		switch {
		case isBlank(line), s.lines.isComment(line):
		case input.LineLength(line) > s.lines.MaxLine, jsonProblem(line) != "":
			s.unread.add(number)
			s.addText(r, b.Data, start, end)
		default:
			s.follow(r, b.Data[:end], skipJSONSpace(b.Data, start), s.lines.Field)
		}
		number++
		start = end
	}
	s.passOn(r, b)
}

// follow adds the secrets of every value at a path in the valid JSON at block[pos].
// A key may come twice, and programs differ on which counts, so it takes them all.
func (s *fieldSecrets) follow(r *Reader, block []byte, pos int, path string) {
	isObject := block[pos] == '{'
	if !isObject && block[pos] != '[' {
		return
	}
	pos = skipJSONSpace(block, pos+1)
	for index := int64(0); block[pos] != '}' && block[pos] != ']'; index++ {
		if isObject {
			keyEnd := skipJSONString(block, pos)
			r.value = jsonEscapes.appendDecoded(r.value[:0], text.View(block[pos+1:keyEnd-1]))
			pos = skipJSONSpace(block, keyEnd)
		} else {
			r.value = strconv.AppendInt(r.value[:0], index, 10)
		}
		end := skipJSONValue(block, pos)
		switch rest, starts := strings.CutPrefix(path, text.View(r.value)); {
		case starts && rest == "":
			s.addValue(r, block, pos, end)
		case starts && rest[0] == '.':
			s.follow(r, block, pos, rest[1:])
		}
		pos = skipJSONSpace(block, end)
	}
}

// addValue takes each string of a value for a cell, so a list of URLs is covered too.
func (s *fieldSecrets) addValue(r *Reader, block []byte, pos, end int) {
	s.lines.noteFound()
	for {
		quote := bytes.IndexByte(block[pos:end], '"')
		if quote < 0 {
			return
		}
		start := pos + quote
		pos = skipJSONString(block, start)
		s.addEscapedCell(r, block, start+1, pos-1, jsonEscapes)
	}
}

// skipJSONSpace also skips the commas and colons between values.
func skipJSONSpace(valid []byte, pos int) int {
	for valid[pos] <= ' ' || valid[pos] == ',' || valid[pos] == ':' {
		pos++
	}
	return pos
}

func skipJSONString(valid []byte, pos int) int {
	for pos++; valid[pos] != '"'; pos++ {
		if valid[pos] == '\\' {
			pos++
		}
	}
	return pos + 1
}

// skipJSONValue returns the comma or bracket after a value in an object or array.
func skipJSONValue(valid []byte, pos int) int {
	for depth := 0; ; pos++ {
		switch valid[pos] {
		case '"':
			pos = skipJSONString(valid, pos) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth == 0 {
				return pos
			}
			depth--
		case ',':
			if depth == 0 {
				return pos
			}
		}
	}
}

func (s *fieldSecrets) Finish() (note string, err error) {
	_, err = s.lines.Finish()
	return s.unread.note("lines that are not valid JSON, or are over --max-line"), err
}
