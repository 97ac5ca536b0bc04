package redact

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
)

const (
	// maxWord is how much of a word a Writer holds while it waits for the end.
	maxWord = 1 << 20
	// keptContext is enough of a word to know a key or "://" that was cut in two.
	keptContext = 1 << 10
)

// Writer copies text through byte for byte, but for its secrets. It holds back
// an unfinished word until white space or a quote ends it, so call Close. After
// a word that may lead to a secret, as `password="` does, it waits for the line's end. It is
// not safe for concurrent use. Make one with [Redactor.NewWriter]: the zero
// value has nowhere to write, and its methods return an error that says so.
//
// A Writer holds back at most 1 MiB. If a word is longer than that, and a secret may still
// be open at that point, the Writer hides the rest of the word.
type Writer struct {
	// OnSecret is called for each secret that is hidden. Set it before the first write, or
	// leave it nil. Lines count from 1. The key is set for a secret of the kind [Value], and
	// is valid only during the call.
	OnSecret func(line int, kind Kind, key string)

	r      *Redactor
	dst    io.Writer
	search secret.Search
	line   int // counted only for OnSecret

	word     []byte
	written  int  // the part of word that is only kept as context
	dropping bool // hiding the rest of the word
	inPhrase bool // word has more words, which wait for the end of their line
	out      []byte
	err      error
}

var errNoDestination = errors.New("redact: the Writer has no destination; call Redactor.NewWriter with an io.Writer")

// NewWriter returns a Writer that writes to dst.
func (r *Redactor) NewWriter(dst io.Writer) *Writer {
	w := &Writer{r: r, dst: dst, line: 1}
	w.search.Reset(r.rules())
	return w
}

// Write redacts p, and passes on all but what it must hold back.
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
	if first := secret.WordEnd(text.View(p)); first < len(p) && (w.dropping || w.written > 0) {
		w.extendWord(p[:first])
		if w.dropping && p[first] != '"' {
			w.word = w.word[:0]
		}
		w.word = append(w.word, p[first])
		w.endWord()
		p = p[first+1:]
	}
	if first := bytes.IndexByte(p, '\n') + 1; first > 0 {
		w.word = append(w.word, p[:first]...)
		w.endWord()
		last := bytes.LastIndexByte(p, '\n') + 1
		w.redact(text.View(p[first:last]), 0, last-first)
		p = p[last:]
	}
	w.extendWord(p)
	if !w.inPhrase && secret.WordEnd(text.View(p)) < len(p) {
		w.passWords(false)
	}
	if w.inPhrase && len(w.word) >= maxWord {
		w.passWords(false)
		if len(w.word) > maxWord/2 {
			w.passWords(true)
		}
	}
	if len(w.word) >= maxWord {
		w.spill()
	}
}

// passWords writes the whole words that are held. Unless it must write all, it keeps
// those of an unfinished phrase, such as `password="a `, for the end of the line.
func (w *Writer) passWords(all bool) {
	end := len(w.word)
	for end > 0 && !secret.IsBreak(w.word[end-1]) {
		end--
	}
	s, settled, copied := text.View(w.word[:end]), end, 0
	if all {
		w.redact(s, 0, end)
	} else {
		settled = w.search.EachSettled(s, func(found secret.Secret) {
			w.copy(s[copied:found.Start])
			w.mask(s, found)
			copied = found.End
		})
		w.copy(s[copied:settled])
		w.search.Continue(s[:settled])
	}
	w.word, w.inPhrase = append(w.word[:0], w.word[settled:]...), settled < end
}

// extendWord adds to the unfinished word. Of one that is dropped it keeps only
// the last backslashes, which may escape a quote.
func (w *Writer) extendWord(p []byte) {
	w.word = append(w.word, p...)
	if w.dropping {
		start := len(strings.TrimRight(text.View(w.word), `\`))
		start = max(start, len(w.word)-keptContext)
		w.word = append(w.word[:0], w.word[start:]...)
	}
}

func (w *Writer) endWord() {
	w.redact(text.View(w.word), w.written, len(w.word))
	w.word, w.written, w.dropping, w.inPhrase = w.word[:0], 0, false, false
}

// redact searches all of s, and writes s[from:to]. It reports whether a secret goes on past to.
func (w *Writer) redact(s string, from, to int) (isOpen bool) {
	w.search.Each(s, func(found secret.Secret) {
		if found.End <= from || isOpen {
			return
		}
		w.copy(s[from:min(max(found.Start, from), to)])
		w.mask(s, found)
		from, isOpen = min(found.End, to), found.End > to
	})
	w.copy(s[from:to])
	w.search.Continue(s)
	return isOpen
}

func (w *Writer) mask(s string, found secret.Secret) {
	w.out = w.r.AppendMask(w.out, s[found.Start:found.End])
	if w.OnSecret != nil {
		hidden := publicSecret(s, found)
		w.OnSecret(w.line, hidden.Kind, hidden.Key)
	}
}

func (w *Writer) copy(s string) {
	w.out = append(w.out, s...)
	if w.OnSecret != nil {
		w.line += strings.Count(s, "\n")
	}
}

// spill writes out a word that is too long to hold. The worst that could follow
// is a password's end, so it tries that to learn whether a secret is open.
func (w *Writer) spill() {
	end := len(w.word)
	w.word = append(w.word, ":x@"...)
	w.dropping = w.redact(text.View(w.word), w.written, end)
	w.word = append(w.word[:0], w.word[end-keptContext:end]...)
	w.written = keptContext
	if w.dropping {
		w.written = 0
		w.extendWord(nil)
	}
}

func (w *Writer) flush() {
	if len(w.out) > 0 && w.err == nil {
		_, w.err = w.dst.Write(w.out)
	}
	w.out = w.out[:0]
}
