package urllexprocessor

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

// The attributes that a record with an invalid URL gains.
const (
	reasonKey = "urllex.reason"
	offsetKey = "urllex.offset"
)

// output is an attribute that is written. Its values are the column with the same index.
type output struct {
	key   string
	holds content
}

// write adds the attributes of a record's URL. It counts them first, so that the map
// grows once and no more than it must: most of the time goes to pdata's memory.
func (b *batch) write(r *record) {
	// A bit for each of the dozen outputs that is present, so that only the loop's end is a guess for the CPU.
	var present uint
	for i := range b.outputs {
		span := b.table.Columns[i].Spans[r.row]
		present |= bitIf(span.Start < span.End) << i
	}
	verdict := &b.urls.verdicts[r.row]
	r.attributes.EnsureCapacity(r.attributes.Len() + bits.OnesCount(present) + 2*int(bitIf(!verdict.Passed())))
	for ; present != 0; present &= present - 1 {
		b.putOutput(r, bits.TrailingZeros(present))
	}
	if changed := b.changedURL(r); changed != nil && changed.LostKeys() && changed.Token(urllex.Query) == "" && b.overwrites && b.writesQuery() {
		r.attributes.Remove(b.queryKey) // all of the query was dropped
	}
	if verdict.Passed() {
		return
	}
	b.putStr(r.attributes, b.reasonKey, string(verdict.Reason))
	if verdict.Reason != badRecord {
		b.putInt(r.attributes, b.offsetKey, verdict.Offset)
	}
}

func (p *plan) writesQuery() bool {
	return slices.ContainsFunc(p.outputs, func(out output) bool { return out.holds == bareQuery })
}

func bitIf(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}

// value returns a string that an attribute can keep.
func (b *batch) value(column int, r *record) (value string) {
	span := b.table.Columns[column].Spans[r.row]
	if span.Start >= b.valuesStart {
		value = b.values[span.Start-b.valuesStart : span.End-b.valuesStart]
	} else if span.End > 0 && b.subject.Changed(r.row) == nil { // the text of a changed URL has its secrets
		start := b.subject.Place(r.row).Start
		value = r.text[span.Start-start : span.End-start]
	}
	// A piece of valid UTF-8 is valid unless it cuts a character.
	if b.isUTF8 && value != "" && value[0] < utf8.RuneSelf && value[len(value)-1] < utf8.RuneSelf {
		return value
	}
	return asUTF8(value)
}

func (b *batch) putOutput(r *record, column int) {
	out, value := &b.outputs[column], b.value(column, r)
	switch {
	case b.fields[column].Type == field.IntegerType:
		number, _ := strconv.Atoi(value) // the field has written it
		b.putInt(r.attributes, out.key, number)
		return
	case column == b.routeColumn:
		value = b.cappedRoute(value)
	case out.holds == fullURL && b.redactor != nil && strings.IndexByte(value, '@') >= 0:
		// A login need not be a token: rfc1738 leaves that of an unknown scheme in the path.
		b.secrets = b.loginRedactor.AppendURLRanges(b.secrets[:0], value)
		b.buf = b.loginRedactor.AppendMasked(b.buf[:0], value, redact.Range{End: len(value)}, b.secrets)
		value = string(b.buf)
	}
	b.putStr(r.attributes, out.key, value)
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

func (p *plan) mayWrite(attributes pcommon.Map, key string) bool {
	if p.overwrites {
		return true
	}
	_, exists := attributes.Get(key)
	return !exists
}

func (p *plan) putStr(attributes pcommon.Map, key, value string) {
	if p.mayWrite(attributes, key) {
		attributes.PutStr(key, value)
	}
}

func (p *plan) putInt(attributes pcommon.Map, key string, value int) {
	if p.mayWrite(attributes, key) {
		attributes.PutInt(key, int64(value))
	}
}
