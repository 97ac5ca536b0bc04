package source

import (
	"bytes"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/redact"
)

// Text is any text with URLs in it. None spans two lines.
type Text struct {
	byLine
	Grammar *urllex.Grammar
	// Invalid lists the candidates that the grammar rejects, instead of the others.
	Invalid bool
	// Redactor finds the secrets that the text around a URL reveals. It may be nil.
	Redactor *redact.Redactor
	// Unnumbered leaves out the lines' numbers and the columns.
	Unnumbered bool
}

// Lines implements [Format]. A line over the limit is searched as a stream.
func (t *Text) Lines() input.Lines {
	return input.Lines{Max: 1 << 20, OnlyLF: true, Uncounted: t.Unnumbered}
}

// Open implements [Format].
func (t *Text) Open(*input.File) (Source, Head, error) { return t, Head{}, nil }

// Finish implements [Source].
func (t *Text) Finish() (note string, err error) { return "", nil }

// Read implements [Source].
func (t *Text) Read(r *Reader, b *input.Block) {
	r.finder.Grammar = t.Grammar
	if b.Long != nil {
		t.readLong(r, b)
		return
	}
	line, lineStart, counted := b.FirstLine, 0, 0
	for m := range r.finder.All(b.Data) {
		if m.Tokens.Valid() == t.Invalid {
			continue
		}
		start := int(m.Start)
		if !t.Unnumbered {
			between := b.Data[counted:start]
			lineFeeds := bytes.Count(between, []byte("\n"))
			line += lineFeeds
			if lineFeeds > 0 && t.Invalid { // only a fault has a column
				lineStart = counted + bytes.LastIndexByte(between, '\n') + 1
			}
			counted = start
		}
		r.makeRoom()
		url := b.Data[start:m.End]
		if len(url) != len(m.Value) { // it had escapes, and the next match overwrites its value
			url = r.Keep(text.View(m.Value))
		}
		added := t.add(r, m, url, line, start-lineStart+1)
		added.IsDull = !added.Escaped && t.isDull(text.View(b.Data), start, int(m.End))
		if !added.IsDull {
			t.addSecrets(added, m)
		}
	}
}

func (t *Text) readLong(r *Reader, b *input.Block) {
	s := r.finder.NewScanner(b.Long)
	for kept := 0; !r.stopped && s.Scan(); { // the next block reports an error in reading
		m := s.Match()
		if m.Tokens.Valid() == t.Invalid {
			continue
		}
		kept += len(m.Value)
		if r.Full() || kept > find.DefaultMaxLength {
			r.flush()
			kept = 0
		}
		added := t.add(r, m, r.Keep(text.View(m.Value)), b.FirstLine, int(m.Start)+1)
		t.addSecrets(added, m)
	}
}

func (t *Text) add(r *Reader, m *find.Match, url []byte, line, col int) *record.Record {
	added := r.Add(url, nil, line, col)
	added.Tokens = m.Tokens
	added.Escaped = int64(len(m.Value)) != m.End-m.Start
	if m.TooLong {
		added.Reject(urllex.TooLong, 0, "the URL is longer than 1 MiB")
	}
	return added
}

func (t *Text) addSecrets(added *record.Record, m *find.Match) {
	if m.Embedded && t.Redactor != nil {
		added.Secrets = m.AppendSecrets(added.Secrets, t.Redactor)
	}
}

// isDull reports whether the URL at src[start:end] can be printed as it is: no
// format escapes any of it, and the word that holds it has no sign of a secret.
// Searching it in place is faster than alone, where it may not fill a vector.
func (t *Text) isDull(src string, start, end int) bool {
	if t.Redactor != nil && *t.Redactor != (redact.Redactor{}) || escape.PlainEnd(src[:end], start) < end {
		return false
	}
	// The word is followed only a short way, as it may hold many URLs.
	const margin = 16
	for floor := start - margin; start > 0 && !secret.IsBreak(src[start-1]); start-- {
		if start == floor {
			return false
		}
	}
	for ceiling := end + margin; end < len(src) && !secret.IsBreak(src[end]); end++ {
		if end == ceiling {
			return false
		}
	}
	return t.Redactor == nil || secret.Default.NextClue(src[:end], start) == end
}
