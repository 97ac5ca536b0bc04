package step

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/whatwg"
)

// parts are those of a URL that a [Filter] tests, as a browser writes them. One
// that the URL lacks is empty.
type parts struct {
	scheme, host, path, query string
	// hasPlainHost is set if [Browser] took the host, which is then a key but for a final dot.
	hasPlainHost bool
	// isRelative is set if the path's start is not known, as in "../a".
	isRelative bool
}

func (u *parts) set(url string, t *urllex.Tokens) {
	u.scheme = token(url, t, urllex.Scheme)
	u.host = token(url, t, urllex.Host)
	u.path = token(url, t, urllex.Path)
	u.query = token(url, t, urllex.Query)
}

func token(url string, t *urllex.Tokens, k urllex.Token) string {
	span, _ := t.Span(k)
	return url[span.Start:span.End]
}

// A browser needs a whole URL, so this stands in for what a target or a reference lacks.
const (
	standInScheme = "http://"
	standInHost   = "stand-in.invalid"
	standIn       = standInScheme + standInHost
)

var standInBase, _ = whatwg.Parse(standIn)

// read sets the parts of a record's URL, or rejects it. They are good until the next call.
func (f *Filter) read(w *filterWork, r *record.Record, u *parts) (ok bool) {
	url := text.View(r.URL)
	if !f.readsPastHost() && f.readHead(w, r, u) {
		return true
	}
	_, hasScheme := r.Tokens.Span(urllex.Scheme)
	_, hasHost := r.Tokens.Span(urllex.Host)
	path, hasPath := r.Tokens.Span(urllex.Path)
	switch {
	case hasScheme || f.Grammar == Browser:
		return w.parse(r, u, "")
	case hasHost && !strings.HasPrefix(url, "//"): // the target of CONNECT
		ok = w.parse(r, u, standInScheme)
	case hasPath && path.Start == 0 && url[0] == '/' && (f.Grammar == urllex.Target || strings.HasPrefix(url, "//")):
		ok = w.parse(r, u, standIn) // in a target, "//a/b" is all path
	case w.hasUnmarkedScheme(r.URL):
		return w.parse(r, u, "")
	default:
		w.parser.Base = standInBase
		ok = w.parse(r, u, "")
		w.parser.Base = whatwg.URL{}
		u.isRelative = !strings.HasPrefix(url, "/") && !strings.HasPrefix(url, `\`)
	}
	u.scheme = ""
	if u.host == standInHost {
		u.host = ""
	}
	return ok
}

// readHead sets only the scheme and the host, if they need no repair.
func (f *Filter) readHead(w *filterWork, r *record.Record, u *parts) (ok bool) {
	url, tokens := text.View(r.URL), &r.Tokens
	if f.Grammar != Browser {
		tokens = &w.tokens
		Browser.Scan(tokens, r.URL)
	}
	if !tokens.Valid() && browser.HeadLength(tokens, url) == 0 || len(url) > whatwg.MaxLength {
		return false
	}
	u.scheme = token(url, tokens, urllex.Scheme)
	u.host = token(url, tokens, urllex.Host)
	u.hasPlainHost = true
	return true
}

// parse reads a record's URL, behind a prefix, as a browser does.
func (w *filterWork) parse(r *record.Record, u *parts, prefix string) (ok bool) {
	url := r.URL
	if prefix != "" {
		w.joined = append(w.joined[:0], prefix...)
		w.joined = append(w.joined, url...)
		url = w.joined
	}
	href, ok := w.parser.Scan(&w.tokens, url)
	if !ok {
		fault := w.parser.Fault()
		r.Reject(fault.Reason, max(fault.Offset-len(prefix), 0), fault.Message())
		return false
	}
	u.set(text.View(href), &w.tokens)
	return true
}

// hasUnmarkedScheme reports whether a browser sees a scheme where the grammar marks none.
func (w *filterWork) hasUnmarkedScheme(url []byte) bool {
	_, ok := w.parser.Scan(&w.tokens, url)
	return ok || w.parser.Fault().Reason != urllex.NoScheme
}
