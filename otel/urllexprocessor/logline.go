package urllexprocessor

import (
	"errors"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/logformat"
)

// badRecord is the command's reason for a line that does not fit its log's format.
const badRecord urllex.Reason = "bad_record"

// logReader reads the lines of one format.
type logReader struct {
	parser  logformat.Parser
	values  logformat.Values
	request logformat.Several
	// hasPassword is nil unless the format has a field of passwords.
	hasPassword func(line string) bool
}

func (p *plan) newLogReaders() []logReader {
	var names []string
	for _, out := range p.requestOutputs {
		names = append(names, out.logField)
	}
	readers := make([]logReader, len(p.layouts))
	for i, layout := range p.layouts {
		readers[i].parser.Use(layout)
		readers[i].values.Use(layout, true)
		readers[i].hasPassword = layout.PasswordTest()
		_ = readers[i].request.Use(layout, names) // some of the formats may lack one
	}
	return readers
}

// parseLine reads a line by the first format that it fits. The reader is nil if there is none.
func (b *batch) parseLine(line string) (r *logReader, url string, err error) {
	for i := range b.logs {
		r = &b.logs[i]
		url, err = r.parser.Parse(line)
		// Many lines have a pair of logfmt somewhere.
		lacksKey := err == nil && url == "" && !r.parser.HasField()
		if !lacksKey && !errors.Is(err, logformat.ErrMisfit) {
			return r, url, err
		}
	}
	return nil, "", err
}

func (b *batch) isDirective(line string) bool {
	return slices.ContainsFunc(b.layouts, func(l *logformat.Layout) bool { return l.IsDirective(line) })
}

// gatherFromLine obeys no directive, as the next record may be of another file, or go to another replica.
func (b *batch) gatherFromLine(r *record) {
	if b.isDirective(r.text) {
		return
	}
	reader, url, err := b.parseLine(r.text)
	r.reader = reader
	switch {
	case err != nil:
		b.urls.add(r, "", nil)
		b.urls.verdicts[r.row].Reject(badRecord, 0, "")
	case url != "":
		b.urls.add(r, url, nil)
	}
}

// mayHaveSecrets spares most lines hideInLine. Only the URL is joined from
// several fields; a secret in any other field but a password's has its clue in the line as it is written.
func (b *batch) mayHaveSecrets(line string) bool {
	for i := range b.logs {
		if hasPassword := b.logs[i].hasPassword; hasPassword != nil && hasPassword(line) {
			return true
		}
	}
	return b.inLine.MayHaveSecrets(line)
}

// hideInLine hides what "urllex redact --log" would.
func (b *batch) hideInLine(source pcommon.Value) {
	line := trimmedText(source)
	if b.redactor == nil || line == "" {
		return
	}
	b.inLine.Reset()
	b.inLine.Begin()
	b.searchLine(line)
	b.secrets = b.secrets[:0]
	for _, secret := range b.inLine.Secrets() {
		b.secrets = append(b.secrets, secret.Range)
	}
	if len(b.secrets) > 0 {
		source.SetStr(strings.Replace(source.Str(), line, b.withMasks(line, b.secrets, b.redactor), 1))
	}
}

// searchLine tries each format on a line that fits none, as it may be a damaged one of any.
func (b *batch) searchLine(line string) {
	if b.isDirective(line) {
		b.inLine.Add(cell.Value{Text: line, Content: cell.FreeText})
		return
	}
	fitting, _, _ := b.parseLine(line)
	for i := range b.logs {
		if fitting == nil || fitting == &b.logs[i] {
			b.logs[i].values.Each(line, b.inLine.Add)
		}
	}
}
