package main

import (
	"net/url"
	"path/filepath"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/redact"
)

// secretsSuite times the search for secrets, beside net/url's parse. What it accepts
// are the lines that have a secret.
func secretsSuite(files []string) {
	if len(files) == 0 {
		for _, generate := range []func() corpus.Corpus{corpus.Web, corpus.Pages, corpus.Requests} {
			compareSecrets(generate())
		}
	}
	for _, file := range files {
		compareSecrets(corpus.New(filepath.Base(file), readLines(file)))
	}
}

func compareSecrets(c corpus.Corpus) {
	standard := redact.New()
	own := must(redact.Policy{SecretKeys: []string{"x-*", "*_nonce", "email"}, SecretPaths: []string{"/reset/{secret}"}}.NewRedactor())
	ranges := make([]redact.Range, 0, 64)
	report(c, []measure.Contender{
		{Name: "net/url", Pass: measure.NetURL(url.Parse, c.URLs)},
		{Name: "AppendURLRanges", Pass: each(c.URLs, func(u string) bool { return len(standard.AppendURLRanges(ranges, u)) > 0 })},
		{Name: "AppendURLRanges, own rules", Pass: each(c.URLs, func(u string) bool { return len(own.AppendURLRanges(ranges, u)) > 0 })},
		{Name: "AppendRanges", Pass: each(c.URLs, func(u string) bool { return len(standard.AppendRanges(ranges, u)) > 0 })},
	})
}
