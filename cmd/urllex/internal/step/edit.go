package step

import (
	"bytes"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// Editor edits the queries and fragments of URLs that a browser has written.
type Editor urlutil.Edits

// Step is the [Step].
func (e *Editor) Step() func(*record.Batch) {
	var edited []byte
	return func(b *record.Batch) {
		for _, row := range b.Selected {
			tokens := &b.Tokens[row]
			if b.Kinds[row] != record.URL || !e.mayChange(tokens) {
				continue
			}
			u := urllex.NewURL(b.URL(row), tokens)
			edited = urlutil.AppendEdited(edited[:0], u, e.editsFor(text.View(u.Scheme())))
			if !bytes.Equal(edited, b.URL(row)) {
				setEdited(b, row, edited)
			}
		}
	}
}

func setEdited(b *record.Batch, row record.Row, edited []byte) {
	b.SetURL(row, text.View(edited))
	b.Flags[row] |= record.Escaped
	browser.Href.Scan(&b.Tokens[row], edited)
}

// Normalize is the [Step] that gives the escapes of a browser's URLs the normal form of RFC 3986.
func Normalize() func(*record.Batch) {
	var normal []byte
	return func(b *record.Batch) {
		for _, row := range b.Selected {
			if b.Kinds[row] != record.URL {
				continue
			}
			normal = urlutil.AppendNormalized(normal[:0], urllex.NewURL(b.URL(row), &b.Tokens[row]))
			if !bytes.Equal(normal, b.URL(row)) {
				setEdited(b, row, normal)
			}
		}
	}
}

// IsIdle reports whether there are no edits.
func (e *Editor) IsIdle() bool { return e.DropKey == nil && !e.SortQuery && !e.DropFragment }

func (e *Editor) mayChange(t *urllex.Tokens) bool {
	_, hasQuery := t.Span(urllex.Query)
	_, hasFragment := t.Span(urllex.Fragment)
	return hasQuery && (e.DropKey != nil || e.SortQuery) || hasFragment && e.DropFragment
}

// editsFor spares what only looks like a query or a fragment, and is content.
func (e *Editor) editsFor(scheme string) urlutil.Edits {
	switch scheme {
	case "javascript":
		return urlutil.Edits{}
	case "data":
		return urlutil.Edits{DropFragment: e.DropFragment}
	}
	return urlutil.Edits(*e)
}
