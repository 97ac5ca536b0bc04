package wrapped

import (
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/envelope"
)

// line is what an outer line holds.
type line struct {
	envelope.Content

	// raw is where in its block it lies.
	raw        record.Span
	isEnvelope bool
	// continues is set if an earlier line has the start of its text.
	continues bool
	// hasLineEnd is set if its text is not one line.
	hasLineEnd bool
}

// isWhole reports whether the inner format can read it.
func (l *line) isWhole() bool { return l.isEnvelope && !l.GoesOn && !l.continues && !l.hasLineEnd }

// unfinished says in which streams a line goes on.
type unfinished [envelope.NumStreams]bool

// follow takes the next line, and reports whether that continues one.
func (u *unfinished) follow(l line) (continues bool) {
	if !l.isEnvelope {
		return false
	}
	continues = u[l.Stream]
	u[l.Stream] = l.GoesOn
	return continues
}

// unwrap appends one line for the outer one that has just been read. That is a blank
// line if the outer one is known to hold no whole one.
func unwrap(dst []byte, outer *envelope.Reader) ([]byte, line) {
	l := line{Content: outer.Content, isEnvelope: outer.IsEnvelope}
	l.raw = record.Span{Start: int32(outer.LineStart), End: int32(outer.LineEnd)}
	start := len(dst)
	if l.isWhole() {
		dst = outer.AppendText(dst)
		l.hasLineEnd = notLineEnds.Skip(text.View(dst), start, search.Vector) < len(dst)
	}
	if l.hasLineEnd {
		dst = dst[:start]
	}
	return append(dst, '\n'), l
}

var notLineEnds = search.NewSet(func(b byte) bool { return b != '\n' && b != '\r' })

type reader struct {
	*source
	before, after chan unfinished
	envelopes     envelope.Reader

	// lines are the block's, of which next is the first that is no record yet.
	lines     []line
	next      int
	firstLine int
	unwrapped input.Block

	innerReader  format.Reader
	inner, outer *record.Batch
	// For each row of outer, these have its index in lines, and its row of inner.
	lineOf [record.Capacity]int32
	rowOf  [record.Capacity]record.Row

	decoder cell.Decoder
	tracer  tracer
	scratch []byte
}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	const roomForKept = 128 << 10
	data := slices.Grow(r.unwrapped.Data[:0], len(block.Data)+roomForKept)
	for r.envelopes.Reset(r.Envelope, text.View(block.Data), block.MayHaveLoneCR); r.envelopes.Next(); {
		var l line
		data, l = unwrap(data, &r.envelopes)
		r.lines = append(r.lines, l)
	}
	r.unwrapped.Data = data
	r.takeTurn()

	if r.inner == nil {
		r.inner = record.NewBatch(r.passOn)
	}
	r.outer = b
	r.next = 0
	r.firstLine = block.FirstLine
	r.inner.Begin(b.File, data, r.innerReader)
	r.innerReader.Split(&r.unwrapped, r.inner)
	r.inner.Flush()
}

// takeTurn does what must be done in the order of the blocks.
func (r *reader) takeTurn() {
	open := <-r.before
	for i := range r.lines {
		r.lines[i].continues = open.follow(r.lines[i])
	}
	r.innerReader = r.source.inner.Reader(&r.unwrapped, r.innerReader)
	r.after <- open
}

// passOn makes outer records of inner ones, and has them used up while those are still good.
func (r *reader) passOn(inner *record.Batch) (more bool) {
	b := r.outer
	for _, innerRow := range inner.Selected {
		l := &r.lines[r.next]
		row := b.Add(inner.Kinds[innerRow], int(l.raw.Start), int(l.raw.End), r.firstLine+r.next)
		r.lineOf[row] = int32(r.next)
		r.rowOf[row] = innerRow
		r.next++
		if l.isWhole() {
			r.copyRecord(row, innerRow, l)
		} else {
			r.setUnreadable(row, l)
		}
	}
	b.Flush()
	return !b.IsStopped()
}

func (r *reader) copyRecord(row, innerRow record.Row, l *line) {
	b, inner := r.outer, r.inner
	// A secret's clue may be escaped in the outer line, so the syntax must be asked.
	b.Flags[row] = inner.Flags[innerRow] | record.Irregular
	origin, url := inner.Origins[innerRow], inner.URL(innerRow)
	switch b.Kinds[row] {
	case record.URL:
		b.SetURL(row, text.View(url))
	case record.Broken:
		b.Verdicts[row] = inner.Verdicts[innerRow]
	default:
	}
	if r.Settings().Unnumbered {
		return
	}
	start, length := int(origin.Col-1), len(url)-int(origin.Added)
	r.follow(b, row, l)
	written := r.written(l, start)
	b.Origins[row].Col = int32(written + 1)
	b.Origins[row].Added = origin.Added
	if r.written(l, start+length) != written+length {
		b.Flags[row] |= record.Escaped
	}
}

// follow must come before the positions of a record's inner line are traced.
func (r *reader) follow(b *record.Batch, row record.Row, l *line) {
	r.decoder.Follow(text.View(b.Raw(row)[l.Start:l.End]), l.Start, cell.JSON)
}

// written returns where in the outer line a position of the inner one lies.
func (r *reader) written(l *line, pos int) int {
	if r.Envelope == envelope.CRI {
		return min(l.Start+pos, l.End)
	}
	return r.decoder.Trace(pos)
}

func (r *reader) setUnreadable(row record.Row, l *line) {
	b, settings := r.outer, r.Settings()
	switch {
	case lines.IsBlank(b.Raw(row)):
		b.Kinds[row] = record.Other
	case !l.isEnvelope:
		settings.BreakAsMisfit(b, row, "the line is no envelope of the kind that --envelope names")
	case l.GoesOn, l.continues:
		b.Break(row, record.BadRecord, "this is a piece of a line that the runtime has split")
	default:
		settings.BreakAsMisfit(b, row, "the envelope holds more than one line")
	}
}
