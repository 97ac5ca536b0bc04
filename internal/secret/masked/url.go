package masked

import (
	"sort"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/scheme"
)

// URL keeps one URL and the spans of its secrets to itself, and hands out only text in
// which those spans are masked. That text is good until the URL is set again.
type URL struct {
	options *Options
	grammar *urllex.Grammar

	src     string
	tokens  *urllex.Tokens
	secrets []redact.Range // in order, and apart

	// isEdited is set if src is no longer what was given, which had maskedBefore secrets.
	isEdited, lostKeys bool
	maskedBefore       int
	editedTokens       urllex.Tokens

	// shown is the masked text, and shownTokens its own tokens once isRescanned is set.
	shown       string
	shownTokens urllex.Tokens
	isRescanned bool

	known []redact.Range
	arena []byte // holds the strings that are not slices of src
}

// New returns a URL that is ready for [URL.Set].
func New(options Options) *URL { return &URL{options: &options} }

// Set moves on to a scanned URL, whose text and tokens must not change while it
// is in use. Known are secrets that only the text around the URL reveals.
func (u *URL) Set(src string, tokens *urllex.Tokens, known []redact.Range) {
	u.reset(src, tokens, false)
	u.findSecrets(known)
}

func (u *URL) reset(src string, tokens *urllex.Tokens, isLenient bool) {
	u.grammar = u.options.Grammar
	if isLenient {
		u.grammar = urllex.Lenient
	}
	u.arena = u.arena[:0]
	u.isEdited, u.lostKeys, u.maskedBefore = false, false, 0
	u.load(src, tokens)
}

func (u *URL) load(src string, tokens *urllex.Tokens) {
	u.src, u.tokens = src, tokens
	u.secrets = u.secrets[:0]
	u.shown, u.isRescanned = "", false
}

// release lets go of what a long URL has taken, as a column may keep hundreds of URLs.
func (u *URL) release() {
	const mostKept = 16 << 10
	if len(u.src) > mostKept || cap(u.arena) > mostKept {
		*u = URL{options: u.options}
	}
}

func (u *URL) findSecrets(known []redact.Range) {
	if u.options.Redactor == nil {
		return
	}
	u.known = append(u.known[:0], known...)
	if password, ok := u.tokens.Span(urllex.Password); ok {
		u.known = append(u.known, redact.Range(password))
	}
	u.secrets = u.options.Redactor.AppendURLRanges(u.secrets, u.src, u.known...)
}

// Len returns the length of the URL before masking.
func (u *URL) Len() int { return len(u.src) }

// SecretCount returns how many masks [URL.Text] has got.
func (u *URL) SecretCount() int { return max(len(u.secrets), u.maskedBefore) }

// LostKeys reports whether pairs were dropped from the query.
func (u *URL) LostKeys() bool { return u.lostKeys }

// Span returns where a token lies in the URL before masking.
func (u *URL) Span(k urllex.Token) (span urllex.Span, present bool) { return u.tokens.Span(k) }

// Has reports whether a token is present, even if it is empty.
func (u *URL) Has(k urllex.Token) bool {
	_, present := u.tokens.Span(k)
	return present
}

// Text returns the whole URL.
func (u *URL) Text() string {
	if u.shown == "" {
		u.shown = u.Slice(urllex.Span{End: len(u.src)})
	}
	return u.shown
}

// Token returns a token as it is written.
func (u *URL) Token(k urllex.Token) string {
	span, _ := u.tokens.Span(k)
	return u.Slice(span)
}

// Slice returns any span of the URL.
func (u *URL) Slice(span urllex.Span) string {
	inside := u.secretsIn(span)
	if len(inside) == 0 {
		return u.src[span.Start:span.End]
	}
	start := len(u.arena)
	u.arena = u.options.Redactor.AppendMasked(u.arena, u.src, redact.Range(span), inside)
	return u.from(start)
}

// Hides reports whether a span holds part of a secret.
func (u *URL) Hides(span urllex.Span) bool { return len(u.secretsIn(span)) > 0 }

// HidesWritten reports whether a byte of the URL as it was given is part of a secret.
// After an edit, that holds for any byte of a URL that has a secret.
func (u *URL) HidesWritten(offset int) bool {
	if u.isEdited {
		return u.SecretCount() > 0
	}
	return u.Hides(urllex.Span{Start: offset, End: offset + 1})
}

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
	if !u.isRescanned && !u.grammar.ScanString(&u.shownTokens, shown) && u.tokens.Valid() {
		urllex.Lenient.ScanString(&u.shownTokens, shown) // the grammar has no room for the mask
	}
	u.isRescanned = true
	return urllex.NewURL(shown, &u.shownTokens)
}

// WithOwnHost is [URL.Scanned] for a reader of the host alone. A mask can make another part
// look like the host, as in http://a.example:REDACTED@b.example. The URL then ends with its own.
func (u *URL) WithOwnHost() urllex.URL[string] {
	shown := u.Scanned()
	if !u.Has(urllex.Host) || shown.Host() == u.Token(urllex.Host) {
		return shown
	}
	own, _ := urllex.Parse(urllex.Reference, u.Token(urllex.Scheme)+"://"+u.Token(urllex.Host))
	if !own.Valid() {
		own, _ = urllex.Parse(urllex.Lenient, "http://"+u.Token(urllex.Host))
	}
	return own
}

// HidesHost reports whether the host holds part of a secret, also where rfc1738
// leaves the host in the path.
func (u *URL) HidesHost() bool {
	if u.Has(urllex.Host) || len(u.secrets) == 0 {
		return u.HidesToken(urllex.Host)
	}
	return scheme.Hostname(u.Scanned()) != scheme.Hostname(urllex.NewURL(u.src, u.tokens))
}

// from returns the end of the arena. If that has moved, earlier strings keep the old one.
func (u *URL) from(start int) string { return text.View(u.arena[start:]) }

func wholeOf(s string) redact.Range { return redact.Range{End: len(s)} }
