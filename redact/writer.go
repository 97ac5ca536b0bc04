package redact

import (
	"errors"
	"io"

	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/internal/text"
)

const (
	// maxWord is how much of a word a Writer holds while it waits for the end.
	maxWord = 1 << 20
	// keptContext is enough of a word to know a key or "://" that was cut in two.
	keptContext = 1 << 10
)

// Writer copies text through byte for byte, but for its secrets. It holds back
// an unfinished word until white space or a quote ends it, so call Close. It is
// not safe for concurrent use. Make one with [Redactor.NewWriter]: the zero
// value has nowhere to write, and its methods return an error that says so.
//
// It holds at most 1 MiB. If a secret may still be open at that point of a word,
// the rest of the word is hidden.
type Writer struct {
	r        *Redactor
	dst      io.Writer
	word     []byte
	written  int  // the part of word that is only kept as context
	dropping bool // hiding the rest of the word
	out      []byte
	secrets  []Range
	err      error
}

var errNoDestination = errors.New("redact: the Writer has no destination; call Redactor.NewWriter with an io.Writer")

// NewWriter returns a Writer that writes to dst.
func (r *Redactor) NewWriter(dst io.Writer) *Writer { return &Writer{r: r, dst: dst} }

// Write redacts p, and passes on all but its unfinished last word.
func (w *Writer) Write(p []byte) (n int, err error) {
	if w.dst == nil {
		return 0, errNoDestination
	}
	for n < len(p) && w.err == nil {
		piece := p[n : n+min(len(p)-n, maxWord-len(w.word))]
		w.take(piece)
		w.flush()
		if w.err == nil {
			n += len(piece)
		}
	}
	return n, w.err
}

// Close writes the last word. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.dst == nil {
		return errNoDestination
	}
	w.endWord()
	w.flush()
	return w.err
}

func (w *Writer) take(p []byte) {
	if first := secret.WordEnd(text.View(p)); first < len(p) {
		if !w.dropping {
			w.word = append(w.word, p[:first]...)
		}
		w.word = append(w.word, p[first])
		w.endWord()
		last := len(p)
		for !secret.IsBreak(p[last-1]) {
			last--
		}
		w.out = w.r.Append(w.out, p[first+1:last])
		p = p[last:]
	}
	if !w.dropping {
		w.word = append(w.word, p...)
	}
	if len(w.word) >= maxWord {
		w.spill()
	}
}

func (w *Writer) endWord() {
	w.secrets = w.r.AppendRanges(w.secrets[:0], text.View(w.word))
	w.out = AppendMasked(w.out, text.View(w.word), Range{w.written, len(w.word)}, w.secrets)
	w.word, w.written, w.dropping = w.word[:0], 0, false
}

// spill writes out a word that is too long to hold. The worst that could follow
// is a password's end, so it tries that to learn whether a secret is open.
func (w *Writer) spill() {
	end := len(w.word)
	w.word = append(w.word, ":x@"...)
	w.secrets = w.r.AppendRanges(w.secrets[:0], text.View(w.word))
	w.out = AppendMasked(w.out, text.View(w.word), Range{w.written, end}, w.secrets)
	if n := len(w.secrets); n > 0 && w.secrets[n-1].End > end {
		if w.secrets[n-1].Start >= end {
			w.out = append(w.out, Mask...)
		}
		w.word, w.written, w.dropping = w.word[:0], 0, true
		return
	}
	w.word = append(w.word[:0], w.word[end-keptContext:end]...)
	w.written = keptContext
}

func (w *Writer) flush() {
	if len(w.out) > 0 && w.err == nil {
		_, w.err = w.dst.Write(w.out)
	}
	w.out = w.out[:0]
}
