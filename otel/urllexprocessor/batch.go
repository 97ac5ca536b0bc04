package urllexprocessor

import (
	"bytes"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/redact"
)

// The attributes that a record with an invalid URL gains.
const (
	reasonKey = "urllex.reason"
	offsetKey = "urllex.offset"
)

// batch is the working memory for one call. Attributes are slices of strings, or
// copies, so none aliases it.
type batch struct {
	*urlProcessor
	finder find.Finder
	counts [len(resultNames)]int64

	// The URL in hand.
	src     string
	tokens  urllex.Tokens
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
				b.redactValue(value)
			}
		}
	}
	if outcome != missing {
		b.write(attributes, tooLong)
	}
}

func (b *batch) takeWhole(source pcommon.Value) result {
	written := source.Str()
	if b.src = strings.Trim(written, " \t\r\n"); b.src == "" {
		return missing
	}
	b.grammar.ScanString(&b.tokens, b.src)
	if b.secrets = b.secrets[:0]; b.redactor != nil {
		password, _ := b.tokens.Span(urllex.Password)
		b.secrets = b.redactor.AppendURLRanges(b.secrets, b.src, redact.Range(password))
	}
	if len(b.secrets) > 0 {
		source.SetStr(strings.Replace(written, b.src, b.show(urllex.Span{End: len(b.src)}), 1))
	}
	return b.verdict()
}

func (b *batch) findFirst(text string) (_ result, tooLong bool) {
	for m := range b.finder.AllString(text) {
		b.src, b.tokens, b.secrets = string(m.Value), m.Tokens, b.secrets[:0]
		if b.redactor != nil {
			b.secrets = m.AppendSecrets(b.secrets, b.redactor)
		}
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
	for _, w := range b.writers {
		w.write(b, attributes, w.name)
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
		return min(len(b.writers), 7)
	}
	return min(len(b.writers), 3)
}

func (b *batch) hides(span urllex.Span) bool {
	for _, secret := range b.secrets {
		if max(secret.Start, span.Start) < min(secret.End, span.End) {
			return true
		}
	}
	return false
}

// show returns part of the URL, with its secrets hidden.
func (b *batch) show(span urllex.Span) string {
	if !b.hides(span) {
		return b.src[span.Start:span.End]
	}
	b.buf = redact.AppendMasked(b.buf[:0], b.src, redact.Range(span), b.secrets)
	return string(b.buf)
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
		if b.buf = b.redactor.Append(b.buf[:0], raw); !bytes.Equal(b.buf, raw) {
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
