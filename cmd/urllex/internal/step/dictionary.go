package step

import (
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/judge"
)

// judgedDictionary holds a judge's results for a whole dictionary, so that each of its URLs is scanned once.
type judgedDictionary struct {
	judge   judge.Judge
	scanner judge.Scanner

	of     *record.Dictionary
	tokens []urllex.Tokens
	judged [][]byte
	picked [record.Capacity][]byte
}

// isFromDictionary reports whether the batch has one, and no step has changed a URL.
func isFromDictionary(b *record.Batch) bool {
	d := b.Dictionary
	return d != nil && !slices.ContainsFunc(b.Selected, func(row record.Row) bool {
		entry := b.Entries[row]
		return b.Kinds[row] == record.URL && (b.Starts[row] != d.Starts[entry] || b.Ends[row] != d.Ends[entry])
	})
}

// lookUp does for a batch what [judge.Scanner.ScanColumn] would.
func (d *judgedDictionary) lookUp(b *record.Batch) (judged [][]byte) {
	if d.of != b.Dictionary {
		d.scan(b)
	}
	for _, row := range b.Selected {
		if b.Kinds[row] != record.URL {
			b.Tokens[row] = urllex.Tokens{}
			d.picked[row] = nil
			continue
		}
		b.Tokens[row] = d.tokens[b.Entries[row]]
		if d.judged != nil {
			d.picked[row] = d.judged[b.Entries[row]]
		}
	}
	if d.judged == nil {
		return nil
	}
	return d.picked[:]
}

func (d *judgedDictionary) scan(b *record.Batch) {
	if d.scanner == nil {
		d.scanner = d.judge.NewScanner()
	}
	d.of = b.Dictionary
	d.tokens = slices.Grow(d.tokens[:0], len(d.of.Starts))[:len(d.of.Starts)]
	d.judged = d.scanner.ScanColumn(d.tokens, b.Text, d.of.Starts, d.of.Ends)
}
