package source

import (
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
)

// markDull marks the URLs of a batch that are dull, as [masked.Sieve] defines that.
// It sieves a copy of them, as most of a log or a table is other text.
func (o *Options) markDull(r *Reader) {
	if !o.Printed {
		return
	}
	joined := r.value[:0]
	for i := range r.Records {
		joined = append(joined, r.Records[i].URL...)
		joined = append(joined, '\n')
	}
	r.value = joined
	sieve := masked.Sieve{Text: text.View(joined)}
	start := 0
	for i := range r.Records {
		added := &r.Records[i]
		end := start + len(added.URL)
		// An escape may have been a line feed, which the sieve lets pass.
		added.IsDull = !added.Escaped && sieve.IsDull(start, end)
		start = end + 1
	}
}
