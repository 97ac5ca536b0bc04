package urllexprocessor

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/format/cell"
)

// badRecord is the command's reason for a line that does not fit its log's format.
const badRecord urllex.Reason = "bad_record"

// scanLine obeys no directive, as the next record may be of another file, or go to another replica.
func (b *batch) scanLine(line string) (hasURL bool) {
	if b.layout.IsDirective(line) {
		return false
	}
	url, err := b.parser.Parse(line)
	switch {
	case err != nil:
		b.reject("", nil, badRecord, 0)
	case url == "":
		return false
	case b.parser.IsBuilt:
		b.scan(strings.Clone(url), nil)
	default:
		b.scan(url, nil)
	}
	return true
}

// mayHaveSecrets spares most lines hideInLine. Only the URL in hand is joined from
// several fields; a secret in any other field has its clue in the line as it is written.
func (b *batch) mayHaveSecrets(line string) bool {
	return b.subject.URL.HasSecrets() || b.inLine.MayHaveSecrets(line)
}

// hideInLine hides what "urllex redact --log" would.
func (b *batch) hideInLine(source pcommon.Value) {
	line := trimmedText(source)
	if b.redactor == nil || line == "" {
		return
	}
	b.inLine.Reset()
	b.inLine.Begin()
	if b.layout.IsDirective(line) {
		b.inLine.Add(cell.Value{Text: line, Content: cell.FreeText})
	} else {
		b.lineValues.Each(line, b.inLine.Add)
	}
	b.secrets = b.secrets[:0]
	for _, secret := range b.inLine.Secrets() {
		b.secrets = append(b.secrets, secret.Range)
	}
	if len(b.secrets) > 0 {
		source.SetStr(strings.Replace(source.Str(), line, b.withMasks(line, b.secrets, b.redactor), 1))
	}
}
