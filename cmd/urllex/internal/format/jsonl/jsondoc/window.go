package jsondoc

// The tokenizer knows offsets but no lines, and forgets what it has read. So it
// reads through a window, which keeps the text until the visitor has had it.
//
//	buf    ......|..........|.........|
//	             passed     handed    the end of the last piece

import (
	"errors"
	"io"
	"slices"

	"github.com/urllex/urllex/internal/bytes/lines"
)

type window struct {
	// more returns the next piece of the text, or an error such as io.EOF.
	more    func() ([]byte, error)
	err     error
	visitor Visitor

	// masked is buf as the tokenizer gets it; see python.go.
	buf, masked []byte
	// passed is how much of buf the visitor has had, and handed how much the tokenizer has.
	passed, handed int
	// origin turns an offset of the tokenizer's into an index of buf.
	origin int64
	// place is that of buf[passed].
	place Place
}

// grow adds a piece, and reports whether there was one. It moves the indexes.
func (w *window) grow() bool {
	if w.err != nil {
		return false
	}
	var piece []byte
	piece, w.err = w.more()
	if w.passed > 0 {
		w.buf = slices.Delete(w.buf, 0, w.passed)
		w.masked = slices.Delete(w.masked, 0, w.passed)
		w.handed -= w.passed
		w.origin -= int64(w.passed)
		w.passed = 0
	}
	w.buf = append(w.buf, piece...)
	w.masked = appendMasked(w.masked, w.buf)
	return len(piece) > 0
}

func (w *window) index(offset int64) int { return int(w.origin + offset) }

// placeOf is for an index that has not been passed.
func (w *window) placeOf(index int) Place {
	place := w.place
	// The end of a line may lie past the index, and so may what shows whether a CR is one.
	ahead := w.buf[:min(index+lines.MostCRs, len(w.buf))]
	for start := w.passed; ; {
		length, ended := lines.End(ahead[start:])
		if !ended || start+length > index {
			place.Col += index - start
			return place
		}
		place = Place{place.Line + 1, 1}
		start += length
	}
}

// passTo gives the visitor the text up to an index.
func (w *window) passTo(index int) {
	if index > w.passed {
		w.visitor.Text(w.buf[w.passed:index])
		w.skipTo(index)
	}
}

// skipTo is for text that the visitor has had in another way.
func (w *window) skipTo(index int) {
	w.place = w.placeOf(index)
	w.passed = index
}

// maxPeek is the length of the longest line that is judged before it is walked.
const maxPeek = 1 << 20

// peekLine returns the line that starts so far after what has been passed. It
// reports false if the line is too long, or an error cuts it short.
func (w *window) peekLine(distance int) (line []byte, ok bool) {
	for searched := 0; ; {
		rest := w.buf[w.passed+distance:]
		rest = rest[:min(len(rest), maxPeek)]
		if length, ended := lines.End(rest[searched:]); ended {
			return rest[:searched+length], true
		}
		if len(rest) == maxPeek {
			return nil, false
		}
		searched = len(rest)
		if !w.grow() {
			return w.buf[w.passed+distance:], w.atEOF()
		}
	}
}

func (w *window) atEOF() bool { return errors.Is(w.err, io.EOF) }
