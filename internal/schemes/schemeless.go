package schemes

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// StartsWithHost tells "example.com:8080/a" from "urn:a", and from a word
// such as "N/A" that a scheme would make valid.
func StartsWithHost(url string) bool {
	if end := strings.IndexAny(url, "/?#"); end >= 0 {
		if end == 0 || strings.HasSuffix(url[:end+1], ":/") {
			return false
		}
		url = url[:end]
	}
	name, rest, hasColon := strings.Cut(url, ":")
	if hasColon && Lookup(name).Opaque {
		return false
	}
	return strings.EqualFold(name, "localhost") || strings.ContainsAny(name, ".[@") || text.AllDigits(rest) || strings.Contains(rest, "@")
}
