// Package neturl is a faster way to get net/url's answer. To switch, write
// neturl.Parse where a program has url.Parse.
//
// Every result and every error is the same as that of net/url, field by field.
// A generated grammar takes the usual URLs, such as "https://example.com/a?b#c"
// and "/a?b". It passes all others to net/url itself, so those take a little
// longer than before, and one more allocation if the caller keeps the result. Among
// them are URLs with a login or an IPv6 address, and all invalid ones.
//
// As with net/url, a result shares memory with the input, and all functions
// are safe for concurrent use.
package neturl

import (
	"net/url"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/bytes/unescape"
	"github.com/urllex/urllex/internal/engine/grammar"
)

//go:generate go run ../gen/mktables -private usual

var usualGrammar = (*urllex.Grammar)(grammar.New("neturl", &usual))

// These tokens are empty marks, as usual.abnf explains.
const (
	pathIsNotPlain   = urllex.User
	keepsRawPath     = urllex.Password
	keepsRawFragment = urllex.Port
)

// Parse returns what [url.Parse] returns. If the caller lets the result go no
// further than its own stack, Parse allocates only as much as [ParseInto].
func Parse(rawURL string) (*url.URL, error) {
	// This shape inlines, which lets the caller's escape analysis place the URL.
	return parse(new(url.URL), rawURL)
}

// ParseRequestURI returns what [url.ParseRequestURI] returns. It allocates as [Parse] does,
// but a URL with a '#' is no usual one here.
func ParseRequestURI(rawURL string) (*url.URL, error) {
	return parseRequestURI(new(url.URL), rawURL)
}

// ParseInto sets every field of *u to what [url.Parse] gives, and returns that
// function's error. After an error, *u is the zero URL. It panics if u is nil.
//
// For a usual URL, ParseInto allocates only to decode a %XX: once for the path,
// and once for the fragment. A copy of an earlier result stays valid.
func ParseInto(u *url.URL, rawURL string) error {
	*u = url.URL{}
	var t urllex.Tokens
	if !usualGrammar.ScanString(&t, rawURL) {
		return copyFromNetURL(u, rawURL)
	}
	fill(u, &t, rawURL)
	return nil
}

func copyFromNetURL(u *url.URL, rawURL string) error {
	parsed, err := url.Parse(rawURL)
	if err == nil {
		*u = *parsed
	}
	return err
}

func parse(u *url.URL, rawURL string) (*url.URL, error) {
	var t urllex.Tokens
	if !usualGrammar.ScanString(&t, rawURL) {
		return url.Parse(rawURL)
	}
	fill(u, &t, rawURL)
	return u, nil
}

func parseRequestURI(u *url.URL, rawURL string) (*url.URL, error) {
	var t urllex.Tokens
	// A request has no fragment, so there the grammar misreads a '#'.
	if !usualGrammar.ScanString(&t, rawURL) || has(&t, urllex.Fragment) {
		return url.ParseRequestURI(rawURL)
	}
	fill(u, &t, rawURL)
	return u, nil
}

// fill sets the fields of a zero URL from the tokens of input that the grammar accepts.
func fill(u *url.URL, t *urllex.Tokens, src string) {
	scheme, _ := t.Span(urllex.Scheme)
	u.Scheme = src[:scheme.End]
	host, _ := t.Span(urllex.Host)
	u.Host = src[host.Start:host.End]
	query, _ := t.Span(urllex.Query)
	u.RawQuery = src[query.Start:query.End]
	// Only an absent query starts at 0. A branch on its presence would often be missed.
	u.ForceQuery = max(query.Start, 1) == query.End
	path, _ := t.Span(urllex.Path)
	u.Path = src[path.Start:path.End]
	if has(t, pathIsNotPlain) {
		u.Path, u.RawPath = decode(u.Path, has(t, keepsRawPath))
	}
	if fragment, ok := t.Span(urllex.Fragment); ok {
		u.Fragment, u.RawFragment = decode(src[fragment.Start:], has(t, keepsRawFragment))
	}
}

func has(t *urllex.Tokens, k urllex.Token) bool {
	_, present := t.Span(k)
	return present
}

// decode returns the two fields that a URL has for a path or a fragment.
func decode(written string, keepsRaw bool) (decoded, raw string) {
	if keepsRaw {
		raw = written
	}
	if !strings.Contains(written, "%") {
		return written, raw
	}
	return text.View(unescape.Append(make([]byte, 0, len(written)), written, '+')), raw
}
