package urllexprocessor

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

// The attributes that a record with an invalid URL gains.
const (
	reasonKey = "urllex.reason"
	offsetKey = "urllex.offset"
)

// output is an attribute that is written.
type output struct {
	key   string
	read  func(*field.Subject) field.Value
	part  field.Part
	holds content
}

// write adds the attributes of the URL in hand. It counts them first, so that the map
// grows once and no more than it must: most of the time goes to pdata's memory.
func (b *batch) write(attributes pcommon.Map) {
	var parts field.Parts
	if b.overwrites && !b.lostKeys && parts.Cut(b.subject.URL) {
		b.writeParts(attributes, &parts)
		return
	}
	count := 0
	for i := range b.outputs {
		b.values[i] = b.read(&b.outputs[i])
		if b.values[i].Kind != field.Absent {
			count++
		}
	}
	if !b.verdict.Passed() {
		count += 2
	}
	attributes.EnsureCapacity(attributes.Len() + count)
	for i := range b.outputs {
		b.put(attributes, &b.outputs[i], &b.values[i])
	}
	if b.verdict.Passed() {
		return
	}
	b.put(attributes, &output{key: b.reasonKey}, &field.Value{Kind: field.Text, Text: string(b.verdict.Reason)})
	if b.verdict.Reason != badRecord {
		b.put(attributes, &output{key: b.offsetKey}, &field.Value{Kind: field.Number, Number: b.verdict.Offset})
	}
}

// writeParts is write for a simple URL, of which few attributes have to be read.
func (b *batch) writeParts(attributes pcommon.Map, parts *field.Parts) {
	// A bit for each of the dozen outputs that is present, so that only the loop's end is a guess for the CPU.
	var present uint
	for i := range b.outputs {
		part := b.outputs[i].part
		present |= bitIf(part == field.NoPart) << i
		present |= bitIf(parts[part] != "") << i
	}
	attributes.EnsureCapacity(attributes.Len() + bits.OnesCount(present))
	for ; present != 0; present &= present - 1 {
		out := &b.outputs[bits.TrailingZeros(present)]
		if out.part != field.NoPart {
			attributes.PutStr(out.key, parts[out.part])
			continue
		}
		value := b.read(out)
		b.put(attributes, out, &value)
	}
}

func bitIf(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}

func (b *batch) read(out *output) field.Value {
	value := out.read(&b.subject)
	switch {
	case value.Kind == field.Text && value.Text == "":
		return field.Value{}
	case out.holds == fullURL && b.redactor != nil && strings.IndexByte(value.Text, '@') >= 0:
		// A login need not be a token: rfc1738 leaves that of an unknown scheme in the path.
		b.secrets = b.loginRedactor.AppendURLRanges(b.secrets[:0], value.Text)
		b.buf = b.loginRedactor.AppendMasked(b.buf[:0], value.Text, redact.Range{End: len(value.Text)}, b.secrets)
		value.Text = string(b.buf)
	}
	value.Text = asUTF8(value.Text)
	return value
}

// asUTF8 writes each byte that is no UTF-8 as %HH. A log's \xE9 gives one, and
// protobuf would make a backend refuse the whole batch for it.
func asUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var valid []byte
	for s != "" {
		char, size := utf8.DecodeRuneInString(s)
		if char == utf8.RuneError && size == 1 {
			valid = text.AppendEscape(valid, s[0])
		} else {
			valid = append(valid, s[:size]...)
		}
		s = s[size:]
	}
	return string(valid)
}

func (b *batch) put(attributes pcommon.Map, out *output, value *field.Value) {
	if !b.overwrites {
		if _, exists := attributes.Get(out.key); exists {
			return
		}
	}
	switch {
	case value.Kind == field.Text:
		attributes.PutStr(out.key, value.Text)
	case value.Kind == field.Number:
		attributes.PutInt(out.key, int64(value.Number))
	case b.lostKeys && out.holds == bareQuery:
		attributes.Remove(out.key) // all of the query was dropped
	}
}
