package urllexprocessor

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/scheme"
	"github.com/urllex/urllex/urlutil"
)

// attributeWriter writes one attribute of the semantic conventions, if the URL has it.
type attributeWriter struct {
	name  string
	write func(b *batch, to pcommon.Map, key string)
}

var attributeWriters = []attributeWriter{
	{"url.full", (*batch).writeFull},
	{"url.scheme", lowerToken(urllex.Scheme)},
	{"url.domain", lowerToken(urllex.Host)}, // with the brackets of an IPv6 address, as the conventions ask
	{"url.port", (*batch).writePort},
	{"url.path", token(urllex.Path)},
	{"url.query", token(urllex.Query)},
	{"url.fragment", token(urllex.Fragment)},
	{"url.extension", (*batch).writeExtension},
	{"url.registered_domain", (*batch).writeRegisteredDomain},
}

func attributeNames() (names []string) {
	for _, w := range attributeWriters {
		names = append(names, w.name)
	}
	return names
}

func putUnlessEmpty(to pcommon.Map, key, value string) {
	if value != "" {
		to.PutStr(key, value)
	}
}

func token(k urllex.Token) func(*batch, pcommon.Map, string) {
	return func(b *batch, to pcommon.Map, key string) {
		span, _ := b.tokens.Span(k)
		putUnlessEmpty(to, key, b.show(span))
	}
}

func lowerToken(k urllex.Token) func(*batch, pcommon.Map, string) {
	return func(b *batch, to pcommon.Map, key string) {
		span, _ := b.tokens.Span(k)
		value := b.show(span)
		if !b.hides(span) && !strings.Contains(value, "%") { // the case of an IPv6 zone matters
			value = strings.ToLower(value)
		}
		putUnlessEmpty(to, key, value)
	}
}

// writeFull follows the conventions: url.full is absolute, and has no user name either.
func (b *batch) writeFull(to pcommon.Map, key string) {
	if _, absolute := b.tokens.Span(urllex.Scheme); !absolute || !b.tokens.Valid() {
		return
	}
	user, _ := b.tokens.Span(urllex.User)
	if user.Start == user.End || b.redactor == nil {
		to.PutStr(key, b.show(urllex.Span{End: len(b.src)}))
		return
	}
	to.PutStr(key, b.show(urllex.Span{End: user.Start})+redact.Mask+b.show(urllex.Span{Start: user.End, End: len(b.src)}))
}

func (b *batch) writePort(to pcommon.Map, key string) {
	if span, _ := b.tokens.Span(urllex.Port); span.Start < span.End && !b.hides(span) {
		if port, err := scheme.Port(urllex.NewURL(b.src, &b.tokens)); err == nil {
			to.PutInt(key, int64(port))
		}
	}
}

func (b *batch) writeExtension(to pcommon.Map, key string) {
	path, _ := b.tokens.Span(urllex.Path)
	putUnlessEmpty(to, key, urlutil.Extension(b.show(path)))
}

func (b *batch) writeRegisteredDomain(to pcommon.Map, key string) {
	span, _ := b.tokens.Span(urllex.Host)
	if span.Start == span.End || b.hides(span) {
		return
	}
	b.buf = domain.AppendRegistered(b.buf[:0], urllex.NewURL(b.src, &b.tokens))
	putUnlessEmpty(to, key, string(b.buf))
}
