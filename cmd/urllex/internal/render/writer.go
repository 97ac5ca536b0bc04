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
	"slices"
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
	cells   cellReader
	// tokens has a bit for each that the format prints.
	tokens uint8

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
	end    padded
	// A plain URL's line has so many bytes of fixed text, and so many stretches.
	fixedBytes, stretches int
}

// piece is some fixed text, and then a value.
type piece struct {
	fixed padded
	// key goes before a value that is not absent, in a style that omits the others.
	key padded
	// isStretch is set if the value of a plain URL is its token. Any quotes around
	// that are part of the fixed texts.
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
			w.tokens |= 1 << c.Token
		}
	}
	// A simple head has letters, digits and these.
	show.OnlyHead = show.OnlyHead && !strings.ContainsFunc(f.style.special, func(char rune) bool {
		return text.IsAlphanumeric(byte(char)) || strings.ContainsRune("-._", char)
	})
	show.Plain = search.NewSet(func(b byte) bool { return b == '\n' || f.style.isPlain(b) && (!show.Decode || b != '%' && b != '+') })
	w.subject.URL = masked.New(show)
	w.cells.finder.Redactor = show.Redactor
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
	w.cells.batch = b
}

// Append appends the fields of a record that has a URL or a verdict. It reports whether it has masked any.
func (w *Writer) Append(dst []byte, b *record.Batch, row record.Row) (_ []byte, hasMask bool) {
	s := &w.subject
	b.Show(s, row)
	w.cells.row = row
	p := w.planFor(s)
	plain, isPlain := s.URL.Plain()
	url, isPadded := asPadded(b.URL(row)[:len(plain)])
	isPlain = isPlain && isPadded
	tokens := &b.Tokens[row]
	mindsStart := w.mindsStart()
	start := len(dst)
	room := p.fixedBytes + p.stretches*len(plain) + chunkBytes
	dst = slices.Grow(dst, room)
	for i := range p.pieces {
		piece := &p.pieces[i]
		dst = piece.fixed.appendTo(dst)
		if isPlain && piece.isStretch {
			value := url
			if piece.token != wholeURL {
				span, _ := tokens.Span(piece.token)
				value = url[span.Start:span.End]
			}
			if !mindsStart || len(value) > 0 && !escape.StartsFormula(value[0]) {
				dst = value.appendTo(dst)
				continue
			}
		}
		dst = slices.Grow(w.appendRead(dst, piece), room)
	}
	dst = w.format.finish(p.end.appendTo(dst), start)
	return dst, s.URL.HasSecrets() && bytes.Contains(dst[start:], []byte(redact.Mask))
}

func (w *Writer) appendRead(dst []byte, p *piece) []byte {
	value := p.read(&w.subject)
	switch {
	case p.isStretch && w.quotes(): // appendText writes both quotes too
		dst = w.appendText(dst[:len(dst)-1], value.Text)
		return dst[:len(dst)-1]
	case value.Kind != field.Absent:
		dst = p.key.appendTo(dst)
	}
	return w.appendValue(dst, value)
}

func (w *Writer) planFor(s *field.Subject) *plan {
	shape := 0
	if w.tokens != 0 {
		shape = int(s.URL.Shape() & w.tokens)
	}
	if !s.Verdict.Passed() {
		shape |= rejected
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
	quote := ""
	if w.quotes() {
		quote = `"`
	}
	for _, c := range w.format.columns {
		if index, isCell := w.format.cells[c.Cell]; isCell {
			c.Read = func(*field.Subject) field.Value { return w.cells.read(index) }
		}
		isAbsent := !c.Applies(s) || c.Source == field.OfToken && !s.URL.Has(c.Token)
		switch {
		case isAbsent && w.omitsAbsent:
		case isAbsent:
			fixed = append(fixed, c.before+w.absent...)
		case c.Source == field.Fixed:
			fixed = w.appendValue(append(fixed, c.before...), c.Read(s))
		case c.Source == field.Computed && w.omitsAbsent:
			p.add(piece{fixed: pad(string(fixed)), key: pad(c.before), read: c.Read})
			fixed = nil
		case c.Source == field.Computed:
			p.add(piece{fixed: pad(string(fixed) + c.before), read: c.Read})
			fixed = nil
		default:
			next := piece{fixed: pad(string(fixed) + c.before + quote), isStretch: true, token: c.Token, read: c.Read}
			if c.Source == field.OfURL {
				next.token = wholeURL
			}
			p.add(next)
			p.stretches++
			fixed = []byte(quote)
		}
	}
	p.end = pad(string(fixed) + w.format.end)
	p.fixedBytes += len(p.end)
	return p
}

func (p *plan) add(next piece) {
	p.pieces = append(p.pieces, next)
	p.fixedBytes += len(next.fixed) + len(next.key)
}
