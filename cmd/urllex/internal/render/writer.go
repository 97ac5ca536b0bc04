package render

// Which fields a URL has depends only on its verdict and on which tokens it has: its shape.
// A writer compiles a plan for each shape that it meets, in which all that is the same
// for such URLs is fixed text:
//
//	{"file":"a.txt","line":  line  ,"url":  url  ,"valid":true,"scheme":  scheme  ...  }
//
// Most URLs have no secret and no byte to escape. Their tokens are then copied as they are.

import (
	"bytes"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Writer writes the fields of records in a format. It serves one goroutine.
type Writer struct {
	encoder
	format  *Format
	subject field.Subject
	// tokens are those that the format prints, and spans where the URL in hand has them.
	tokens []urllex.Token
	spans  [wholeURL + 1]urllex.Span

	// plans are for one file. planOf has one more than the index of each shape's.
	file   string
	plans  []plan
	planOf [2 * rejected]uint16
}

const (
	// wholeURL stands beside the tokens.
	wholeURL = urllex.Fragment + 1
	// A shape has a bit for each token that is present, and this one.
	rejected = 1 << wholeURL
)

type plan struct {
	pieces []piece
	end    string
}

// piece is some fixed text, and then a value.
type piece struct {
	fixed string
	// key goes before a value that is not absent, in a style that omits the others.
	key string
	// isStretch is set if the value of a plain URL is its token.
	isStretch bool
	token     urllex.Token
	read      func(*field.Subject) field.Value
}

// NewWriter returns a Writer for the format.
func (f *Format) NewWriter(show masked.Options) *Writer {
	w := &Writer{encoder: encoder{style: &f.style, plain: search.NewSet(f.style.isPlain)}, format: f}
	show.OnlyHead = true
	for _, c := range f.columns {
		show.OnlyHead = show.OnlyHead && c.InHead
		if c.Source == field.OfToken {
			w.tokens = append(w.tokens, c.Token)
		}
	}
	// A simple head has letters, digits and these.
	show.OnlyHead = show.OnlyHead && !strings.ContainsFunc(f.style.special, func(char rune) bool {
		return text.IsAlphanumeric(byte(char)) || strings.ContainsRune("-._", char)
	})
	show.Plain = search.NewSet(func(b byte) bool { return b == '\n' || f.style.isPlain(b) && (!show.Decode || b != '%' && b != '+') })
	w.subject.URL = masked.New(show)
	return w
}

// Begin must come before the records of a batch are written.
func (w *Writer) Begin(b *record.Batch) {
	if b.File != w.file {
		w.file = b.File
		w.plans = w.plans[:0]
		clear(w.planOf[:])
	}
	b.Prepare(&w.subject)
}

// Append appends the fields of a record that has a URL or a verdict. It reports whether it has masked any.
func (w *Writer) Append(dst []byte, b *record.Batch, row record.Row) (_ []byte, hasMask bool) {
	s := &w.subject
	b.Show(s, row)
	p := w.planFor(s)
	url, isPlain := s.URL.Plain()
	w.spans[wholeURL].End = len(url)
	quotes, mindsStart := w.quotes(), w.mindsStart()
	start := len(dst)
	for i := range p.pieces {
		piece := &p.pieces[i]
		dst = appendFixed(dst, piece.fixed)
		if !isPlain || !piece.isStretch {
			dst = w.appendRead(dst, piece)
			continue
		}
		span := w.spans[piece.token]
		switch value := url[span.Start:span.End]; {
		case quotes:
			dst = append(dst, '"')
			dst = append(dst, value...)
			dst = append(dst, '"')
		case mindsStart && (value == "" || escape.StartsFormula(value[0])):
			dst = w.appendText(dst, value)
		default:
			dst = append(dst, value...)
		}
	}
	dst = w.format.finish(appendFixed(dst, p.end), start)
	return dst, !isPlain && s.URL.HasSecrets() && bytes.Contains(dst[start:], []byte(redact.Mask))
}

// appendFixed spares the shortest texts a call.
func appendFixed(dst []byte, fixed string) []byte {
	switch len(fixed) {
	case 0:
		return dst
	case 1:
		return append(dst, fixed[0])
	}
	return append(dst, fixed...)
}

func (w *Writer) appendRead(dst []byte, p *piece) []byte {
	value := p.read(&w.subject)
	if value.Kind != field.Absent {
		dst = appendFixed(dst, p.key)
	}
	return w.appendValue(dst, value)
}

func (w *Writer) planFor(s *field.Subject) *plan {
	shape := 0
	if !s.Verdict.Passed() {
		shape = rejected
	}
	for _, k := range w.tokens {
		var present bool
		w.spans[k], present = s.URL.Span(k)
		if present {
			shape |= 1 << k
		}
	}
	if w.planOf[shape] == 0 {
		w.plans = append(w.plans, w.compile(s))
		w.planOf[shape] = uint16(len(w.plans))
	}
	return &w.plans[w.planOf[shape]-1]
}

// compile returns the plan for the subject's shape.
func (w *Writer) compile(s *field.Subject) (p plan) {
	var fixed []byte
	for _, c := range w.format.columns {
		isAbsent := !c.Applies(s) || c.Source == field.OfToken && !s.URL.Has(c.Token)
		switch {
		case isAbsent && w.omitsAbsent:
		case isAbsent:
			fixed = append(fixed, c.before+w.absent...)
		case c.Source == field.Fixed:
			fixed = w.appendValue(append(fixed, c.before...), c.Read(s))
		case c.Source == field.Computed && w.omitsAbsent:
			p.pieces = append(p.pieces, piece{fixed: string(fixed), key: c.before, read: c.Read})
			fixed = nil
		default:
			next := piece{fixed: string(fixed) + c.before, isStretch: c.Source != field.Computed, token: c.Token, read: c.Read}
			if c.Source == field.OfURL {
				next.token = wholeURL
			}
			p.pieces = append(p.pieces, next)
			fixed = nil
		}
	}
	p.end = string(fixed) + w.format.end
	return p
}
