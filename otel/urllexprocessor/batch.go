package urllexprocessor

import (
	"bytes"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

// The attributes that a record with an invalid URL gains.
const (
	reasonKey = "urllex.reason"
	offsetKey = "urllex.offset"
)

// batch is the working memory for one call. The subject's strings are lasting
// ones, so an attribute can keep them.
type batch struct {
	*urlProcessor
	finder find.Finder
	counts [len(resultNames)]int64

	// The URL in hand.
	src     string
	tokens  urllex.Tokens
	subject field.Subject

	secrets []redact.Range
	buf     []byte
}

func (b *batch) process(source pcommon.Value, hasSource bool, attributes pcommon.Map) {
	outcome, tooLong := missing, false
	switch {
	case !hasSource:
	case source.Type() != pcommon.ValueTypeStr:
		b.redactValue(source)
	case b.config.Find:
		outcome, tooLong = b.findFirst(source.Str())
		b.redactValue(source)
	default:
		outcome = b.takeWhole(source)
	}
	b.counts[outcome]++
	if b.redactor != nil {
		for _, name := range b.config.RedactAttributes {
			if value, ok := attributes.Get(name); ok {
				b.redactAttribute(name, value)
			}
		}
	}
	if outcome != missing {
		b.write(attributes, tooLong)
	}
}

func (b *batch) takeWhole(source pcommon.Value) result {
	written := source.Str()
	b.src = strings.Trim(written, " \t\r\n")
	if b.src == "" {
		return missing
	}
	b.grammar.ScanString(&b.tokens, b.src)
	url := b.subject.URL
	url.Set(b.src, &b.tokens, nil)
	if url.HasSecrets() {
		source.SetStr(strings.Replace(written, b.src, url.Text(), 1))
	}
	return b.verdict()
}

func (b *batch) findFirst(text string) (_ result, tooLong bool) {
	for m := range b.finder.AllString(text) {
		b.src = string(m.Value)
		b.tokens = m.Tokens
		b.secrets = b.secrets[:0]
		if b.redactor != nil && m.Embedded {
			b.secrets = m.AppendSecrets(b.secrets, b.redactor)
		}
		b.subject.URL.Set(b.src, &b.tokens, b.secrets)
		return b.verdict(), m.TooLong
	}
	return missing, false
}

func (b *batch) verdict() result {
	if b.tokens.Valid() {
		return valid
	}
	return invalid
}

func (b *batch) write(attributes pcommon.Map, tooLong bool) {
	attributes.EnsureCapacity(attributes.Len() + b.expectedAttributes())
	for i := range b.fields {
		f := &b.fields[i]
		switch value := f.Read(&b.subject); {
		case value.Kind == field.Number:
			attributes.PutInt(f.Attribute, int64(value.Number))
		case value.Text != "":
			attributes.PutStr(f.Attribute, value.Text)
		}
	}
	if b.tokens.Valid() {
		return
	}
	fault, _ := urllex.Diagnose(b.grammar, b.src)
	if tooLong {
		fault.Reason = urllex.TooLong
	}
	attributes.PutStr(reasonKey, string(fault.Reason))
	attributes.PutInt(offsetKey, int64(fault.Offset))
}

// expectedAttributes is enough for most URLs to grow the map only once.
func (b *batch) expectedAttributes() int {
	if _, hasHost := b.tokens.Span(urllex.Host); hasHost {
		return min(len(b.fields), 7)
	}
	return min(len(b.fields), 3)
}

// queryKey is the attribute that holds a query without its '?'.
const queryKey = "url.query"

func (b *batch) redactAttribute(name string, value pcommon.Value) {
	if name == queryKey && value.Type() == pcommon.ValueTypeStr {
		value.SetStr(b.redactor.Query(value.Str()))
		return
	}
	b.redactValue(value)
}

// redactValue hides the secrets of all the text in a value.
func (b *batch) redactValue(value pcommon.Value) {
	if b.redactor == nil {
		return
	}
	switch value.Type() {
	case pcommon.ValueTypeStr:
		if hidden := b.redactor.String(value.Str()); hidden != value.Str() {
			value.SetStr(hidden)
		}
	case pcommon.ValueTypeBytes:
		raw := value.Bytes().AsRaw()
		b.buf = b.redactor.Append(b.buf[:0], raw)
		if !bytes.Equal(b.buf, raw) {
			value.SetEmptyBytes().FromRaw(b.buf) // which copies
		}
	case pcommon.ValueTypeMap:
		for _, inner := range value.Map().All() {
			b.redactValue(inner)
		}
	case pcommon.ValueTypeSlice:
		for _, inner := range value.Slice().All() {
			b.redactValue(inner)
		}
	default:
	}
}
