package urllexprocessor

// These are the ways from a source's text to the URL in hand.

import (
	"errors"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/whatwg"
)

func (b *batch) scanFirstURL(text string) (hasURL bool) {
	for m := range b.finder.AllString(text) {
		url := string(m.Value)
		b.tokens = m.Tokens
		b.secrets = b.secrets[:0]
		if b.redactor != nil && m.Embedded {
			b.secrets = m.AppendSecrets(b.secrets, b.redactor)
		}
		b.subject.URL.Set(url, &b.tokens, b.secrets)
		b.judge(url)
		if m.TooLong && !b.verdict.Passed() {
			b.verdict.Reason = urllex.TooLong
		}
		return true
	}
	return false
}

// scan takes known to be secrets that only the rest of the record shows.
func (b *batch) scan(url string, known []redact.Range) {
	if b.browses {
		b.browse(url, known)
		return
	}
	b.grammar.ScanString(&b.tokens, url)
	b.subject.URL.Set(url, &b.tokens, known)
	b.judge(url)
}

func (b *batch) judge(url string) {
	b.verdict.Reason = ""
	if !b.tokens.Valid() {
		fault, _ := urllex.Diagnose(b.grammar, url)
		b.verdict.Reject(fault.Reason, fault.Offset, "")
	}
}

func (b *batch) browse(written string, known []redact.Range) {
	href, err := whatwg.Parse(written)
	if fault, isRefused := errors.AsType[whatwg.Fault](err); isRefused {
		b.reject(written, known, fault.Reason, fault.Offset)
		return
	}
	b.tokens = href.Tokens()
	b.verdict.Reason = ""
	b.isRewritten = href.String() != written
	b.secrets = b.secrets[:0]
	if b.isRewritten {
		b.secrets = masked.AppendLoosePassword(b.secrets, written, href.String(), &b.tokens)
	}
	b.subject.URL.Set(href.String(), &b.tokens, b.secrets)
}

// reject puts a text in hand that has no tokens.
func (b *batch) reject(text string, known []redact.Range, reason urllex.Reason, offset int) {
	b.tokens = urllex.Tokens{}
	b.isRewritten = false
	b.subject.URL.Set(text, &b.tokens, known)
	b.verdict.Reject(reason, offset, "")
}
