package urllexprocessor

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/redact"
)

// badRecord is the command's reason for a line that does not fit its log's format.
const badRecord urllex.Reason = "bad_record"

// scanLine obeys no directive, as the next record may be of another file, or go to another replica.
func (b *batch) scanLine(line string) (hasURL bool) {
	parser := &b.parsers[0]
	if parser.Layout().IsDirective(line) {
		return false
	}
	url, err := parser.Parse(line)
	switch {
	case err != nil:
		b.reject("", nil, badRecord, 0)
	case url == "":
		return false
	case parser.IsBuilt:
		b.scan(strings.Clone(url), nil)
	default:
		b.scan(url, nil)
	}
	return true
}

// mayHaveSecrets spares most lines hideInLine. Only the URL in hand is joined from
// several fields; a secret in any other field has its clue in the line as it is written.
func (b *batch) mayHaveSecrets(line string) bool {
	hasDefaultPolicy := b.redactor != nil && *b.redactor == redact.Redactor{}
	return !hasDefaultPolicy || b.subject.URL.HasSecrets() || secret.Default.NextClue(line, 0) < len(line)
}

// hideInLine hides what "urllex redact --log" would. It reads each URL whole, though
// its parts may stand in several columns, and the rest of the line as text.
func (b *batch) hideInLine(source pcommon.Value) {
	line := trimmedText(source)
	if b.redactor == nil || line == "" {
		return
	}
	var secrets []redact.Range
	if !b.parsers[0].Layout().IsDirective(line) {
		for i := range b.parsers {
			secrets = b.appendFieldSecrets(secrets, &b.parsers[i], line)
		}
	}
	secrets = merged(secrets)
	inFields := secrets
	b.secrets = b.redactor.AppendRanges(b.secrets[:0], line)
	for _, inText := range b.secrets {
		for len(inFields) > 0 && inFields[0].End <= inText.Start {
			inFields = inFields[1:]
		}
		if len(inFields) == 0 || inFields[0].Start > inText.Start { // or else a field knows better where it ends
			secrets = append(secrets, inText)
		}
	}
	if len(secrets) > 0 {
		hidden := b.withMasks(line, merged(secrets), b.redactor)
		source.SetStr(strings.Replace(source.Str(), line, hidden, 1))
	}
}

// appendFieldSecrets appends where in a line the secrets of a parser's field are written.
func (b *batch) appendFieldSecrets(secrets []redact.Range, parser *logformat.Parser, line string) []redact.Range {
	url, err := parser.ParseForSecrets(line)
	for more := err == nil; more; url, more = parser.ParseRepeat(line) {
		b.secrets = b.redactor.AppendURLRanges(b.secrets[:0], url)
		for _, inURL := range b.secrets {
			b.spans = parser.AppendWritten(b.spans[:0], line, logformat.Span(inURL))
			for _, span := range b.spans {
				secrets = append(secrets, redact.Range(span))
			}
		}
	}
	return secrets
}

// merged sorts ranges, and joins those that overlap or touch.
func merged(ranges []redact.Range) []redact.Range {
	slices.SortFunc(ranges, func(a, b redact.Range) int { return a.Start - b.Start })
	apart := ranges[:0]
	for _, r := range ranges {
		if last := len(apart) - 1; last >= 0 && r.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, r.End)
		} else {
			apart = append(apart, r)
		}
	}
	return apart
}
