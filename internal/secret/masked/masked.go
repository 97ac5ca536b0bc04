// Package masked holds a URL so that its secrets cannot be read.
//
// A [URL] keeps the input and the spans of its secrets to itself, and hands out
// only text in which those spans are masked. Code that derives a value, such as
// a file's extension, starts from that text, and so has no secret to leak.
package masked

import (
	"sort"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/route"
	"github.com/urllex/urllex/urlutil"
)

// Options says how URLs are shown.
type Options struct {
	// Grammar is the one that the URLs were scanned with.
	Grammar *urllex.Grammar
	// Redactor is nil if secrets are shown.
	Redactor *redact.Redactor
	// Decode makes [URL.Decoded] decode.
	Decode bool
	// Normalize makes [URL.Normalize] normalize.
	Normalize bool
	// ICANNOnly leaves the private rules of the Public Suffix List out of a host's parts.
	ICANNOnly bool
	// Routes are tried before a route is guessed. They may be nil.
	Routes *route.Patterns
	// Partial shows what was complete before the fault of an invalid URL.
	Partial bool
	// OnlyHead is set if nothing is read of a URL but its scheme, host and port.
	OnlyHead bool
	// Plain has the bytes that the output takes as they are. It may be nil; see [URL.Plain].
	Plain *search.Set
	// Lasting keeps returned strings intact for ever. Without it they are good
	// until the next [URL.Set], and nothing is allocated.
	Lasting bool
}

// HasOwnPolicy reports whether secrets are found or masked in any but the default way.
func (o *Options) HasOwnPolicy() bool { return o.Redactor != nil && *o.Redactor != redact.Redactor{} }

// URL is one URL at a time. It serves one goroutine.
type URL struct {
	options Options

	src     string
	tokens  *urllex.Tokens
	secrets []redact.Range // in order, and apart
	// These are set if the search of a column has shown them.
	isPlain, hasNoClue bool
	// hasPlainHost is set if the host is known to be a name in lower case.
	hasPlainHost bool

	column       column
	known        []redact.Range
	normalTokens urllex.Tokens
	arena        []byte // holds the strings that are not slices of src
}

// New returns a URL that is ready for [URL.Set].
func New(options Options) *URL { return &URL{options: options, tokens: new(urllex.Tokens)} }

// Set moves on to a scanned URL, whose text and tokens must not change while it
// is in use. Known are secrets that only the text around the URL reveals.
func (u *URL) Set(src string, tokens *urllex.Tokens, known []redact.Range) {
	u.resetArena()
	u.load(src, tokens, known)
}

func (u *URL) resetArena() {
	if u.options.Lasting {
		u.arena = u.arena[len(u.arena):]
	} else {
		u.arena = u.arena[:0]
	}
}

func (u *URL) load(src string, tokens *urllex.Tokens, known []redact.Range) {
	u.loadAsWritten(src, tokens)
	if u.options.Redactor != nil {
		u.findSecrets(known)
	}
}

func (u *URL) loadAsWritten(src string, tokens *urllex.Tokens) {
	u.src = src
	u.tokens = tokens
	u.secrets = u.secrets[:0]
	u.isPlain = false
	u.hasNoClue = false
	u.hasPlainHost = false
}

func (u *URL) findSecrets(known []redact.Range) {
	u.known = append(u.known[:0], known...)
	if password, ok := u.tokens.Span(urllex.Password); ok {
		u.known = append(u.known, redact.Range(password))
	}
	u.secrets = u.options.Redactor.AppendURLRanges(u.secrets, u.src, u.known...)
}

// Len returns the length of the URL before masking.
func (u *URL) Len() int { return len(u.src) }

// Valid reports whether the grammar accepted the URL.
func (u *URL) Valid() bool { return u.tokens.Valid() }

// Redacts reports whether secrets are masked at all.
func (u *URL) Redacts() bool { return u.options.Redactor != nil }

// Decodes reports whether [URL.Decoded] decodes.
func (u *URL) Decodes() bool { return u.options.Decode }

// Routes returns those of the options.
func (u *URL) Routes() *route.Patterns { return u.options.Routes }

// ShowsPartial reports whether the options ask for the tokens of an invalid URL.
func (u *URL) ShowsPartial() bool { return u.options.Partial }

// HasSecrets reports whether anything is masked.
func (u *URL) HasSecrets() bool { return len(u.secrets) > 0 }

// SecretCount returns how many masks [URL.Text] puts in.
func (u *URL) SecretCount() int { return len(u.secrets) }

// Plain returns the URL if it is known to have no secret, and only the Plain bytes of the options.
func (u *URL) Plain() (url string, ok bool) {
	if !u.isPlain {
		return "", false
	}
	return u.src, true
}

// Span returns where a token lies in the URL before masking.
func (u *URL) Span(k urllex.Token) (span urllex.Span, present bool) { return u.tokens.Span(k) }

// Has reports whether a token is present, even if it is empty.
func (u *URL) Has(k urllex.Token) bool {
	_, present := u.tokens.Span(k)
	return present
}

// Shape returns a bit for each token that is present, by its number.
func (u *URL) Shape() (shape uint8) {
	// With a constant token, the compiler keeps only what decides its presence.
	shape |= bitIf(u.Has(urllex.Scheme)) << urllex.Scheme
	shape |= bitIf(u.Has(urllex.User)) << urllex.User
	shape |= bitIf(u.Has(urllex.Password)) << urllex.Password
	shape |= bitIf(u.Has(urllex.Host)) << urllex.Host
	shape |= bitIf(u.Has(urllex.Port)) << urllex.Port
	shape |= bitIf(u.Has(urllex.Path)) << urllex.Path
	shape |= bitIf(u.Has(urllex.Query)) << urllex.Query
	shape |= bitIf(u.Has(urllex.Fragment)) << urllex.Fragment
	return shape
}

func bitIf(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// Bare returns the URL and its tokens, if none of it is masked. Nothing is decoded.
func (u *URL) Bare() (url string, tokens *urllex.Tokens, ok bool) {
	if len(u.secrets) > 0 {
		return "", nil, false
	}
	return u.src, u.tokens, true
}

// Text returns the whole URL.
func (u *URL) Text() string {
	if len(u.secrets) == 0 {
		return u.src
	}
	return u.maskAll()
}

func (u *URL) maskAll() string { return u.mask(u.src, redact.Range{End: len(u.src)}, u.secrets) }

// Token returns a token as it is written.
func (u *URL) Token(k urllex.Token) (value string, present bool) {
	span, present := u.tokens.Span(k)
	if len(u.secrets) == 0 {
		return u.src[span.Start:span.End], present
	}
	return u.Slice(span), present
}

// Slice returns any span of the URL.
func (u *URL) Slice(span urllex.Span) string {
	inside := u.secretsIn(span)
	if len(inside) == 0 {
		return u.src[span.Start:span.End]
	}
	return u.mask(u.src, redact.Range(span), inside)
}

// Hides reports whether a span holds part of a secret.
func (u *URL) Hides(span urllex.Span) bool { return len(u.secretsIn(span)) > 0 }

// HidesToken reports whether a token holds part of a secret.
func (u *URL) HidesToken(k urllex.Token) bool {
	span, _ := u.tokens.Span(k)
	return u.Hides(span)
}

// secretsIn searches by halves, as a URL can hold a secret every few bytes.
func (u *URL) secretsIn(span urllex.Span) []redact.Range {
	if len(u.secrets) == 0 || span.Start == span.End {
		return nil
	}
	first := sort.Search(len(u.secrets), func(i int) bool { return u.secrets[i].End > span.Start })
	after := sort.Search(len(u.secrets), func(i int) bool { return u.secrets[i].Start >= span.End })
	return u.secrets[first:after]
}

// Scanned returns [URL.Text] with tokens of its own, for the packages that take
// a scanned URL.
func (u *URL) Scanned() urllex.URL[string] {
	if len(u.secrets) == 0 {
		return urllex.NewURL(u.src, u.tokens)
	}
	shown := u.Text()
	var tokens urllex.Tokens
	if !u.options.Grammar.ScanString(&tokens, shown) && u.Valid() {
		urllex.Lenient.ScanString(&tokens, shown) // the grammar has no room for the mask
	}
	return urllex.NewURL(shown, &tokens)
}

// Decoded decodes the escapes in text that came from u, if the options ask for that.
// A '+' in a query is a space, but not in that of a mailto URL (RFC 6068).
func (u *URL) Decoded(shown string, inQuery bool) string {
	if !u.options.Decode || u.hasNoClue && !strings.Contains(shown, "%") && !strings.Contains(shown, "+") {
		return shown
	}
	scheme, _ := u.tokens.Span(urllex.Scheme)
	isForm := inQuery && !text.EqualLower(u.src[scheme.Start:scheme.End], "mailto")
	decoded := u.Build(func(dst []byte) []byte {
		if isForm {
			return urlutil.AppendQueryDecoded(dst, shown)
		}
		return urlutil.AppendDecoded(dst, shown)
	})
	if u.options.Redactor == nil || decoded == "" {
		return decoded
	}
	// Decoding can bring out another URL, with secrets of its own.
	u.known = u.options.Redactor.AppendRanges(u.known[:0], decoded)
	if len(u.known) == 0 {
		return decoded
	}
	return u.mask(decoded, redact.Range{End: len(decoded)}, u.known)
}

// minArena is room for most values, so that few have to move the arena.
const minArena = 128

// Build returns the text that an Append function makes, as a string that lives
// as long as u's other strings. The function must call no method of u.
func (u *URL) Build(appendTo func(dst []byte) []byte) string {
	if cap(u.arena) < minArena {
		u.arena = make([]byte, 0, 16*minArena)
	}
	start := len(u.arena)
	u.arena = appendTo(u.arena) // if this moves the arena, earlier strings keep the old one
	return text.View(u.arena[start:])
}

func (u *URL) mask(s string, part redact.Range, secrets []redact.Range) string {
	return u.Build(func(dst []byte) []byte { return u.options.Redactor.AppendMasked(dst, s, part, secrets) })
}
