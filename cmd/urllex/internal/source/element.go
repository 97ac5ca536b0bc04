package source

import (
	"bytes"
	"fmt"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// elements makes a record of each element of an array. Its Raw is a line of JSON
// Lines: the element less the white space between its tokens.
type elements struct {
	documents

	isOpen bool
	place  jsondoc.Place
	// raw is the element so far. Under IgnoresRaw, it is only the string.
	raw       []byte
	compactor compactor
	// isLong is set once the element is over the limit, and is passed on in pieces.
	isLong bool

	hasValue bool
	value    jsondoc.Value
	inRaw    jsonString
}

func (j *JSONLines) openElements(f *input.File) (Source, error) {
	inElement := *j
	if j.Base != "" {
		var ok bool
		inElement.Base, ok = jsondoc.InRecord(j.Base, j.Field)
		if !ok {
			return nil, fmt.Errorf("--base-column: %q is not in the same element as %q, as 'links[].page' is for 'links[].href'", j.Base, j.Field)
		}
	}
	s := &elements{documents: documents{lines: inElement.newSource(), file: f}}
	return s, s.start(jsondoc.Options{MaxString: j.MaxLine}, s)
}

func (s *elements) Read(r *Reader, b *input.Block) {
	if s.walk(r, b) && s.isOpen && s.isLong {
		s.End() // what has been copied of it needs a line end
	}
}

func (s *elements) Finish() (note string, err error) { return s.lines.baseNote(), nil }

func (s *elements) Line(line []byte, number int, isBroken bool) bool {
	if !isBroken && !s.lines.isComment(line) && !s.lines.hasLiteralKey(line) {
		return false
	}
	s.reader.makeRoom()
	s.lines.addAnyLine(s.reader, s.reader.Keep(text.View(line)), number)
	s.reader.flush()
	return true
}

func (s *elements) NoRecord() { s.reader.Unlisted.Empty++ }

func (s *elements) Begin(at jsondoc.Place) {
	*s = elements{documents: s.documents, isOpen: true, place: at, raw: s.raw[:0]}
}

func (s *elements) Text(written []byte) {
	if !s.isOpen || s.lines.IgnoresRaw {
		return
	}
	s.raw = s.compactor.append(s.raw, written)
	if len(s.raw) > s.lines.MaxLine {
		s.isLong = true
		s.reader.flush()
		s.reader.Overflow = s.raw
		s.reader.flush()
		s.raw = s.raw[:0]
	}
}

func (s *elements) Value(v jsondoc.Value) {
	if s.hasValue { // of a key that comes twice, the first counts
		s.Text(v.Written)
		return
	}
	s.hasValue = true
	s.value = v
	if v.Kind != jsondoc.String {
		return
	}
	s.inRaw = jsonString{len(s.raw) + 1, len(s.raw) + len(v.Written) - 1, bytes.IndexByte(v.Written, '\\') >= 0}
	s.raw = append(s.raw, v.Written...)
}

func (s *elements) End() {
	r, o, at := s.reader, &s.lines.Options, s.value.Place
	s.Text(nil) // the string may have put it over the limit
	s.isOpen = false
	r.makeRoom()
	raw := r.Keep(text.View(s.raw), "\n")
	switch {
	case s.isLong:
		r.addUnreadable(raw, s.place.Line, s.place.Col, urllex.TooLong,
			fmt.Sprintf("the element is longer than the --max-line of %d bytes, so it cannot be copied", o.MaxLine))
	case !s.hasValue, s.value.Kind == jsondoc.Null:
		r.addEmpty(o, raw, s.place.Line)
	case s.value.Kind == jsondoc.LongString:
		r.addUnreadable(raw, at.Line, at.Col, urllex.TooLong, fmt.Sprintf("the URL is longer than the --max-line of %d bytes", o.MaxLine))
	case s.value.Kind == jsondoc.NotString:
		r.addUnreadable(raw, at.Line, at.Col, record.BadRecord, notAString)
	case s.value.Kind == jsondoc.NotArray:
		r.addUnreadable(raw, at.Line, at.Col, record.BadRecord, "the value is not an array, as the [] of the field says")
	default:
		s.lines.noteFound()
		if s.inRaw.hasEscapes {
			r.value = jsonEscapes.appendDecoded(r.value[:0], text.View(raw[s.inRaw.start:s.inRaw.end]))
		}
		s.lines.addString(r, raw, s.inRaw, at.Line, at.Col+len(`"`))
	}
}

// compactor drops the white space between the tokens of JSON that comes in pieces.
type compactor struct{ inString, inEscape bool }

var notQuoteOrBackslash = search.NewSet(func(b byte) bool { return b != '"' && b != '\\' })

func (c *compactor) append(dst, written []byte) []byte {
	for pos := 0; pos < len(written); pos++ {
		if c.inString && !c.inEscape {
			end := notQuoteOrBackslash.Skip(text.View(written), pos, search.Vector)
			dst = append(dst, written[pos:end]...)
			if end == len(written) {
				break
			}
			pos = end
		}
		switch b := written[pos]; {
		case b <= ' ':
			continue
		case c.inEscape:
			c.inEscape = false
		case b == '\\':
			c.inEscape = true
		case b == '"':
			c.inString = !c.inString
		}
		dst = append(dst, written[pos])
	}
	return dst
}
