package wrapped

// A runtime may split a line anywhere, and the other stream may write between the pieces:
//
//	stdout P GET /a?tok
//	stderr F warning
//	stdout F en=abc
//
// The pieces are held until their line ends, even across blocks, and then make one record.
// Where every byte must keep its place, that record takes in the lines between them too.

import (
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/envelope"
)

// mostOverhead is how much a bundle may hold beyond the limit on a line.
const mostOverhead = 16 << 20

// piece is a stretch of an inner line that one envelope holds.
type piece struct {
	// written is where in the record it lies, and lineStart where its envelope starts.
	written   cell.Span
	lineStart int
	// textStart is where in the inner line it starts, and number that of its envelope's line.
	textStart, number int
}

// joined is an inner line, as far as it has come.
type joined struct {
	text   []byte
	pieces []piece
	// lacksStart and lacksEnd are set if it was too long to hold, or if the file has ended.
	lacksStart, lacksEnd bool
	isTooLong, endsFile  bool
	// mayBeLast is that of its last piece.
	mayBeLast bool
}

// isWhole reports whether the inner format can read the line.
func (l *joined) isWhole() bool {
	return !l.lacksStart && !l.lacksEnd && !l.isTooLong && !hasLineEnd(l.text)
}

// cutWord returns the word in which a line that lacks its end breaks off.
func (l *joined) cutWord() string {
	part, start := text.View(l.text), len(l.text)
	for l.lacksEnd && start > 0 && !endsWord(part, start-1) {
		start--
	}
	return part[start:]
}

// bundle is some outer lines that make one record.
type bundle struct {
	raw    []byte
	number int
	// lines are in the order in which they have ended, and written has all their pieces in the order of raw.
	lines   []*joined
	written []cell.Span
}

// joiner holds what is unfinished in each stream.
type joiner struct {
	maxLine int
	// keepsOrder makes both streams share one bundle.
	keepsOrder bool

	open    [envelope.NumStreams]*joined
	bundles [envelope.NumStreams]*bundle
}

func (j *joiner) bundleOf(stream envelope.Stream) **bundle {
	if j.keepsOrder {
		return &j.bundles[0]
	}
	return &j.bundles[stream]
}

// takes reports whether an outer line must be added, as it is no record by itself. It finds the line's stream if that matters.
func (j *joiner) takes(l *outerLine, raw []byte) bool {
	switch {
	case !l.GoesOn && j.isIdle():
		return false
	case l.Spelling == envelope.JSONString:
		l.Stream = envelope.StreamOf(text.View(raw), l.Content)
	}
	return l.isPiece() && (l.GoesOn || j.open[l.Stream] != nil) || j.keepsOrder && j.bundles[0] != nil
}

// isIdle reports whether no line is unfinished.
func (j *joiner) isIdle() bool {
	return j.open[envelope.Stdout] == nil && j.open[envelope.Stderr] == nil
}

// add takes an outer line, and the text in it. It returns a bundle if that is now complete.
func (j *joiner) add(l *outerLine, raw, content []byte, number int) *bundle {
	held := j.bundleOf(l.Stream)
	if *held == nil {
		*held = &bundle{number: number}
	}
	b := *held
	start := len(b.raw)
	b.raw = append(b.raw, raw...)
	if l.isPiece() {
		if j.open[l.Stream] == nil {
			j.open[l.Stream] = new(joined)
		}
		line, written := j.open[l.Stream], cell.Span{Start: start + l.Start, End: start + l.End}
		line.pieces = append(line.pieces, piece{written, start, len(line.text), number})
		line.text = append(line.text, content...)
		line.mayBeLast = l.MayBeLast
		line.isTooLong = line.isTooLong || len(line.text) > j.maxLine
		b.written = append(b.written, written)
		if !l.GoesOn {
			b.lines = append(b.lines, line)
			j.open[l.Stream] = nil
		}
	}
	isFull := len(b.raw) > j.maxLine+mostOverhead
	for stream, line := range j.open {
		isFull = isFull || j.bundleOf(envelope.Stream(stream)) == held && line != nil && len(line.text) > j.maxLine
	}
	if isFull || !j.waits(held) {
		return j.release(held, false)
	}
	return nil
}

// waits reports whether a bundle has a piece of a line that goes on.
func (j *joiner) waits(held **bundle) bool {
	for stream, line := range j.open {
		if line != nil && len(line.pieces) > 0 && j.bundleOf(envelope.Stream(stream)) == held {
			return true
		}
	}
	return false
}

// release returns a bundle as it is, or nil. Unless the file has ended, the rest of an open line is still to come.
func (j *joiner) release(held **bundle, atEnd bool) *bundle {
	b := *held
	*held = nil
	for stream, line := range j.open {
		if line == nil || len(line.pieces) == 0 || j.bundleOf(envelope.Stream(stream)) != held {
			continue
		}
		line.lacksEnd = true
		line.isTooLong = line.isTooLong || !atEnd
		b.lines = append(b.lines, line)
		j.open[stream] = &joined{lacksStart: true, isTooLong: true}
	}
	return b
}

// releaseAll is for the file's end. Unless an error has brought that, it may end a line, as it does in Docker's files.
func (j *joiner) releaseAll(isTrueEnd bool) (released []*bundle) {
	for i := range j.bundles {
		open := j.open
		b := j.release(&j.bundles[i], true)
		if b == nil {
			continue
		}
		released = append(released, b)
		for stream, line := range open {
			if line != nil && line != j.open[stream] {
				line.lacksEnd = !isTrueEnd || !line.mayBeLast
				line.endsFile = true
			}
		}
	}
	if len(released) == 2 && released[1].number < released[0].number {
		released[0], released[1] = released[1], released[0]
	}
	return released
}
