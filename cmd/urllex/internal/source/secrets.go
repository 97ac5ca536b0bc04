package source

// The sources of redact make no records. Each passes on a block whole, with a
// list of the secrets in it, so that all else is copied without being touched.
// No rule reaches past a line feed, which is why blocks are independent.

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
)

// TextSecrets is any text, in all of which secrets are looked for.
type TextSecrets struct {
	Redactor *redact.Redactor
	// Unnumbered leaves out the lines' numbers.
	Unnumbered bool
}

// Lines implements [Format]. A line over the limit is redacted as a stream.
func (t *TextSecrets) Lines() input.Lines {
	return input.Lines{Max: 1 << 20, OnlyLF: true, Uncounted: t.Unnumbered, Verbatim: true}
}

// Open implements [Format].
func (t *TextSecrets) Open(f *input.File) (Source, Head, error) {
	skipped, err := f.TakeSkipped()
	return &textSecrets{secretSource: secretSource{file: f, redactor: t.Redactor, unnumbered: t.Unnumbered}}, Head{Text: skipped}, err
}

type textSecrets struct {
	byLine
	secretSource
}

func (s *textSecrets) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		s.stream(r, b)
		return
	}
	s.addText(r, b.Data, 0, len(b.Data))
	s.passOn(r, b)
}

func (s *textSecrets) Finish() (note string, err error) { return "", nil }

// secretSource is what the sources of redact share.
type secretSource struct {
	file       *input.File
	redactor   *redact.Redactor
	unnumbered bool
}

// addText adds the secrets of block[start:end], which is any text.
func (s *secretSource) addText(r *Reader, block []byte, start, end int) {
	src := text.View(block[start:end])
	r.found = s.redactor.AppendSecrets(r.found[:0], src)
	r.addFound(src, start)
}

// addFound adds the secrets that were found in src, which is at an offset in the block.
func (r *Reader) addFound(src string, offset int) {
	for _, found := range r.found {
		value := src[found.Start:found.End]
		found.Start += offset
		found.End += offset
		r.Secrets = append(r.Secrets, record.Secret{Secret: found, Value: value})
	}
}

// passOn puts a block in the batch, once all its secrets are there.
func (s *secretSource) passOn(r *Reader, b *input.Block) {
	if !s.unnumbered {
		line, counted := b.FirstLine, 0
		for i := range r.Secrets {
			secret := &r.Secrets[i]
			line += bytes.Count(b.Data[counted:secret.Start], []byte("\n"))
			counted = secret.Start
			secret.Line = line
		}
	}
	s.file.RestoreLineEnds(b.Data)
	r.Text = b.Data
}

// stream redacts a record that is too long to hold as text, piece by piece.
func (s *secretSource) stream(r *Reader, b *input.Block) {
	w := s.redactor.NewWriter(overflowWriter{r, s.file})
	w.OnSecret = func(line int, kind redact.Kind, key string) {
		found := redact.Secret{Kind: kind, Key: text.View(r.Keep(key))}
		r.Secrets = append(r.Secrets, record.Secret{Secret: found, Line: b.FirstLine + line - 1})
	}
	// The next block reports an error in reading. The word that it cut short is
	// not written, as that may be half a password.
	if _, err := io.Copy(w, b.Long); err == nil {
		_ = w.Close() // it fails only if the job has ended
	}
}

// overflowWriter passes on each write as a batch's Overflow.
type overflowWriter struct {
	reader *Reader
	file   *input.File
}

func (w overflowWriter) Write(p []byte) (int, error) {
	r := w.reader
	r.Overflow = r.Keep(text.View(p))
	w.file.RestoreLineEnds(r.Overflow)
	r.flush()
	if r.stopped {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

// unreadRows counts the rows whose cell could not be told, for a note.
type unreadRows struct {
	mu           sync.Mutex
	count, first int
}

func (u *unreadRows) add(line int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.count == 0 || line < u.first {
		u.first = line
	}
	u.count++
}

func (u *unreadRows) note(which string) string {
	if u.count == 0 {
		return ""
	}
	return fmt.Sprintf("%s: %d, the first on line %d; they are redacted as text", which, u.count, u.first)
}
