// Package formattest helps to test a format.
package formattest

import (
	"bytes"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/format/cell"
)

// Describe returns all that steps and sinks can learn of a record.
func Describe(b *record.Batch, row record.Row) string {
	kind := b.Kinds[row]
	seen := fmt.Sprintf("kind %d on line %d: %q", kind, b.Origins[row].Line, b.Raw(row))
	switch kind {
	case record.URL:
		seen += fmt.Sprintf(" has %q at %+v, escaped %t, as written %t", b.URL(row), b.Origins[row], b.Flags[row]&record.Escaped != 0, b.IsAsWritten(row))
		b.Syntax.Values(b, row, func(v cell.Value) {
			if v.Text != "" {
				seen += fmt.Sprintf(", value %q at %v", v.Text, v.AppendWritten(nil, cell.Span{End: len(v.Text)}))
			}
		})
	case record.Broken:
		seen += fmt.Sprintf(" %s at %d", b.Verdicts[row].Problem, b.FaultCol(row))
	case record.Empty, record.Short:
	default:
		return seen
	}
	slot, hasRoom := b.Syntax.Slot(b, row)
	return seen + fmt.Sprintf(", slot %v %t, rewritten %q", slot, hasRoom, b.Syntax.AppendRewritten(nil, b, row))
}

// Split describes the records of a block. With plain set, a format takes its plain way.
func Split(s format.Source, data []byte, plain bool) (records []string) {
	b := record.NewBatch(func(b *record.Batch) bool {
		for _, row := range b.Selected {
			records = append(records, Describe(b, row))
		}
		return true
	})
	Splitter(s, data, plain, b)()
	return records
}

// Splitter returns a function that splits a block into a batch, as often as it is called.
func Splitter(s format.Source, data []byte, plain bool, b *record.Batch) func() {
	const spareRoom = 128 << 10
	block := &input.Block{Data: append(make([]byte, 0, len(data)+spareRoom), data...), FirstLine: 1, MayHaveLoneCR: plain}
	var reader format.Reader
	return func() {
		reader = s.Reader(block, reader)
		b.Begin("file", block.Data, reader)
		reader.Split(block, b)
		b.Flush()
	}
}

// WithoutLoneCR returns a text that may take a format's fast way.
func WithoutLoneCR(data []byte) (plain []byte) {
	for line := range lines.All(data) {
		if bytes.HasSuffix(line, []byte("\r")) || bytes.HasSuffix(line, []byte("\r\r\n")) {
			line = line[:lines.Length(line)]
		}
		plain = append(plain, line...)
	}
	return plain
}
