package render

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/urlutil"
)

// View is an item as it may be shown. All of a URL's text reaches the output
// through [View.Show], which is what hides the secrets in every field.
// Each goroutine needs its own copy.
type View struct {
	// Redactor is nil if secrets are shown.
	Redactor  *redact.Redactor
	Grammar   *urllex.Grammar
	Decode    bool
	Normalize bool

	item           *judge.Item
	src            []byte
	tokens         urllex.Tokens
	secrets, known []redact.Range
	// isDull is set if the URL has no byte to escape, and none that a secret needs.
	isDull bool

	masked, decoded, normal, scratch, cell []byte
	memo                                   memo
}

// Set moves the view to an item. The text around it may show it to have secrets
// that it does not show alone.
func (v *View) Set(it *judge.Item, knownSecrets ...redact.Range) {
	v.item, v.src, v.tokens = it, it.URL, it.Tokens
	v.findSecrets(knownSecrets)
	if v.Normalize && it.Reason == "" {
		v.normalize()
	}
}

// URL returns the URL, whose text must go through [View.Show].
func (v *View) URL() urllex.URL[[]byte] { return urllex.NewURL(v.src, &v.tokens) }

var dull = search.NewSet(func(b byte) bool { return plain.Has(b) && b != '@' && b != '=' })

func (v *View) findSecrets(known []redact.Range) {
	v.isDull = dull.Skip(text.View(v.src), 0, search.Vector) == len(v.src)
	password, hasPassword := v.tokens.Span(urllex.Password)
	if v.secrets = v.secrets[:0]; v.Redactor != nil && (!v.isDull || hasPassword || len(known) > 0) {
		v.known = append(append(v.known[:0], known...), redact.Range(password))
		v.secrets = v.Redactor.AppendURLRanges(v.secrets, text.View(v.src), v.known...)
	}
}

// normalize hides the secrets first: dropping a port or a segment could move
// one out of the rules' sight.
func (v *View) normalize() {
	u, err := urllex.Parse(v.Grammar, v.Show(v.src))
	if err != nil {
		return
	}
	v.normal = urlutil.AppendNormalized(v.normal[:0], u)
	if u, err = urllex.Parse(v.Grammar, v.normal); err == nil {
		v.src, v.tokens = v.normal, u.Tokens()
		v.findSecrets(nil)
	}
}

// Show returns a slice of the URL with its secrets hidden. The next call may
// overwrite the result.
func (v *View) Show(part []byte) []byte {
	if !v.Hides(part) {
		return part
	}
	v.masked = redact.AppendMasked(v.masked[:0], text.View(v.src), v.rangeOf(part), v.secrets)
	return v.masked
}

// Hides reports whether a slice of the URL holds part of a secret.
func (v *View) Hides(part []byte) bool {
	at := v.rangeOf(part)
	for _, secret := range v.secrets {
		if max(secret.Start, at.Start) < min(secret.End, at.End) {
			return true
		}
	}
	return false
}

// rangeOf places a slice of the URL by how much capacity it has left.
func (v *View) rangeOf(part []byte) redact.Range {
	start := cap(v.src) - cap(part)
	return redact.Range{Start: start, End: start + len(part)}
}

// showDecoded is Show, and then decoding if that was asked for.
func (v *View) showDecoded(part []byte, inQuery bool) []byte {
	shown := v.Show(part)
	switch {
	case !v.Decode:
		return shown
	case inQuery:
		v.decoded = urlutil.AppendQueryDecoded(v.decoded[:0], shown)
	default:
		v.decoded = urlutil.AppendDecoded(v.decoded[:0], shown)
	}
	if v.Redactor == nil {
		return v.decoded
	}
	// Decoding can bring out another URL, with secrets of its own.
	v.masked = v.Redactor.Append(v.masked[:0], v.decoded)
	return v.masked
}

// Message says why the item was rejected. The library quotes no secret that it
// knows of, but it knows neither the user's keys nor the text around the URL.
func (v *View) Message() string {
	it, message := v.item, v.item.Message()
	quotes := it.Reason == urllex.Unescaped || it.Reason == urllex.NonASCII || it.Reason == urllex.BadHost
	if quotes && it.Offset < len(v.src) && v.Hides(v.src[it.Offset:it.Offset+1]) && !strings.HasPrefix(message, "a character") {
		return "a character in a secret must be written as %HH"
	}
	return message
}
