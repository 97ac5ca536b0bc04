package main

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/redact"
)

// secretsSuite times the search for secrets, beside net/url's parse. What it accepts
// are the lines that have a secret.
func secretsSuite(files []string) {
	if len(files) == 0 {
		for _, generate := range []func() corpus.Corpus{corpus.Web, corpus.Pages, corpus.Requests} {
			compareWithSecretsAdded(generate())
		}
	}
	for _, file := range files {
		compareWithSecretsAdded(corpus.New(filepath.Base(file), readLines(file)))
	}
}

// compareWithSecretsAdded takes a list as it is, with a token in each URL, and with a password in each.
func compareWithSecretsAdded(c corpus.Corpus) {
	keys := []string{"token", "access_token", "api_key", "sig", "password", "authToken"}
	users := []string{"admin", "ann", "deploy"}
	random := rand.New(rand.NewPCG(1, 2))
	var tokens, passwords []string
	for _, u := range c.URLs {
		target, _, _ := strings.Cut(u, "#")
		opener := "?"
		if strings.Contains(target, "?") {
			opener = "&"
		}
		tokens = append(tokens, fmt.Sprintf("%s%s%s=%x%x", target, opener, keys[random.IntN(len(keys))], random.Uint64(), random.Uint64()))
		if scheme, rest, found := strings.Cut(u, "://"); found {
			passwords = append(passwords, fmt.Sprintf("%s://%s:%x@%s", scheme, users[random.IntN(len(users))], random.Uint64()>>random.IntN(32), rest))
		}
	}
	compareSecrets(c)
	compareSecrets(corpus.New(c.Name+" with tokens", tokens))
	if len(passwords) > 0 {
		compareSecrets(corpus.New(c.Name+" with passwords", passwords))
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
