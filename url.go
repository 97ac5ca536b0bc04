package urllex

import "github.com/urllex/urllex/internal/text"

// Text is a string or a byte slice.
type Text interface{ ~string | ~[]byte }

// URL is an input together with its tokens. Its methods return slices of the
// input, of the input's type, so a URL made from bytes is good for as long as
// they do not change. An absent token is empty; [URL.Has] tells the two apart.
type URL[T Text] struct {
	src    T
	tokens Tokens
}

// Parse scans src. If it is invalid, the error is a [Fault], and the URL still
// has the tokens that were complete before it. Only an error allocates.
func Parse[T Text](g *Grammar, src T) (URL[T], error) {
	u := URL[T]{src: src}
	if g.ScanString(&u.tokens, text.View(src)) {
		return u, nil
	}
	fault, _ := DiagnoseScanned(g, &u.tokens, src)
	return u, fault
}

// MustParse is [Parse] for input that is known to be valid, such as a constant.
// It panics with the [Fault] if src is invalid.
func MustParse[T Text](g *Grammar, src T) URL[T] {
	u, err := Parse(g, src)
	if err != nil {
		panic(err)
	}
	return u
}

// NewURL joins an input with the tokens that a scan of it gave.
func NewURL[T Text](src T, t *Tokens) URL[T] { return URL[T]{src, *t} }

// Source returns the input, with any secrets that it holds.
func (u URL[T]) Source() T { return u.src }

// String returns the input as a string, with any secrets that it holds.
func (u URL[T]) String() string { return string(u.src) }

// Valid reports whether the input was valid.
func (u URL[T]) Valid() bool { return u.tokens.valid }

// Tokens returns the result of the scan.
func (u URL[T]) Tokens() Tokens { return u.tokens }

// Span returns where a token lies in the input, and whether it is present.
func (u URL[T]) Span(k Token) (span Span, present bool) { return u.tokens.Span(k) }

// Has reports whether a token is present, even if it is empty.
func (u URL[T]) Has(k Token) bool {
	_, present := u.tokens.Span(k)
	return present
}

// Token returns a token as it is written.
func (u URL[T]) Token(k Token) T {
	span, _ := u.tokens.Span(k)
	return u.src[span.Start:span.End]
}

// Scheme returns "HTTP" for HTTP://example.com: the case is as written.
func (u URL[T]) Scheme() T { return u.Token(Scheme) }

// User returns "anon" for ftp://anon:pw@example.com.
func (u URL[T]) User() T { return u.Token(User) }

// Password returns "pw" for ftp://anon:pw@example.com.
func (u URL[T]) Password() T { return u.Token(Password) }

// Host returns "example.com" for http://example.com:81, and "[::1]" for http://[::1].
func (u URL[T]) Host() T { return u.Token(Host) }

// Port returns "81" for http://example.com:81. No grammar limits its value;
// package scheme checks the range and knows the defaults.
func (u URL[T]) Port() T { return u.Token(Port) }

// Path returns "/a%20b" for http://example.com/a%20b?c, and "a@example.com" for
// mailto:a@example.com.
func (u URL[T]) Path() T { return u.Token(Path) }

// Query returns "a=1" for http://example.com/?a=1#top.
func (u URL[T]) Query() T { return u.Token(Query) }

// Fragment returns "top" for http://example.com/?a=1#top.
func (u URL[T]) Fragment() T { return u.Token(Fragment) }
