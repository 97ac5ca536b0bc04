package urllexprocessor

// These are the ways from a source's text to the URL in hand.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func (b *batch) scanFirstURL(src string) (hasURL bool) {
	for m := range b.finder.AllString(src) {
		url := string(m.Value)
		b.tokens = m.Tokens
		b.secrets = b.secrets[:0]
		if b.redactor != nil && m.Embedded {
			b.secrets = m.AppendSecrets(b.secrets, b.redactor)
		}
		b.setURL(url, b.secrets)
		if m.TooLong && !b.verdict.Passed() {
			b.verdict.Reason = urllex.TooLong
		}
		return true
	}
	return false
}

// scan takes known to be secrets that only the rest of the record shows.
func (b *batch) scan(written string, known []redact.Range) {
	judged, ok := b.scanner.Scan(&b.tokens, text.As[[]byte](written))
	url := written
	b.isRewritten = ok && text.View(judged) != written
	if b.isRewritten {
		url = string(judged)
		b.secrets = masked.AppendLoosePassword(b.secrets[:0], written, url, &b.tokens)
		known = b.secrets
	}
	b.setURL(url, known)
}

// setURL puts a URL in hand whose tokens are set.
func (b *batch) setURL(url string, known []redact.Range) {
	b.verdict.Reason = ""
	if !b.tokens.Valid() {
		b.scanner.Explain(&b.verdict, &b.tokens, text.As[[]byte](url))
	}
	b.subject.URL.Set(url, &b.tokens, known)
}

// reject puts a text in hand that has no tokens.
func (b *batch) reject(src string, known []redact.Range, reason urllex.Reason, offset int) {
	b.tokens = urllex.Tokens{}
	b.isRewritten = false
	b.subject.URL.Set(src, &b.tokens, known)
	b.verdict.Reject(reason, offset, "")
}
