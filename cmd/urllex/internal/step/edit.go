package step

import (
	"bytes"
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// Editor edits the queries and fragments of URLs that a browser has written.
type Editor urlutil.Edits

var editBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Apply is the [Step].
func (e *Editor) Apply(b *record.Batch) {
	edited := editBuffers.Get().(*[]byte)
	defer editBuffers.Put(edited)
	for i := range b.Records {
		r := &b.Records[i]
		if !r.Passed() || !e.mayChange(&r.Tokens) {
			continue
		}
		u := urllex.NewURL(r.URL, &r.Tokens)
		*edited = urlutil.AppendEdited((*edited)[:0], u, e.editsFor(text.View(u.Scheme())))
		if !bytes.Equal(*edited, r.URL) {
			r.URL = b.Keep(text.View(*edited))
			r.Escaped = true
			browser.Href.Scan(&r.Tokens, r.URL)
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

// Untouched returns a test for the valid URLs that are sure to meet a policy, and
// to need no edit.
func Untouched(p *Policy, e *Editor) func(url []byte, t *urllex.Tokens) bool {
	if p.AllowsAll() && e.IsIdle() {
		return func([]byte, *urllex.Tokens) bool { return true }
	}
	return func(url []byte, t *urllex.Tokens) bool { return !e.mayChange(t) && p.clears(url, t) }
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
