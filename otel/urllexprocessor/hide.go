package urllexprocessor

// These hide the secrets in what a record already holds, and count them. Under
// "redact: false" they change nothing.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
)

// withMasks returns s with a mask for each of the secrets.
func (b *batch) withMasks(s string, secrets []redact.Range, redactor *redact.Redactor) string {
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
	inPaths := b.pathSecrets(s)
	b.secrets = b.redactor.AppendRanges(b.secrets[:0], s)
	if len(inPaths) > 0 {
		b.secrets = merged(append(b.secrets, inPaths...))
	}
	return b.withMasks(s, b.secrets, b.redactor)
}

// hideInURL takes a string for one URL, so a secret in it may hold blanks and quotes.
func (b *batch) hideInURL(value pcommon.Value, redactor *redact.Redactor) {
	url := trimmedText(value)
	if redactor == nil || url == "" {
		return
	}
	inPath := b.targetSecrets(url)
	b.secrets = redactor.AppendURLRanges(b.secrets[:0], url, inPath...)
	if len(b.secrets) > 0 {
		value.SetStr(strings.Replace(value.Str(), url, b.withMasks(url, b.secrets, redactor), 1))
	}
}

// hideInValue takes each string in a value for text.
func (b *batch) hideInValue(value pcommon.Value) {
	if b.redactor == nil {
		return
	}
	switch value.Type() {
	case pcommon.ValueTypeStr:
		if hidden := b.hiddenText(value.Str()); hidden != value.Str() {
			value.SetStr(hidden)
		}
	case pcommon.ValueTypeBytes:
		written := text.View(value.Bytes().AsRaw())
		if hidden := b.hiddenText(written); hidden != written {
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

// secretsAfter returns the secrets of a part of a URL, which only what once led it may show.
func (b *batch) secretsAfter(lead, part string) []redact.Range {
	b.buf = append(append(b.buf[:0], lead...), part...)
	b.secrets = b.redactor.AppendURLRanges(b.secrets[:0], text.View(b.buf))
	inPart := b.secrets[:0]
	for _, secret := range b.secrets {
		if secret.End > len(lead) {
			inPart = append(inPart, redact.Range{Start: max(secret.Start-len(lead), 0), End: secret.End - len(lead)})
		}
	}
	return inPart
}

func (b *batch) hideInPart(value pcommon.Value, lead string) {
	if secrets := b.secretsAfter(lead, value.Str()); len(secrets) > 0 {
		value.SetStr(b.withMasks(value.Str(), secrets, b.redactor))
	}
}

func (b *batch) hideInAttribute(name string, value pcommon.Value) {
	if b.redactor == nil || value.Type() != pcommon.ValueTypeStr {
		b.hideInValue(value)
		return
	}
	switch contentOf(name) {
	case anyText:
		b.hideInValue(value)
	case oneURL:
		b.hideInURL(value, b.redactor)
	case fullURL:
		b.hideInURL(value, b.loginRedactor)
	case bareQuery:
		b.hideInPart(value, "?")
	case bareFragment:
		b.hideInPart(value, "#")
	}
}

// originalRecordKey names a copy of the body, which would show what is hidden there.
const originalRecordKey = "log.record.original"

// hideInAttributes takes those that the conventions have for a URL or its parts, that copy,
// and those that the config asks for.
func (b *batch) hideInAttributes(attributes pcommon.Map) {
	if b.config.RedactAll {
		b.hideInMap(attributes)
		return
	}
	for key, value := range attributes.All() {
		name, isOurs := strings.CutPrefix(key, b.prefix)
		switch {
		case key == originalRecordKey && b.layouts != nil && value.Type() == pcommon.ValueTypeStr:
			b.hideInLine(value)
		case key == originalRecordKey, isOurs && holdsURL(name):
			b.hideInAttribute(key, value)
		}
	}
	for _, name := range b.config.RedactAttributes {
		value, found := attributes.Get(name)
		if !found {
			value, found = follow(attributes, strings.TrimPrefix(name, "attributes."))
		}
		if found {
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
