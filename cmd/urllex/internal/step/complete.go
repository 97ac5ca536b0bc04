package step

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/internal/text"
)

// DefaultScheme puts a scheme before each URL that has none, and scans it again.
func DefaultScheme(g *urllex.Grammar, name string) Step {
	return func(b *record.Batch) {
		for i := range b.Records {
			r := &b.Records[i]
			switch url := text.View(r.URL); {
			case strings.HasPrefix(url, "//"):
				r.URL = b.Keep(name, ":", url)
				r.Added = int32(len(name) + len(":"))
			case startsWithHost(url):
				r.URL = b.Keep(name, "://", url)
				r.Added = int32(len(name) + len("://"))
			default:
				continue
			}
			r.IsDull = false
			g.Scan(&r.Tokens, r.URL)
		}
	}
}

// startsWithHost tells "example.com:8080/a" from "urn:a", and from a word
// such as "N/A" that a scheme would make valid.
func startsWithHost(url string) bool {
	if end := strings.IndexAny(url, "/?#"); end >= 0 {
		if end == 0 || strings.HasSuffix(url[:end+1], ":/") {
			return false
		}
		url = url[:end]
	}
	name, rest, hasColon := strings.Cut(url, ":")
	if hasColon && schemes.Lookup(name).Opaque {
		return false
	}
	return strings.EqualFold(name, "localhost") || strings.ContainsAny(name, ".[@") || text.AllDigits(rest) || strings.Contains(rest, "@")
}
