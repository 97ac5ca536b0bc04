package urllexprocessor

// The attributes that come from a log line, but not from its URL.

import (
	"fmt"
	"slices"
	"strconv"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/format/logformat"
)

// requestOutput is an attribute that is made of a field of the line.
type requestOutput struct {
	key, logField string
	value         func(written string) field.Value
}

var requestOutputs = []requestOutput{
	{"http.request.method", "method", methodValue},
	{"http.response.status_code", "status", statusValue},
}

// methodValue follows the conventions, by which a client cannot choose just any value.
func methodValue(written string) field.Value {
	if i := slices.Index(methods, written); i >= 0 {
		return field.Value{Kind: field.Text, Text: methods[i]}
	}
	return field.Value{Kind: field.Text, Text: "_OTHER"}
}

// statusValue has none for the 0 or -1 of a request that got no answer.
func statusValue(written string) field.Value {
	status, err := strconv.Atoi(written)
	if err != nil || status < 100 || status > 999 {
		return field.Value{}
	}
	return field.Value{Kind: field.Number, Number: status}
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

// writeRequest adds those of the line in hand, if it has been split.
func (b *batch) writeRequest(attributes pcommon.Map) {
	for i := 0; b.request != nil && i < len(b.requestOutputs); i++ {
		written, _, _ := b.request.Value(i) // a bad request has no method
		if written != "" {
			value := b.requestOutputs[i].value(written)
			b.put(attributes, &output{key: b.requestOutputs[i].key}, &value)
		}
	}
}
