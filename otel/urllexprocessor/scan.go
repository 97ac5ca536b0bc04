package urllexprocessor

// These are the ways from a source's text to the URL in hand.

import (
	"errors"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/masked"
	"github.com/urllex/urllex/urlutil"
	"github.com/urllex/urllex/whatwg"
)

// takeWhole also rewrites the source, if the URL has secrets or loses keys.
func (b *batch) takeWhole(source pcommon.Value, text string) {
	b.scan(text)
	secrets := b.subject.URL.SecretCount()
	b.tally.secrets += int64(secrets)
	b.dropKeys()
	switch {
	case secrets > 0 || b.lostKeys:
		source.SetStr(strings.Replace(source.Str(), text, b.subject.URL.Text(), 1))
	case b.isRewritten: // what the browser left out, as in /SECRET/.., is still in the source
		b.hideInURL(source, b.redactor)
	}
}

func (b *batch) takeFirst(text string) (hasURL bool) {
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

func (b *batch) scan(url string) {
	if b.browses {
		b.browse(url)
		return
	}
	b.grammar.ScanString(&b.tokens, url)
	b.subject.URL.Set(url, &b.tokens, nil)
	b.judge(url)
}

func (b *batch) judge(url string) {
	b.verdict.Reason = ""
	if !b.tokens.Valid() {
		fault, _ := urllex.Diagnose(b.grammar, url)
		b.verdict.Reject(fault.Reason, fault.Offset, "")
	}
}

func (b *batch) browse(written string) {
	href, err := whatwg.Parse(written)
	if fault, isRefused := errors.AsType[whatwg.Fault](err); isRefused {
		b.reject(written, fault.Reason, fault.Offset)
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
func (b *batch) reject(text string, reason urllex.Reason, offset int) {
	b.tokens = urllex.Tokens{}
	b.isRewritten = false
	b.subject.URL.Set(text, &b.tokens, nil)
	b.verdict.Reject(reason, offset, "")
}

// dropKeys edits the masked text, as a dropped pair may be what shows the rest to be secret.
func (b *batch) dropKeys() {
	url := b.subject.URL
	b.lostKeys = false
	if b.dropKey == nil || !url.Valid() || !url.Has(urllex.Query) {
		return
	}
	shown := url.Scanned()
	b.buf = urlutil.AppendEdited(b.buf[:0], shown, urlutil.Edits{DropKey: b.dropKey})
	if len(b.buf) == len(shown.Source()) {
		return
	}
	edited := string(b.buf)
	if !b.grammar.ScanString(&b.tokens, edited) {
		urllex.Lenient.ScanString(&b.tokens, edited) // the grammar has no room for a mask, or needs the key
	}
	url.Set(edited, &b.tokens, nil)
	b.lostKeys = true
}
