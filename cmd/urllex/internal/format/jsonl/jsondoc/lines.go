package jsondoc

// What lies between two documents: white space, comments, and in JSON Lines a line
// that is not valid. That must be told from the first line of a longer document.

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
)

// findDocument passes on all up to the next document, and reports whether there is one.
func (w *walker) findDocument() bool {
	for w.passed < len(w.buf) || w.grow() {
		if w.place.Col == 1 && w.offerLine() {
			continue
		}
		rest := w.buf[w.passed:]
		blanks := len(rest) - len(bytes.TrimLeft(rest, " \t"))
		switch {
		case blanks == len(rest):
			w.passTo(len(w.buf))
		case rest[blanks] == '\n', rest[blanks] == '\r':
			length, _ := lines.End(rest)
			w.passTo(w.passed + length)
		default:
			w.passTo(w.passed + blanks)
			return true
		}
	}
	return false
}

// offerLine reports whether the visitor took the line.
func (w *walker) offerLine() bool {
	line, ok := w.peekLine(0)
	if !ok || len(bytes.TrimSpace(line)) == 0 {
		return false
	}
	length := len(line)
	w.replaced = w.replaced[:0]
	isBroken := !w.IsComment(line) && !w.isWhole(line) && w.endsItsDocument(line)
	end := w.passed + length // the window may have moved
	if !w.visitor.Line(w.buf[w.passed:end], w.place.Line, isBroken) {
		return false
	}
	w.skipTo(end)
	return true
}

// isWhole reports whether a line holds whole documents. It notes the arrays that a later key replaces.
func (w *walker) isWhole(line []byte) bool {
	if w.line.Read(text.View(line), w.firstArray) {
		for value, isReplaced := range w.line.All(0) {
			if isReplaced && !w.AllStrings {
				w.replaced = append(w.replaced, Place{w.place.Line, value.Start + 1})
			}
		}
		return true
	}
	w.tokens.Reset(bytes.NewReader(appendMasked(nil, line)), tolerant...)
	for {
		if err := w.tokens.SkipValue(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

// endsItsDocument judges a line that is not whole by its last byte, and by the lines around it.
func (w *walker) endsItsDocument(line []byte) bool {
	trimmed := bytes.TrimSpace(line)
	last := trimmed[len(trimmed)-1]
	opens := last == '{' || last == '['
	if len(trimmed) == 1 && opens || !w.afterLine && (opens || last == ',' || last == ':') {
		return false
	}
	next, ok := w.peekLine(len(line))
	switch {
	case !ok, len(next) == 0:
		return w.afterLine
	case (next[0] == '{' || next[0] == '[') && w.line.Read(text.View(next), w.firstArray):
		return true
	}
	isIndented := next[0] == ' ' || next[0] == '\t' || next[0] == '"'
	return w.afterLine && !opens && !isIndented
}
