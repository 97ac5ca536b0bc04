package urllexprocessor

// Some paths, such as a webhook's, are secret only on their host. A record often has the
// two apart, so each bare path in it is also searched as if on each host that it names.

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/redact"
)

// These bound the work on a hostile record.
const (
	mostHosts   = 8
	longestHost = 254
)

// recordHosts are the hosts that a record names. Few records need them, so they are read late.
type recordHosts struct {
	attributes pcommon.Map
	isUnread   bool
	names      []string
}

// forget is for text that belongs to no record.
func (h *recordHosts) forget() {
	h.isUnread = false
	h.names = h.names[:0]
}

func (h *recordHosts) use(attributes pcommon.Map) {
	h.attributes = attributes
	h.isUnread = true
}

// add keeps only a name, as a colon in an address would seem to start a password.
func (h *recordHosts) add(host string) {
	host, _, _ = strings.Cut(host, ":")
	if host != "" && len(host) <= longestHost && len(h.names) < mostHosts && !slices.Contains(h.names, host) {
		h.names = append(h.names, host)
	}
}

func (b *batch) hostNames() []string {
	h := &b.hosts
	if !h.isUnread {
		return h.names
	}
	h.forget()
	if b.hasURL {
		host, _ := b.subject.URL.Token(urllex.Host)
		h.add(host)
	}
	for key, value := range h.attributes.All() {
		if key == "server.address" || key == "http.host" || strings.HasSuffix(key, "url.domain") {
			h.add(value.Str())
		}
	}
	return h.names
}

// pathSecrets returns the secrets of the bare paths in s, in no order.
func (b *batch) pathSecrets(s string) (secrets []redact.Range) {
	const wordEnds = " \t\r\n\"'"
	for end := 0; ; {
		slash := strings.IndexByte(s[end:], '/')
		if slash < 0 {
			return secrets
		}
		start := end + slash
		isBare := start == 0 || strings.IndexByte(wordEnds+"=", s[start-1]) >= 0
		end = len(s)
		if length := strings.IndexAny(s[start:], wordEnds+`?#\`); length >= 0 {
			end = start + length
		}
		if isBare {
			secrets = b.appendSecretsOnHosts(secrets, s[start:end], start)
		}
	}
}

// targetSecrets is pathSecrets for one URL, which has none if it has a host of its own.
func (b *batch) targetSecrets(url string) []redact.Range {
	if url[0] != '/' || b.redactor == nil {
		return nil
	}
	return merged(b.pathSecrets(url))
}

func (b *batch) appendSecretsOnHosts(secrets []redact.Range, path string, offset int) []redact.Range {
	for _, host := range b.hostNames() {
		for _, secret := range b.secretsAfter("//"+host, path) {
			secrets = append(secrets, redact.Range{Start: offset + secret.Start, End: offset + secret.End})
		}
	}
	return secrets
}
