package urllexprocessor

// The attributes that come from a log line, but not from its URL.

import (
	"fmt"
	"slices"
	"strconv"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/format/logformat"
)

// requestOutput is an attribute that is made of a field of the line.
type requestOutput struct {
	key, logField string
	put           func(b *batch, attributes pcommon.Map, key, written string)
}

var requestOutputs = []requestOutput{
	{"http.request.method", "method", (*batch).putMethod},
	{"http.response.status_code", "status", (*batch).putStatus},
}

// putStatus has none for the 0 or -1 of a request that got no answer.
func (b *batch) putStatus(attributes pcommon.Map, key, written string) {
	if status, err := strconv.Atoi(written); err == nil && status >= 100 && status <= 999 {
		b.putInt(attributes, key, status)
	}
}

func (p *plan) addRequestOutput(out requestOutput) error {
	hasField := func(l *logformat.Layout) bool { return new(logformat.Several).Use(l, []string{out.logField}) == nil }
	if !slices.ContainsFunc(p.layouts, hasField) {
		return fmt.Errorf("attributes: %s needs a log_format that has the field %s", out.key, out.logField)
	}
	out.key = p.prefix + out.key
	p.requestOutputs = append(p.requestOutputs, out)
	return nil
}

// writeRequest adds those of a record's line, if that fits a format.
func (b *batch) writeRequest(r *record) {
	if r.reader == nil || b.requestOutputs == nil || r.reader.request.Split(r.text) != nil {
		return
	}
	for i, out := range b.requestOutputs {
		if written, _, _ := r.reader.request.Value(i); written != "" { // a bad request has no method
			out.put(b, r.attributes, out.key, written)
		}
	}
}
