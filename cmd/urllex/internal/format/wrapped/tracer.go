package wrapped

import (
	"sort"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/envelope"
)

// tracer follows a stretch of an inner line into the envelopes of its record.
type tracer struct {
	raw      string
	pieces   []piece
	spelling envelope.Spelling
	// decoder is at the piece with the index decoded, or at none if that is negative.
	decoder cell.Decoder
	decoded int
	only    [1]piece
}

// follow returns the tracer of a line, whose record is written as raw.
func (r *reader) follow(raw []byte, l *innerLine) *tracer {
	t := &r.tracer
	t.raw = text.View(raw)
	t.spelling = r.spellingOf(l)
	t.decoded = -1
	if l.joined != nil {
		t.pieces = l.joined.pieces
	} else {
		t.only[0] = piece{written: r.outer[l.outer].Span, number: r.outer[l.outer].number}
		t.pieces = t.only[:]
	}
	return t
}

func (r *reader) spellingOf(l *innerLine) envelope.Spelling {
	switch {
	case l.joined == nil:
		return r.outer[l.outer].Spelling
	case r.Envelope.IsJSON():
		return envelope.JSONString
	}
	return envelope.AsItIs
}

// pieceAt returns the index of the last piece that starts at a position of the line, or before it.
func (t *tracer) pieceAt(pos int) int {
	if len(t.pieces) == 1 {
		return 0
	}
	return sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].textStart > pos }) - 1
}

// written returns where in the record a position of the line lies, or else the end of the piece.
func (t *tracer) written(index, pos int) int {
	p := &t.pieces[index]
	switch t.spelling {
	case envelope.AsItIs:
		return min(p.written.Start+pos-p.textStart, p.written.End)
	case envelope.JSONBytes:
		return t.inBytes(cell.Span{Start: pos, End: pos + 1}).Start
	case envelope.JSONString:
	}
	if t.decoded != index {
		t.decoded = index
		t.decoder.Follow(t.raw[p.written.Start:p.written.End], p.written.Start, cell.JSON)
	}
	return t.decoder.Trace(pos - p.textStart)
}

// inBytes traces a part of a line that is an array of bytes.
func (t *tracer) inBytes(part cell.Span) cell.Span {
	array := t.pieces[0].written
	inside := envelope.BytesSpan(t.raw[array.Start:array.End], part)
	return cell.Span{Start: array.Start + inside.Start, End: array.Start + inside.End}
}

// AppendWritten implements [cell.Tracer], with a stretch for each piece that has some of the part.
func (t *tracer) AppendWritten(dst []cell.Span, part cell.Span) []cell.Span {
	if t.spelling == envelope.JSONBytes {
		return append(dst, t.inBytes(part))
	}
	first := t.pieceAt(part.Start)
	for i := first; i == first || i < len(t.pieces) && t.pieces[i].textStart < part.End; i++ {
		start := t.written(i, max(part.Start, t.pieces[i].textStart))
		dst = append(dst, cell.Span{Start: start, End: t.written(i, part.End)})
	}
	return dst
}
