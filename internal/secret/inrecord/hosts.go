package inrecord

// Some paths, such as a webhook's, are secret only on their host. A record often has the
// two apart, so each bare path in it is also searched as if on each host that it names.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
)

// These bound the work on a hostile record.
const (
	mostHosts   = 8
	longestHost = 254
)

// Hosts are those that a record names. The zero value has none.
type Hosts struct {
	names  []string
	kept   []byte
	joined []byte
	found  []redact.Range
}

// Forget drops all hosts.
func (h *Hosts) Forget() {
	h.names = h.names[:0]
	h.kept = h.kept[:0]
}

// Add keeps only a name, as a colon in an address would seem to start a password.
func (h *Hosts) Add(host string) {
	host, _, _ = strings.Cut(host, ":")
	if host == "" || len(host) > longestHost || len(h.names) == mostHosts || slices.Contains(h.names, host) {
		return
	}
	start := len(h.kept)
	h.kept = append(h.kept, host...)
	h.names = append(h.names, text.View(h.kept[start:]))
}

// AddOfURL adds the host of a URL, if it has one.
func (h *Hosts) AddOfURL(url string) {
	var tokens urllex.Tokens
	urllex.Lenient.ScanString(&tokens, url)
	host, _ := tokens.Span(urllex.Host)
	h.Add(url[host.Start:host.End])
}

// HasBarePath reports whether a text has a path with no host before it.
func HasBarePath(src string) bool {
	start, _ := nextBarePath(src, 0)
	return start < len(src)
}

func nextBarePath(src string, from int) (start, end int) {
	const wordEnds = " \t\r\n\"'"
	for end = from; end < len(src); {
		start = text.IndexFrom(src, end, '/')
		end = len(src)
		length := strings.IndexAny(src[start:], wordEnds+`?#\`)
		if length >= 0 {
			end = start + length
		}
		if start == 0 || strings.IndexByte(wordEnds+"=", src[start-1]) >= 0 {
			return start, end
		}
	}
	return len(src), len(src)
}

// AppendPathSecrets appends the secrets of the bare paths in a text, in no order.
func (h *Hosts) AppendPathSecrets(dst []redact.Range, r *redact.Redactor, src string) []redact.Range {
	if len(h.names) == 0 {
		return dst
	}
	for start, end := nextBarePath(src, 0); start < len(src); start, end = nextBarePath(src, end) {
		dst = h.appendOnEachHost(dst, r, src[start:end], start)
	}
	return dst
}

func (h *Hosts) appendOnEachHost(dst []redact.Range, r *redact.Redactor, path string, offset int) []redact.Range {
	for _, host := range h.names {
		h.joined = append(h.joined[:0], "//"...)
		h.joined = append(h.joined, host...)
		lead := len(h.joined)
		h.joined = append(h.joined, path...)
		h.found = r.AppendURLRanges(h.found[:0], text.View(h.joined))
		for _, found := range h.found {
			if found.End > lead {
				dst = append(dst, redact.Range{Start: offset + max(found.Start-lead, 0), End: offset + found.End - lead})
			}
		}
	}
	return dst
}
