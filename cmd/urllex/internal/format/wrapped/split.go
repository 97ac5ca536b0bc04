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

// outerLine is a line of the file.
type outerLine struct {
	envelope.Content

	// raw is where in its block it lies, and text where its content lies once that is unwrapped.
	raw, text  record.Span
	number     int
	isEnvelope bool
	// isUnread is set if it stands for any number of lines that need no reading.
	isUnread bool
	// isBare is set if it is no envelope, and is read as an inner line all the same.
	isBare bool
	// hasLineEnd is set if its content is not one line.
	hasLineEnd bool
}

// isPiece reports whether it could be joined with others.
func (l *outerLine) isPiece() bool { return l.isEnvelope && l.Spelling != envelope.JSONBytes }

// unwrap appends the content of the outer line that has just been read, and a line feed.
func (w *Format) unwrap(dst, block []byte, outer *envelope.Reader) ([]byte, outerLine) {
	l := outerLine{Content: outer.Content, isEnvelope: outer.IsEnvelope}
	l.raw = record.Span{Start: int32(outer.LineStart), End: int32(outer.LineEnd)}
	start := len(dst)
	if l.isEnvelope {
		dst = outer.AppendText(dst)
	} else if raw := block[outer.LineStart:outer.LineEnd]; w.takesBareLines {
		l.isBare = true
		l.Content = envelope.Content{Span: cell.Span{End: lines.Length(raw)}}
		dst = append(dst, raw[:l.End]...)
	}
	l.text = record.Span{Start: int32(start), End: int32(len(dst))}
	l.hasLineEnd = hasLineEnd(dst[start:])
	if l.hasLineEnd && w.ReadsMessages {
		l.hasLineEnd = false
		for i := start; i < len(dst); i++ {
			if !notLineEnds.Has(dst[i]) {
				dst[i] = ' '
			}
		}
	}
	return append(dst, '\n'), l
}

var notLineEnds = search.NewSet(func(b byte) bool { return b != '\n' && b != '\r' })

func hasLineEnd(content []byte) bool {
	return notLineEnds.Skip(text.View(content), 0, search.Vector) < len(content)
}

// innerLine is a line that the inner format reads. It is blank there unless it is whole.
type innerLine struct {
	// outer is its index among the block's outer lines, unless it is of a bundle.
	outer  int
	bundle *bundle
	joined *joined
	// end is where it ends in the inner format's text.
	end int
}

type reader struct {
	*source
	// before brings the joiner from the block before, and after passes it on.
	before, after chan *joiner
	isTrueEnd     bool
	envelopes     envelope.Reader

	outer     []outerLine
	unwrapped []byte
	// lines are those of innerText, of which next is the first that is no record yet.
	lines               []innerLine
	next                int
	innerText, rejoined []byte

	innerReader       format.Reader
	innerBatch, batch *record.Batch
	// For each row of batch, these have its index in lines, and its row of innerBatch.
	lineOf [record.Capacity]int32
	rowOf  [record.Capacity]record.Row
	// visit is set while the inner format reads the lines of a bundle for their values alone.
	visit   func(cell.Value)
	areRead bool

	// visitInner gives a value of the inner format its envelope, and passes it to visitOuter.
	visitInner, visitOuter func(cell.Value)
	tracer                 tracer
	scratch                []byte
}

// spareRoom follows the inner format's text, for what its batch keeps.
const spareRoom = 128 << 10

// HoldsBack implements [format.HoldingReader].
func (r *reader) HoldsBack() {}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	// So that no core waits, this guesses that the block before leaves no line unfinished.
	r.unwrapBlock(block, r.goesByClues)
	j := <-r.before
	if r.goesByClues && !j.isIdle() { // any line may be the last piece of one from the block before
		r.unwrapBlock(block, false)
	}
	r.takeTurn(j, block)

	if r.innerBatch == nil {
		r.innerBatch = record.NewBatch(r.passOn)
	}
	r.batch = b
	for r.next = 0; r.next < len(r.lines) && !b.IsStopped(); {
		isShared := func(l innerLine) bool { return l.bundle != nil && r.keepsOrder() }
		if count := slices.IndexFunc(r.lines[r.next:], isShared); count != 0 {
			r.readInner(count)
		} else {
			r.addShared()
		}
	}
}

func (r *reader) unwrapBlock(block *input.Block, goesByClues bool) {
	r.outer = r.outer[:0]
	r.unwrapped = slices.Grow(r.unwrapped[:0], len(block.Data)+spareRoom)
	start, number := 0, block.FirstLine
	if goesByClues {
		start, number = r.unwrapAtClues(block)
	}
	r.unwrapLines(block.Data[start:], start, number)
}

// unwrapLines takes some lines, where in their block they start, and the first one's number.
func (r *reader) unwrapLines(data []byte, start, number int) {
	for r.envelopes.Reset(r.Envelope, text.View(data)); r.envelopes.Next(); number++ {
		var l outerLine
		r.unwrapped, l = r.unwrap(r.unwrapped, data, &r.envelopes)
		l.raw.Start += int32(start)
		l.raw.End += int32(start)
		l.number = number
		r.outer = append(r.outer, l)
	}
}

// SplitLong implements [format.LongSplitter]. No runtime writes such a line, so it is no piece.
func (r *reader) SplitLong(block *input.Block, b *record.Batch) {
	r.Split(block, b)
	r.lines = r.lines[:0]
	format.SplitLong(&r.Options, block, b)
}

// takeTurn does what must be done in the order of the blocks: it joins the pieces, and gives the inner format its text.
func (r *reader) takeTurn(j *joiner, block *input.Block) {
	r.lines = r.lines[:0]
	isAsUnwrapped := true
	for i := range r.outer {
		l := &r.outer[i]
		raw := block.Data[l.raw.Start:l.raw.End]
		if !j.takes(l, raw) {
			r.lines = append(r.lines, innerLine{outer: i, end: int(l.text.End) + 1})
			isAsUnwrapped = isAsUnwrapped && !l.hasLineEnd
			continue
		}
		isAsUnwrapped = false
		r.addBundle(j.add(l, raw, r.unwrapped[l.text.Start:l.text.End], l.number))
	}
	count := len(r.lines)
	switch {
	case block.Last:
		for _, b := range j.releaseAll(r.isTrueEnd) {
			r.noteCuts(b)
			r.addBundle(b)
		}
	case block.Long != nil && j.keepsOrder:
		r.addBundle(j.release(&j.bundles[0], false))
	}
	r.innerText = r.unwrapped
	if !isAsUnwrapped || len(r.lines) > count {
		r.rejoin()
	}
	r.innerReader = r.inner.Reader(&input.Block{Data: r.innerText}, r.innerReader)
	r.after <- j
}

func (r *reader) addBundle(b *bundle) {
	if b == nil {
		return
	}
	for _, line := range b.lines {
		r.lines = append(r.lines, innerLine{bundle: b, joined: line})
	}
}

// rejoin makes the inner format's text anew, with the joined lines in it.
func (r *reader) rejoin() {
	joined := r.rejoined[:0]
	for i := range r.lines {
		l := &r.lines[i]
		if r.isWhole(l) {
			joined = append(joined, r.textOf(l)...)
		}
		joined = append(joined, '\n')
		l.end = len(joined)
	}
	r.rejoined = slices.Grow(joined, spareRoom)
	r.innerText = r.rejoined
}

func (r *reader) isWhole(l *innerLine) bool {
	if l.joined != nil {
		return l.joined.isWhole()
	}
	outer := &r.outer[l.outer]
	return (outer.isEnvelope || outer.isBare) && !outer.hasLineEnd
}

func (r *reader) textOf(l *innerLine) []byte {
	if l.joined != nil {
		return l.joined.text
	}
	return r.unwrapped[r.outer[l.outer].text.Start:r.outer[l.outer].text.End]
}

// readInner has the inner format read the next lines, or all that are left if their count is negative.
func (r *reader) readInner(count int) {
	start, data := 0, r.innerText
	if r.next > 0 {
		start = r.lines[r.next-1].end
	}
	if count >= 0 && r.next+count < len(r.lines) {
		data = slices.Clip(data[:r.lines[r.next+count-1].end]) // or kept text would overwrite the later lines
	}
	r.innerBatch.Begin(r.batch.File, data[start:], r.innerReader)
	r.innerReader.Split(&input.Block{Data: data[start:]}, r.innerBatch)
	r.innerBatch.Flush()
}

// addShared makes one record of a bundle whose lines may be many. They are read when its values are asked for.
func (r *reader) addShared() {
	b, first := r.batch, r.next
	held := r.lines[first].bundle
	row := b.AddCopy(record.Other, held.raw, held.number)
	b.Flags[row] = record.Irregular
	r.lineOf[row] = int32(first)
	b.Flush()
	r.next = first + len(held.lines)
}

// passOn makes outer records of inner ones, and has them used up while those are still good.
func (r *reader) passOn(inner *record.Batch) (more bool) {
	b := r.batch
	for _, innerRow := range inner.Selected {
		l := &r.lines[r.next]
		r.next++
		if r.visit != nil {
			r.areRead = r.visitLine(b.Raw(0), l, innerRow, r.visit) && r.areRead
			continue
		}
		var row record.Row
		if l.bundle != nil {
			row = b.AddCopy(inner.Kinds[innerRow], l.bundle.raw, l.bundle.number)
		} else {
			outer := &r.outer[l.outer]
			row = b.Add(inner.Kinds[innerRow], int(outer.raw.Start), int(outer.raw.End), outer.number)
		}
		r.lineOf[row] = int32(r.next - 1)
		r.rowOf[row] = innerRow
		if r.isWhole(l) {
			r.copyRecord(row, innerRow, l)
		} else {
			r.setUnreadable(row, l)
		}
	}
	if r.visit == nil {
		b.Flush()
	}
	return !b.IsStopped()
}

func (r *reader) copyRecord(row, innerRow record.Row, l *innerLine) {
	b, inner := r.batch, r.innerBatch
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
	if r.Unnumbered || r.keepsOrder() {
		return
	}
	start, length := int(origin.Col-1), len(url)-int(origin.Added)
	t := r.follow(b.Raw(row), l)
	first := t.pieceAt(start)
	written := t.written(first, start)
	b.Origins[row] = record.Origin{Line: t.pieces[first].number, Col: int32(written - t.pieces[first].lineStart + 1), Added: origin.Added}
	if t.written(first, start+length) != written+length {
		b.Flags[row] |= record.Escaped
	}
}

func (r *reader) setUnreadable(row record.Row, l *innerLine) {
	b := r.batch
	switch joined := l.joined; {
	case joined == nil && (r.outer[l.outer].isUnread || lines.IsBlank(b.Raw(row))):
		b.Kinds[row] = record.Other
	case joined == nil && !r.outer[l.outer].isEnvelope && !r.outer[l.outer].isBare:
		r.BreakAsMisfit(b, row, "the line is no envelope of the kind that --envelope names")
	case joined != nil && joined.isTooLong && joined.lacksEnd && !joined.endsFile:
		b.Kinds[row] = record.Piece // its last part is counted
	case joined != nil && joined.isTooLong:
		r.Inner.Settings().BreakAsTooLong(b, row, 0)
	case joined != nil && joined.lacksEnd:
		b.Break(row, record.BadRecord, "the runtime has split this line, and the file ends before its last piece")
	default:
		r.BreakAsMisfit(b, row, "the envelope holds more than one line")
	}
}
