package masked

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/redact"
)

// AppendLoosePassword appends where an href, a URL as a browser has rewritten it,
// holds a password that the browser took for something else. Of "http://u:80#x@h"
// it makes "http://u/#x@h", in which no rule sees one.
func AppendLoosePassword(known []redact.Range, written, href string, hrefTokens *urllex.Tokens) []redact.Range {
	if !strings.Contains(written, "@") {
		return known
	}
	var room [4]redact.Secret
	for _, secret := range new(redact.Redactor).AppendURLSecrets(room[:0], written) {
		if secret.Kind == redact.Password && strings.ContainsAny(written[secret.Start:secret.End], `/\?#`) {
			host, _ := hrefTokens.Span(urllex.Host)
			return append(known, redact.Range{Start: host.End + 1, End: strings.LastIndexByte(href, '@')})
		}
	}
	return known
}
