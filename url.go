package urllex

import (
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Text is a string or a byte slice.
type Text interface{ ~string | ~[]byte }

// URL is an input together with its tokens. Its methods return slices of the input, of the
// input's type, so a URL made from bytes is usable only while those bytes do not change.
// The slices have no spare capacity, so appending to one leaves the input alone. The
// methods return an empty value for an absent token; [URL.Has] tells an absent token from
// an empty one.
//
// Two URLs from equal inputs may differ under ==. To compare URLs, or to use one as a
// map's key, call [URL.String].
type URL[T Text] struct {
	_ [0]T
	// src views the input. As a URL is copied often, it has no word for a capacity.
	src    string
	tokens Tokens
}

// Parse scans src. If it is invalid, the error is a [Fault], and the URL still
// has the tokens that were complete before it. Only an error allocates.
func Parse[T Text](g *Grammar, src T) (u URL[T], err error) {
	// This shape fits the compiler's budget for inlining, which spares u a copy.
	u.src = *(*string)(unsafe.Pointer(&src)) // text.View
	err = g.parse(&u.tokens, u.src)
	return u, err
}

func (g *Grammar) parse(t *Tokens, src string) error {
	if g.ScanString(t, src) {
		return nil
	}
	return g.faultOf(t, src)
}

// faultOf keeps the large Fault out of its caller's stack frame.
//
//go:noinline
func (g *Grammar) faultOf(t *Tokens, src string) error {
	var fault Fault
	fault.diagnose(g, t, src)
	return fault
}

// MustParse is like [Parse], but panics with the [Fault] if src is invalid. Use it for
// input that is known to be valid, such as a constant.
func MustParse[T Text](g *Grammar, src T) URL[T] {
	u, err := Parse(g, src)
	if err != nil {
		panic(err)
	}
	return u
}

// NewURL returns the URL for src, whose tokens an earlier scan has put in t.
func NewURL[T Text](src T, t *Tokens) URL[T] { return URL[T]{src: text.View(src), tokens: *t} }

// Source returns the input, with any secrets that it holds.
func (u URL[T]) Source() T { return text.As[T](u.src) }

// String returns the input as a string, with any secrets that it holds.
func (u URL[T]) String() string { return string(u.Source()) }

// MarshalText returns a copy of the input, with any secrets that it holds, so a URL
// appears in JSON as a string. There is no UnmarshalText, because only the caller knows
// the grammar: decode a string, and call [Parse].
func (u URL[T]) MarshalText() ([]byte, error) { return u.AppendText([]byte{}) }

// AppendText appends what [URL.MarshalText] returns.
func (u URL[T]) AppendText(dst []byte) ([]byte, error) { return append(dst, u.src...), nil }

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
func (u URL[T]) Token(k Token) T { return text.As[T](u.tokens.cut(u.src, k)) }

// Scheme returns the scheme in the letter case in which it is written: "HTTP" for
// HTTP://example.com.
func (u URL[T]) Scheme() T { return text.As[T](u.tokens.cut(u.src, Scheme)) }

// User returns the user name: "anon" for ftp://anon:pw@example.com.
func (u URL[T]) User() T { return text.As[T](u.tokens.cut(u.src, User)) }

// Password returns the password: "pw" for ftp://anon:pw@example.com.
func (u URL[T]) Password() T { return text.As[T](u.tokens.cut(u.src, Password)) }

// Host returns the host without the port: "example.com" for http://example.com:81, and
// "[::1]" for http://[::1].
func (u URL[T]) Host() T { return text.As[T](u.tokens.cut(u.src, Host)) }

// Port returns the port as text: "81" for http://example.com:81. No grammar limits its
// value; package scheme checks the range and knows the default ports.
func (u URL[T]) Port() T { return text.As[T](u.tokens.cut(u.src, Port)) }

// Path returns the path without decoding it: "/a%20b" for http://example.com/a%20b?c, and
// "a@example.com" for mailto:a@example.com.
func (u URL[T]) Path() T { return text.As[T](u.tokens.cut(u.src, Path)) }

// Query returns the query without its '?': "a=1" for http://example.com/?a=1#top.
func (u URL[T]) Query() T { return text.As[T](u.tokens.cut(u.src, Query)) }

// Fragment returns the fragment without its '#': "top" for http://example.com/?a=1#top.
func (u URL[T]) Fragment() T { return text.As[T](u.tokens.cut(u.src, Fragment)) }

// cut returns a token of the input that t is of. An empty path need not differ
// from an absent one here, so it has less to do than [Tokens.Span].
func (t *Tokens) cut(src string, k Token) string {
	if k > Fragment {
		return src[:0]
	}
	marks := t.layout[k]
	start := t.cuts[marks.start&automaton.CutMask] + uint32(marks.start>>automaton.DeltaShift&automaton.MaxDelta)
	return src[start:t.cuts[marks.end&automaton.CutMask]]
}
