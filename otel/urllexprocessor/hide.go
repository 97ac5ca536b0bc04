package urllexprocessor

// These hide the secrets in what a record already holds, and count them. Under
// "redact: false" they change nothing.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/redact"
)

// content is what the conventions say an attribute holds.
type content uint8

const (
	anyText content = iota
	// fullURL must have no user name.
	fullURL
	// bareQuery has lost its '?'.
	bareQuery
)

// contentOf also knows a name that has a prefix.
func contentOf(name string) content {
	switch {
	case strings.HasSuffix(name, "url.full"):
		return fullURL
	case strings.HasSuffix(name, "url.query"):
		return bareQuery
	}
	return anyText
}

// masked returns s with a mask for each of the secrets.
func (b *batch) masked(s string, secrets []redact.Range, redactor *redact.Redactor) string {
	if len(secrets) == 0 {
		return s
	}
	b.tally.secrets += int64(len(secrets))
	b.buf = redactor.AppendMasked(b.buf[:0], s, redact.Range{End: len(s)}, secrets)
	return string(b.buf)
}

func (b *batch) hiddenText(s string) string {
	if b.redactor == nil {
		return s
	}
	b.secrets = b.redactor.AppendRanges(b.secrets[:0], s)
	return b.masked(s, b.secrets, b.redactor)
}

// hideInURL takes a string for one URL, so a secret in it may hold blanks and quotes.
func (b *batch) hideInURL(value pcommon.Value, redactor *redact.Redactor) {
	url := trimmedText(value)
	if redactor == nil || url == "" {
		return
	}
	b.secrets = redactor.AppendURLRanges(b.secrets[:0], url)
	if len(b.secrets) > 0 {
		value.SetStr(strings.Replace(value.Str(), url, b.masked(url, b.secrets, redactor), 1))
	}
}

// hideInValue takes each string in a value for text.
func (b *batch) hideInValue(value pcommon.Value) {
	if b.redactor == nil {
		return
	}
	switch value.Type() {
	case pcommon.ValueTypeStr:
		hidden := b.hiddenText(value.Str())
		if len(b.secrets) > 0 {
			value.SetStr(hidden)
		}
	case pcommon.ValueTypeBytes:
		hidden := b.hiddenText(text.View(value.Bytes().AsRaw()))
		if len(b.secrets) > 0 {
			value.SetEmptyBytes().FromRaw([]byte(hidden))
		}
	case pcommon.ValueTypeMap:
		b.hideInMap(value.Map())
	case pcommon.ValueTypeSlice:
		for _, inner := range value.Slice().All() {
			b.hideInValue(inner)
		}
	default:
	}
}

func (b *batch) hideInAttribute(name string, value pcommon.Value) {
	if b.redactor == nil || value.Type() != pcommon.ValueTypeStr {
		b.hideInValue(value)
		return
	}
	switch contentOf(name) {
	case fullURL:
		b.hideInURL(value, b.loginRedactor)
	case bareQuery:
		target := "?" + value.Str()
		b.secrets = b.redactor.AppendURLRanges(b.secrets[:0], target)
		value.SetStr(strings.TrimPrefix(b.masked(target, b.secrets, b.redactor), "?"))
	case anyText:
		b.hideInValue(value)
	}
}

// hideInAttributes takes those of a record that the config asks for.
func (b *batch) hideInAttributes(attributes pcommon.Map) {
	if b.config.RedactAll {
		b.hideInMap(attributes)
		return
	}
	for _, name := range b.config.RedactAttributes {
		if value, ok := attributes.Get(name); ok {
			b.hideInAttribute(name, value)
		}
	}
}

func (b *batch) hideInMap(m pcommon.Map) {
	hasSecretKey := false
	for key, value := range m.All() {
		b.hideInAttribute(key, value)
		if b.config.RedactAll && !hasSecretKey {
			b.secrets = b.redactor.AppendRanges(b.secrets[:0], key)
			hasSecretKey = len(b.secrets) > 0
		}
	}
	if hasSecretKey {
		b.hideInKeys(m)
	}
}

// hideInKeys builds the map anew, as pdata cannot rename a key. Keys that become
// equal are numbered, so that no value is lost.
func (b *batch) hideInKeys(m pcommon.Map) {
	entries := m.AsRaw()
	number := 1
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		hidden := b.hiddenText(key)
		if hidden == key {
			continue
		}
		free := hidden
		for _, isTaken := entries[free]; isTaken; _, isTaken = entries[free] {
			number++
			free = fmt.Sprintf("%s (%d)", hidden, number)
		}
		entries[free] = entries[key]
		delete(entries, key)
	}
	_ = m.FromRaw(entries) // it takes all that AsRaw gives
}

// hasSchema is the group of a resource's or a scope's records, in any signal.
type hasSchema interface {
	SchemaUrl() string
	SetSchemaUrl(url string)
}

type resourceGroup interface {
	hasSchema
	Resource() pcommon.Resource
}

type scopeGroup interface {
	hasSchema
	Scope() pcommon.InstrumentationScope
}

func (b *batch) hideInResource(group resourceGroup) {
	if b.config.RedactAll {
		group.SetSchemaUrl(b.hiddenText(group.SchemaUrl()))
		b.hideInMap(group.Resource().Attributes())
	}
}

func (b *batch) hideInScope(group scopeGroup) {
	if !b.config.RedactAll {
		return
	}
	group.SetSchemaUrl(b.hiddenText(group.SchemaUrl()))
	scope := group.Scope()
	scope.SetName(b.hiddenText(scope.Name()))
	scope.SetVersion(b.hiddenText(scope.Version()))
	b.hideInMap(scope.Attributes())
}
