package step

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/whatwg"
)

// parts are those of a URL that a [Filter] tests, as a browser writes them. One
// that the URL lacks is empty.
type parts struct {
	scheme, host, path, query string
	// isRelative is set if the path's start is not known, as in "../a".
	isRelative bool
	// href is the whole URL, with any stand-in for what it lacks, and tokens are its tokens.
	href   string
	tokens *urllex.Tokens
}

func (u *parts) set(url string, t *urllex.Tokens) {
	u.href, u.tokens = url, t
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

// read sets the parts of a URL that a grammar has passed, or rejects it. They are good until the next call.
func (f *filtering) read(b *record.Batch, row record.Row, u *parts) (ok bool) {
	url, tokens := text.View(b.URL(row)), &b.Tokens[row]
	_, hasScheme := tokens.Span(urllex.Scheme)
	_, hasHost := tokens.Span(urllex.Host)
	path, hasPath := tokens.Span(urllex.Path)
	switch {
	case hasScheme:
		return f.parse(b, row, u, "")
	case hasHost && !strings.HasPrefix(url, "//"): // the target of CONNECT
		ok = f.parse(b, row, u, standInScheme)
	case hasPath && path.Start == 0 && url[0] == '/' && (f.Judge.Subset() == urllex.Target || strings.HasPrefix(url, "//")):
		ok = f.parse(b, row, u, standIn) // in a target, "//a/b" is all path
	case f.hasUnmarkedScheme(b.URL(row)):
		return f.parse(b, row, u, "")
	default:
		f.parser.Base = standInBase
		ok = f.parse(b, row, u, "")
		f.parser.Base = whatwg.URL{}
		u.isRelative = !strings.HasPrefix(url, "/") && !strings.HasPrefix(url, `\`)
	}
	u.scheme = ""
	if u.host == standInHost {
		u.host = ""
	}
	return ok
}

// parse reads a record's URL, behind a prefix, as a browser does.
func (f *filtering) parse(b *record.Batch, row record.Row, u *parts, prefix string) (ok bool) {
	url := b.URL(row)
	if prefix != "" {
		f.joined = append(f.joined[:0], prefix...)
		f.joined = append(f.joined, url...)
		url = f.joined
	}
	href, ok := f.parser.Scan(&f.tokens, url)
	if !ok {
		fault := f.parser.Fault()
		b.Reject(row, fault.Reason, max(fault.Offset-len(prefix), 0), fault.Message())
		return false
	}
	u.set(text.View(href), &f.tokens)
	return true
}

// hasUnmarkedScheme reports whether a browser sees a scheme where the grammar marks none.
func (f *filtering) hasUnmarkedScheme(url []byte) bool {
	_, ok := f.parser.Scan(&f.tokens, url)
	return ok || f.parser.Fault().Reason != urllex.NoScheme
}
