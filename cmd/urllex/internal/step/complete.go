package step

import (
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/schemes"
)

// DefaultScheme puts a scheme before each URL that has none.
func DefaultScheme(j judge.Judge, name string) Step {
	return shared(func(b *record.Batch) {
		for _, row := range b.Selected {
			url := text.View(b.URL(row))
			if b.Kinds[row] != record.URL || startsAsWebURL(url) {
				continue
			}
			prefix := missingPrefix(url)
			if j.Repairs() {
				prefix = browserPrefix(name, url, false)
			}
			if prefix != "" {
				b.AddToFront(row, name+prefix)
			}
		}
	})
}

// startsAsWebURL picks the URLs, by far the most, that need neither a scheme nor a base.
func startsAsWebURL(url string) bool { return text.WebPrefix(url) > 0 }

// missingPrefix returns what goes between a default scheme and a URL, or "" if
// the URL is not to get one.
func missingPrefix(url string) string {
	switch {
	case strings.HasPrefix(url, "//"):
		return ":"
	case schemes.StartsWithHost(url):
		return "://"
	}
	return ""
}

// browserPrefix is [missingPrefix] for a browser, which would make a host of
// nearly any text. With a base, a link may also be relative.
func browserPrefix(scheme, link string, hasBase bool) string {
	if scheme == "" {
		return ""
	}
	if schemes.Lookup(scheme).Special {
		link = strings.ReplaceAll(link, `\`, "/")
	}
	prefix := missingPrefix(link)
	if prefix == "" || onlyLooksLikeHost(link) || hasBase && !isClearlyHost(link) {
		return ""
	}
	return prefix
}

// onlyLooksLikeHost picks "../a", "https:u:p@example.com", which lacks only its
// slashes, and numbers such as "3.14" and "12:30", which would become addresses.
func onlyLooksLikeHost(link string) bool {
	name, rest, hasColon := strings.Cut(firstSegment(link), ":")
	if strings.HasPrefix(name, ".") || hasColon && schemes.Lookup(name).View == schemes.HTTP {
		return true
	}
	hasLogin := strings.Contains(name, "@") || strings.Contains(rest, "@")
	return !hasLogin && hosts.EndsInNumber(name) && strings.Count(name, ".") < 3
}

func firstSegment(link string) string {
	if end := strings.IndexAny(link, "/?#"); end >= 0 {
		return link[:end]
	}
	return link
}
