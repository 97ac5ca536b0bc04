package step

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// TargetsAsLinks is for the requests of a log, before a browser is to resolve them.
func TargetsAsLinks() Step {
	return shared(func(b *record.Batch) {
		for _, row := range b.Selected {
			if prefix := linkPrefix(b.URL(row)); prefix != "" {
				b.AddToFront(row, prefix)
			}
		}
	})
}

// linkPrefix returns what must stand before a request's target, for a browser to
// read it as the server did.
func linkPrefix(target []byte) string {
	if startsLikeHost(target) {
		return "/." // so that it stays a path
	}
	var tokens urllex.Tokens
	urllex.Target.Scan(&tokens, target)
	host, hasHost := tokens.Span(urllex.Host)
	if tokens.Valid() && hasHost && host.Start == 0 {
		return "//" // so that CONNECT's host:443 is neither a scheme nor a path
	}
	return ""
}

// startsLikeHost reports whether a browser would read a host after a link's first slashes.
func startsLikeHost(link []byte) bool {
	isSlash := func(b byte) bool { return b == '/' || b == '\\' }
	return len(link) > 1 && link[0] == '/' && (isSlash(link[1]) || link[1] < ' ')
}
