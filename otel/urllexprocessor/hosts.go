package urllexprocessor

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/secret/inrecord"
	"github.com/urllex/urllex/redact"
)

// recordHosts are the hosts that a record names. Few records need them, so they are read late.
type recordHosts struct {
	inrecord.Hosts

	attributes pcommon.Map
	isUnread   bool
}

// forget is for text that belongs to no record.
func (h *recordHosts) forget() {
	h.isUnread = false
	h.Forget()
}

func (h *recordHosts) use(attributes pcommon.Map) {
	h.attributes = attributes
	h.isUnread = true
}

func (b *batch) readHosts() {
	h := &b.hosts
	h.forget()
	if r := b.inHand; r != nil && r.hasURL {
		h.Add(b.subject.Token(r.row, urllex.Host))
	}
	for key, value := range h.attributes.All() {
		if key == "server.address" || key == "http.host" || strings.HasSuffix(key, "url.domain") {
			h.Add(value.Str())
		}
	}
}

// pathSecrets returns the secrets that the bare paths in s have on the record's hosts, in no order.
func (b *batch) pathSecrets(s string) []redact.Range {
	if b.hosts.isUnread && inrecord.HasBarePath(s) {
		b.readHosts()
	}
	return b.hosts.AppendPathSecrets(nil, b.redactor, s)
}

// targetSecrets is pathSecrets for one URL, which has none if it has a host of its own.
func (b *batch) targetSecrets(url string) []redact.Range {
	if url[0] != '/' || b.redactor == nil {
		return nil
	}
	return merged(b.pathSecrets(url))
}

// merged sorts ranges, and joins those that overlap or touch.
func merged(ranges []redact.Range) []redact.Range {
	slices.SortFunc(ranges, func(a, b redact.Range) int { return a.Start - b.Start })
	apart := ranges[:0]
	for _, r := range ranges {
		last := len(apart) - 1
		if last >= 0 && r.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, r.End)
		} else {
			apart = append(apart, r)
		}
	}
	return apart
}
