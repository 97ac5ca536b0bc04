package wrapped

// The reader's side of [record.Syntax] and [record.Wrapping].

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/envelope"
)

// lineAt returns a record's line. One that is too long to hold is no envelope.
func (r *reader) lineAt(row record.Row) *line {
	if len(r.lines) == 0 {
		return &line{}
	}
	return &r.lines[r.lineOf[row]]
}

func (r *reader) Cell(_ *record.Batch, row record.Row, index int) string {
	if !r.lineAt(row).isWhole() {
		return ""
	}
	return r.innerReader.Cell(r.inner, r.rowOf[row], index)
}

func (r *reader) Slot(_ *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	if !r.lineAt(row).isWhole() {
		return record.Slot{}, false
	}
	return r.innerReader.Slot(r.inner, r.rowOf[row])
}

func (r *reader) Inner(row record.Row) []byte {
	if !r.lineAt(row).isWhole() {
		return nil
	}
	return r.inner.Raw(r.rowOf[row])
}

func (r *reader) AppendWrapped(dst []byte, b *record.Batch, row record.Row, inner []byte) []byte {
	l, raw := r.lineAt(row), b.Raw(row)
	inner = inner[:lines.Length(inner)]
	old := r.Inner(row)
	// What is the same at the start stays as the runtime has written it.
	same := 0
	for same < min(len(inner), len(old)-1) && inner[same] == old[same] {
		same++
	}
	for same > 0 && !utf8.RuneStart(old[same]) {
		same--
	}
	r.follow(b, row, l)
	dst = append(dst, raw[:r.written(l, same)]...)
	if r.Envelope == envelope.CRI {
		dst = append(dst, inner[same:]...)
	} else {
		quote := len(dst)
		dst = escape.AppendJSON(dst, text.View(inner[same:]))
		dst = append(dst[:quote], dst[quote+1:len(dst)-1]...)
	}
	return append(dst, raw[l.End:]...)
}

func (r *reader) AppendRewritten(dst []byte, b *record.Batch, row record.Row) []byte {
	inner, innerRow := r.inner, r.rowOf[row]
	hasCell := inner.Cells[innerRow].Start < inner.Cells[innerRow].End
	if b.Kinds[row] == record.URL {
		inner.SetURL(innerRow, text.View(b.URL(row)))
	}
	r.scratch = r.innerReader.AppendRewritten(r.scratch[:0], inner, innerRow)
	if len(r.scratch) == 0 || b.Kinds[row] == record.URL && !hasCell { // as from a log
		return append(dst, r.scratch...)
	}
	start := len(dst)
	dst = r.AppendWrapped(dst, b, row, r.scratch)
	return lines.AppendWithLF(dst[:start], dst[start:])
}

func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	l := r.lineAt(row)
	isExpected := b.Kinds[row] == record.Foreign
	if !l.isEnvelope {
		format.PlainSyntax{}.Values(b, row, visit)
		return isExpected
	}
	r.follow(b, row, l)
	r.tracer = tracer{reader: r, line: l, spans: r.tracer.spans}
	visitInner := func(inner cell.Value) {
		r.tracer.inner = inner
		visit(cell.Value{Text: inner.Text, Content: inner.Content, Tracer: &r.tracer})
	}
	if l.isWhole() {
		return r.innerReader.Values(r.inner, r.rowOf[row], visitInner)
	}
	piece := text.View(b.Raw(row)[l.Start:l.End])
	if r.Envelope == envelope.Docker {
		r.scratch = cell.JSON.AppendDecoded(r.scratch[:0], piece)
		piece = text.View(r.scratch)
	}
	visitPiece(piece, l, visitInner)
	return isExpected
}

// visitPiece gives up the word on each side of a split, as neither half need show that it is secret.
func visitPiece(piece string, l *line, visit func(cell.Value)) {
	visit(cell.Value{Text: piece, Content: cell.Piece})
	if l.continues {
		end := 0
		for end < len(piece) && !endsWord(piece, end) {
			end++
		}
		visit(cell.Value{Text: piece[:end], Content: cell.Fragment})
	}
	if l.GoesOn {
		start := len(piece)
		for start > 0 && !endsWord(piece, start-1) {
			start--
		}
		visit(cell.Value{Text: piece[start:], Content: cell.Fragment, Offset: start})
	}
}

// endsWord takes a quote for an end only where JSON would have it, so that a line of that keeps its other values.
func endsWord(piece string, pos int) bool {
	if piece[pos] != '"' {
		return piece[pos] == ' ' || piece[pos] == '\t'
	}
	isEscaped := pos == 0 || piece[pos-1] == '\\'
	return !isEscaped && pos+1 < len(piece) && strings.IndexByte(`,:}]`, piece[pos+1]) >= 0
}

// tracer follows a part of an inner value to its line, and from there into the envelope.
type tracer struct {
	reader *reader
	line   *line
	inner  cell.Value
	spans  []cell.Span
}

func (t *tracer) AppendWritten(dst []cell.Span, part cell.Span) []cell.Span {
	t.spans = t.inner.AppendWritten(t.spans[:0], part)
	for _, span := range t.spans {
		start := t.reader.written(t.line, span.Start)
		dst = append(dst, cell.Span{Start: start, End: t.reader.written(t.line, span.End)})
	}
	return dst
}
