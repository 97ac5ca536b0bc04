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

// wholeLine returns a record's line, or nil if the inner format has not read it.
func (r *reader) wholeLine(row record.Row) *innerLine {
	if len(r.lines) == 0 || !r.isWhole(&r.lines[r.lineOf[row]]) {
		return nil
	}
	return &r.lines[r.lineOf[row]]
}

func (r *reader) Cell(_ *record.Batch, row record.Row, index int) string {
	if r.wholeLine(row) == nil {
		return ""
	}
	return r.innerReader.Cell(r.innerBatch, r.rowOf[row], index)
}

func (r *reader) Slot(_ *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	if r.wholeLine(row) == nil {
		return record.Slot{}, false
	}
	return r.innerReader.Slot(r.innerBatch, r.rowOf[row])
}

func (r *reader) InnerLine(row record.Row) []byte {
	if r.wholeLine(row) == nil {
		return nil
	}
	return r.innerBatch.Raw(r.rowOf[row])
}

// AppendWrapped leaves what is the same at both ends as the runtime has written it, in its pieces.
func (r *reader) AppendWrapped(dst []byte, b *record.Batch, row record.Row, inner []byte) []byte {
	raw, old := b.Raw(row), r.textOf(r.wholeLine(row))
	now, spelling := inner[:lines.Length(inner)], r.spellingOf(r.wholeLine(row))
	changed, replacement := difference(old, now)
	if spelling == envelope.JSONBytes { // a part might need a comma more or less
		changed, replacement = cell.Span{End: len(old)}, now
	}
	var room [4]cell.Span
	from := 0
	for i, span := range r.follow(raw, r.wholeLine(row)).AppendWritten(room[:0], changed) {
		dst = append(dst, raw[from:span.Start]...)
		from = span.End
		switch quote := len(dst); {
		case i > 0:
		case spelling == envelope.JSONBytes:
			dst = envelope.AppendAsBytes(dst, text.View(replacement))
		case spelling == envelope.JSONString:
			dst = escape.AppendJSON(dst, text.View(replacement))
			dst = append(dst[:quote], dst[quote+1:len(dst)-1]...)
		default:
			dst = append(dst, replacement...)
		}
	}
	return append(dst, raw[from:]...)
}

// RespellMask implements [record.Wrapping].
func (r *reader) RespellMask(b *record.Batch, secret *record.Secret, start int) {
	if len(r.lines) == 0 {
		return
	}
	if l := &r.lines[r.lineOf[secret.Row]]; r.spellingOf(l) == envelope.JSONBytes {
		at, array := secret.Start-int(b.Raws[secret.Row].Start), r.outer[l.outer].Span
		if array.Start <= at && at < array.End {
			b.Text = envelope.AppendAsBytes(b.Text[:start], string(b.Text[start:]))
		}
	}
}

// IsPassword implements [record.Passwords].
func (r *reader) IsPassword(index int) bool {
	inner, ok := r.innerReader.(record.Passwords)
	return ok && inner.IsPassword(index)
}

// difference returns the stretch of an old text that a new one replaces, and by what. It cuts no character.
func difference(old, now []byte) (changed cell.Span, replacement []byte) {
	start, tail := 0, 0
	for start < min(len(old), len(now)) && old[start] == now[start] {
		start++
	}
	for start > 0 && start < len(old) && !utf8.RuneStart(old[start]) {
		start--
	}
	for tail < min(len(old), len(now))-start && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(old[len(old)-tail]) {
		tail--
	}
	return cell.Span{Start: start, End: len(old) - tail}, now[start : len(now)-tail]
}

func (r *reader) AppendRewritten(dst []byte, b *record.Batch, row record.Row) []byte {
	inner, innerRow := r.innerBatch, r.rowOf[row]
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

// Values gives those of the inner lines, and the rest of the envelopes as text.
func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	if len(r.lines) == 0 { // the line is too long to hold
		return !format.PlainSyntax{}.Values(b, row, visit)
	}
	raw, l := b.Raw(row), &r.lines[r.lineOf[row]]
	switch {
	case l.bundle != nil:
		visitAround(raw, l.bundle.written, visit)
	case r.outer[l.outer].isBare:
	case !r.outer[l.outer].isEnvelope:
		return format.PlainSyntax{}.Values(b, row, visit) && r.Mixed
	case r.Envelope.IsJSON():
		visitAround(raw, []cell.Span{r.outer[l.outer].Span}, visit)
	}
	if l.bundle == nil || !r.keepsOrder() {
		return r.visitLine(raw, l, r.rowOf[row], visit)
	}
	r.visit, r.areRead = visit, true
	r.readInner(len(l.bundle.lines))
	r.visit = nil
	return r.areRead
}

// visitAround gives all of a record but some stretches.
func visitAround(raw []byte, stretches []cell.Span, visit func(cell.Value)) {
	from := 0
	for _, s := range stretches {
		visit(cell.Value{Text: text.View(raw[from:s.Start]), Content: cell.FreeText, Offset: from})
		from = s.End
	}
	visit(cell.Value{Text: text.View(raw[from:]), Content: cell.FreeText, Offset: from})
}

func (r *reader) visitLine(raw []byte, l *innerLine, innerRow record.Row, visit func(cell.Value)) (isRead bool) {
	r.follow(raw, l)
	r.visitOuter = visit
	if r.visitInner == nil {
		r.visitInner = func(inner cell.Value) {
			inner.Envelope = &r.tracer
			r.visitOuter(inner)
		}
	}
	switch content := text.View(r.textOf(l)); {
	case r.isWhole(l):
		return r.innerReader.Values(r.innerBatch, innerRow, r.visitInner)
	case l.joined == nil || !l.joined.lacksStart && !l.joined.lacksEnd:
		r.visitInner(cell.Value{Text: content, Content: cell.FreeText})
	default:
		visitPart(content, l.joined, r.visitInner)
	}
	return r.Mixed
}

// visitPart is for a line that could not be joined. It gives up the word at each cut, as neither
// half need show that it is secret. At the file's end, only half a login could hide its secret.
func visitPart(part string, l *joined, visit func(cell.Value)) {
	visit(cell.Value{Text: part, Content: cell.Piece})
	if l.lacksStart {
		end := 0
		for end < len(part) && !endsWord(part, end) {
			end++
		}
		visit(cell.Value{Text: part[:end], Content: cell.Fragment})
	}
	start := len(part) - len(l.cutWord())
	if _, authority, isURL := strings.Cut(part[start:], "://"); !l.endsFile || isURL && !strings.Contains(authority, "/") && strings.Contains(authority, ":") {
		visit(cell.Value{Text: part[start:], Content: cell.Fragment, Offset: start})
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
