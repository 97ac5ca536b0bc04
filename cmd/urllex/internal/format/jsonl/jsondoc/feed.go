package jsondoc

// The tokenizer holds each token whole, and a HAR file may have a film in one
// string. So once a string is over the limit, the rest of its inside is checked
// here and kept from the tokenizer, which sees a shorter one.

import (
	"bytes"
	"fmt"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

const (
	// readAhead bounds what the tokenizer is handed in vain after a document's end.
	readAhead = 4 << 10
	// heldOffPath is how much of a token is held, unless it is a string at the path.
	heldOffPath = 64 << 10
	// separators is what may stand between two tokens.
	separators = " \t\r\n,:"
)

// feed is the tokenizer's [io.Reader].
type feed struct{ *walker }

func (f feed) Read(p []byte) (int, error) {
	f.passTo(f.index(f.tokens.InputOffset()))
	size := readAhead
	if unread := f.tokens.UnreadBuffer(); len(unread) > f.maxHeld {
		var err error
		size, err = f.shorten(unread)
		if err != nil {
			return 0, err
		}
	}
	end := settledLength(f.buf)
	for f.handed >= end && f.grow() {
		end = settledLength(f.buf)
	}
	if f.err != nil {
		end = len(f.buf)
	}
	if f.handed >= end {
		return 0, f.err
	}
	n := copy(p, f.masked[f.handed:min(f.handed+size, end)])
	f.handed += n
	return n, nil
}

const aString = "the string"

// limitError ends a walk at a token that cannot be shortened.
type limitError struct {
	what  string
	place Place
	limit int
}

func (e *limitError) Error() string {
	message := fmt.Sprintf("%s at %s is over the limit of %d bytes", e.what, e.place, e.limit)
	if e.what == aString {
		message += "; raise --max-line"
	}
	return message
}

// shorten is given the unfinished token with the separators before it. It returns
// how much the tokenizer may be handed next.
func (w *walker) shorten(unread []byte) (size int, err error) {
	token := bytes.TrimLeft(unread, separators)
	switch {
	case len(unread)-len(token) > w.maxHeld:
		return 0, &limitError{"the white space", w.place, w.maxHeld}
	case len(token) <= w.maxHeld:
		return readAhead, nil
	case token[0] != '"':
		return 0, &limitError{"the number", w.placeOf(w.handed - len(token)), w.maxHeld}
	case w.holdsStrings:
		return 0, &limitError{aString, w.placeOf(w.handed - len(token)), w.MaxString}
	case insideLength(token[1:]) < len(token[1:]):
		return 1, nil // up to the end of an escape
	}
	w.isShortened = true
	for {
		n := insideLength(w.buf[w.handed:])
		w.handed += n
		w.origin += int64(n)
		w.passTo(w.handed)
		rest := w.buf[w.handed:]
		mayGoOn := len(rest) == 0 || rest[0] == '\\' && len(rest) < len(`\u0000`)
		if !mayGoOn || !w.grow() {
			return readAhead, nil
		}
	}
}

var unescaped = search.NewSet(func(b byte) bool { return b >= ' ' && b != '"' && b != '\\' })

// insideLength returns how much of a text is valid inside a string, in whole escapes.
func insideLength(written []byte) int {
	src := text.View(written)
	for pos := 0; ; {
		pos = unescaped.Skip(src, pos, search.Vector)
		_, width := text.JSONEscape(src[pos:])
		if width == 0 {
			return pos
		}
		pos += width
	}
}
