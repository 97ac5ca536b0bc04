package urllexprocessor

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/urlutil"
)

func (b *batch) withoutKeys(url urllex.URL[string]) (edited string, lostKeys bool) {
	b.buf = urlutil.AppendEdited(b.buf[:0], url, urlutil.Edits{DropKey: b.dropKey})
	if len(b.buf) == len(url.Source()) {
		return url.Source(), false
	}
	return string(b.buf), true
}

// dropFromURL edits a value that is just a URL or a target, if it is a valid one.
func (b *batch) dropFromURL(value pcommon.Value) {
	if b.dropKey == nil {
		return
	}
	written := trimmedText(value)
	url, err := urllex.Parse(urllex.Target, written)
	if err != nil {
		return
	}
	if edited, lostKeys := b.withoutKeys(url); lostKeys {
		value.SetStr(strings.Replace(value.Str(), written, edited, 1))
	}
}

// dropFromAttributes edits the url.full and url.query that a record came with.
func (b *batch) dropFromAttributes(attributes pcommon.Map) {
	if b.dropKey == nil {
		return
	}
	if full, ok := attributes.Get(b.fullKey); ok {
		b.dropFromURL(full)
	}
	query, ok := attributes.Get(b.queryKey)
	if !ok || query.Type() != pcommon.ValueTypeStr {
		return
	}
	target := pcommon.NewValueStr("/?" + query.Str())
	b.dropFromURL(target)
	if rest, hasQuery := strings.CutPrefix(target.Str(), "/?"); hasQuery {
		query.SetStr(rest)
	} else {
		attributes.Remove(b.queryKey)
	}
}
