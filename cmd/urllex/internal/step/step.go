// Package step holds what can happen to records between a source and the sinks.
// To add a step, write a function that returns a [Step], and give it a flag.
package step

import (
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Step judges, drops or rewrites the records of a batch. Several workers call it at once.
type Step func(b *record.Batch)

// Diagnose rejects the URLs that the grammar did not accept, with its reasons.
func Diagnose(g *urllex.Grammar) Step {
	if g == Browser {
		return Browse
	}
	// Go inlines nothing into a closure whose maker it has inlined, so the loop stands apart.
	return func(b *record.Batch) { diagnose(g, b.Records) }
}

func diagnose(g *urllex.Grammar, records []record.Record) {
	for i := range records {
		r := &records[i]
		if r.Tokens.Valid() || !r.Passed() {
			continue
		}
		r.Fault, _ = urllex.DiagnoseScanned(g, &r.Tokens, r.URL)
		r.Reject(r.Fault.Reason, r.Fault.Offset, "")
	}
}

// Reject is [Diagnose] for a job that shows no reasons.
func Reject(b *record.Batch) {
	for i := range b.Records {
		if r := &b.Records[i]; !r.Tokens.Valid() && r.Passed() {
			r.Reject(record.Undiagnosed, r.Tokens.Offset(), "")
		}
	}
}

// Judge returns the record of one URL that comes from no file.
func Judge(g *urllex.Grammar, url string) *record.Record {
	b := record.NewBatch()
	r := b.Add([]byte(url), nil, 1, 1)
	g.Scan(&r.Tokens, r.URL)
	Diagnose(g)(b)
	return r
}

// FailFast ends the job at the first reject.
func FailFast(b *record.Batch) {
	for i := range b.Records {
		if r := &b.Records[i]; !r.Passed() {
			b.Records = b.Records[:i+1]
			b.Unlisted = r.Before
			b.Final = true
			return
		}
	}
}

// KeepSchemes drops the records that start with another scheme, valid or not.
// One with no URL, as it is too long, stays.
func KeepSchemes(names []string) Step {
	return func(b *record.Batch) {
		kept := 0
		for i := range b.Records {
			url := text.View(b.Records[i].URL)
			written, _, _ := strings.Cut(url, ":")
			if url != "" && !isOneOf(written, names) {
				continue
			}
			if kept < i { // a swap, so that no two records share their Secrets' memory
				b.Records[kept], b.Records[i] = b.Records[i], b.Records[kept]
			}
			kept++
		}
		b.Records = b.Records[:kept]
	}
}

func isOneOf(scheme string, lowerNames []string) bool {
	return slices.ContainsFunc(lowerNames, func(name string) bool { return text.EqualLower(scheme, name) })
}
