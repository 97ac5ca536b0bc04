package jsonl

// The plain way to read a line of JSON, by jsontext.

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl/jsondoc"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// maxNesting is jsontext's limit.
const maxNesting = 10_000

// problemOf returns "" for a line that is one JSON value.
func problemOf(line []byte) string {
	switch {
	case jsondoc.IsValid(line):
		return ""
	case nestsTooDeep(line):
		return fmt.Sprintf("the JSON is nested deeper than the limit of %d levels", maxNesting)
	}
	return "the line is not valid JSON"
}

func nestsTooDeep(line []byte) bool {
	if len(line) <= maxNesting || bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) <= maxNesting {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(line) && depth <= maxNesting; i++ {
		switch b := line[i]; {
		case b == '"':
			inString = !inString
		case inString && b == '\\':
			i++
		case inString:
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		}
	}
	return depth > maxNesting
}

// match is a value at a path.
type match struct {
	cell.Span

	// isNested is set if each dot of the path has parted two keys.
	isNested bool
}

// walker finds the values at a path. Its zero value is ready.
type walker struct {
	tokens  jsontext.Decoder
	src     bytes.Buffer
	line    []byte
	key     []byte
	matches []match
}

// all returns the values at a path, in order. A key may come twice. In text that is cut
// short, the last value may be too.
func (w *walker) all(line []byte, path string) []match {
	w.start(line)
	w.matches = w.matches[:0]
	_ = w.follow(path, true) // the matches up to a fault stand
	return w.matches
}

// first returns the value that counts: the first, but a nested one before one with a dot in a key.
func (w *walker) first(line []byte, path string) (value cell.Span, ok bool) {
	matches := w.all(line, path)
	if len(matches) == 0 {
		return cell.Span{}, false
	}
	nested := slices.IndexFunc(matches, func(m match) bool { return m.isNested })
	return matches[max(nested, 0)].Span, true
}

func has(line []byte, path string) bool { return len(new(walker).all(line, path)) > 0 }

func (w *walker) start(line []byte) {
	w.line = line
	w.src = *bytes.NewBuffer(line) // which jsontext reads in place
	w.tokens.Reset(&w.src, jsondoc.Tolerant...)
}

// follow reads one value, in which it looks for what is left of the path.
func (w *walker) follow(path string, isNested bool) error {
	kind := w.tokens.PeekKind()
	if kind != '{' && kind != '[' {
		return w.tokens.SkipValue()
	}
	_, err := w.tokens.ReadToken()
	for index := 0; err == nil && !w.isAtEnd(); index++ {
		if kind == '{' {
			err = w.readKey()
		} else {
			w.key = strconv.AppendInt(w.key[:0], int64(index), 10)
		}
		rest, starts := strings.CutPrefix(path, text.View(w.key))
		staysNested := isNested && bytes.IndexByte(w.key, '.') < 0
		switch {
		case err != nil:
		case starts && rest == "":
			err = w.take(staysNested)
		case starts && rest[0] == '.':
			err = w.follow(rest[1:], staysNested)
		default:
			err = w.tokens.SkipValue()
		}
	}
	if err == nil {
		_, err = w.tokens.ReadToken()
	}
	return err
}

func (w *walker) isAtEnd() bool {
	kind := w.tokens.PeekKind()
	return kind == '}' || kind == ']'
}

func (w *walker) readKey() error {
	written, err := w.tokens.ReadValue()
	if err == nil {
		w.key = cell.JSON.AppendDecoded(w.key[:0], text.View(written[1:len(written)-1]))
	}
	return err
}

func (w *walker) take(isNested bool) error {
	value, err := w.tokens.ReadValue()
	end := int(w.tokens.InputOffset())
	w.matches = append(w.matches, match{cell.Span{Start: end - len(value), End: end}, isNested})
	return err
}

// eachString visits the inside of each string in a valid value that lies at an offset.
func (w *walker) eachString(value []byte, offset int, visit func(inside cell.Span)) {
	w.start(value)
	for {
		var err error
		if w.tokens.PeekKind() == '"' {
			var written jsontext.Value
			written, err = w.tokens.ReadValue()
			end := offset + int(w.tokens.InputOffset())
			visit(cell.Span{Start: end - len(written) + 1, End: end - 1})
		} else {
			_, err = w.tokens.ReadToken()
		}
		if err != nil {
			return
		}
	}
}

// Members yields the keys and values of a valid object.
func Members(object []byte) iter.Seq2[string, []byte] {
	return func(yield func(key string, value []byte) bool) {
		var w walker
		w.start(object)
		_, err := w.tokens.ReadToken()
		for err == nil && !w.isAtEnd() && w.readKey() == nil {
			var value jsontext.Value
			value, err = w.tokens.ReadValue()
			if err == nil && !yield(string(w.key), value) {
				return
			}
		}
	}
}
