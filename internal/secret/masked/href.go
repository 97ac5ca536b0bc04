package masked

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/redact"
)

// AppendLostSecrets appends where an href, a URL as a browser has rewritten it, holds secrets
// that no rule would see there any more.
//
// A browser may take a password for something else: of "http://u:80#x@h" it makes "http://u/#x@h".
// It also puts the scheme and the host in lower case, and with them any token that stands there.
func AppendLostSecrets(known []redact.Range, written, href string, hrefTokens *urllex.Tokens) []redact.Range {
	scheme, _ := hrefTokens.Span(urllex.Scheme)
	host, hasHost := hrefTokens.Span(urllex.Host)
	if strings.HasPrefix(written, href[:max(scheme.End, host.End)]) && !strings.Contains(written, "@") {
		return known
	}
	schemeEnd, writtenHost := splitHead(written)
	var room [4]redact.Secret
	for _, secret := range new(redact.Redactor).AppendURLSecrets(room[:0], written) {
		switch {
		case secret.Kind == redact.Password && strings.ContainsAny(written[secret.Start:secret.End], `/\?#`):
			known = append(known, redact.Range{Start: host.End + 1, End: strings.LastIndexByte(href, '@')})
		case secret.Start < schemeEnd:
			known = append(known, redact.Range(scheme))
		case hasHost && secret.Start >= writtenHost.Start && secret.Start < writtenHost.End:
			known = append(known, redact.Range(host))
		}
	}
	return known
}

// splitHead returns where a URL's scheme ends, and where a browser finds its host and port.
func splitHead(url string) (schemeEnd int, host urllex.Span) {
	scheme, rest, _ := strings.Cut(url, ":")
	rest = strings.TrimLeft(rest, "/\\\t\r\n")
	start := len(url) - len(rest)
	if length := strings.IndexAny(rest, `/\?#`); length >= 0 {
		rest = rest[:length]
	}
	return len(scheme), urllex.Span{Start: start + strings.LastIndexByte(rest, '@') + 1, End: start + len(rest)}
}
