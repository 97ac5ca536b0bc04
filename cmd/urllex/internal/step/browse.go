package step

// A browser's answer is no grammar's, but a job under --grammar whatwg has
// [Browser] as its grammar. Sources scan with that, so in a job that looks only at
// rejects, most URLs need nothing else. [Browse] is then its [Diagnose].

import (
	"bytes"
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/whatwg"
)

// Browser stands for the WHATWG URL Standard. A browser takes all that it accepts, and more.
var Browser = browser.Plain

var parsers = sync.Pool{New: func() any { return new(whatwg.Parser) }}

// Browse rewrites each URL as a browser would write it, or rejects it as one would.
func Browse(b *record.Batch) {
	parser := parsers.Get().(*whatwg.Parser)
	defer parsers.Put(parser)
	for i := range b.Records {
		if r := &b.Records[i]; r.Passed() {
			browse(parser, b, r)
		}
	}
}

func browse(parser *whatwg.Parser, b *record.Batch, r *record.Record) {
	href, ok := parser.Scan(&r.Tokens, r.URL)
	if !ok {
		fault := parser.Fault()
		r.Reject(fault.Reason, fault.Offset, fault.Message())
		return
	}
	if bytes.Equal(href, r.URL) {
		return
	}
	r.Secrets = masked.AppendLoosePassword(r.Secrets, text.View(r.URL), text.View(href), &r.Tokens)
	r.URL = b.Keep(text.View(href))
	r.Escaped = true
	r.IsDull = false
}

// browserWouldPass is [Policy.WouldPass] for [Browser].
func (p *Policy) browserWouldPass(url []byte) bool {
	if bytes.IndexByte(url, ':') < 0 {
		return false
	}
	var tokens urllex.Tokens
	Browser.Scan(&tokens, url)
	if browser.HeadLength(&tokens, text.View(url)) > 0 {
		return p.allows(url, &tokens)
	}
	parser := parsers.Get().(*whatwg.Parser)
	defer parsers.Put(parser)
	href, ok := parser.Scan(&tokens, url)
	return ok && p.allows(href, &tokens)
}
