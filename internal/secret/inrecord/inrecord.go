// Package inrecord finds the secrets of a record, such as a line of a log, for the
// command and the Collector.
//
// They are found in the record's values as its format gives them, joined and decoded,
// and are then traced back. So the rules see a query that has a column of its own,
// a mask never takes a delimiter or half an escape, and the file stays valid.
package inrecord

import (
	"cmp"
	"slices"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/redact"
)

// Secret is where in a record a secret is written.
type Secret struct {
	redact.Secret

	// Value is the secret itself, free of the file's own escapes.
	Value string
	// IsRest is set for a later piece of a secret whose line was split. The first piece takes the mask.
	IsRest bool
}

// Finder gathers the secrets of one record at a time. It serves one goroutine.
type Finder struct {
	Redactor *redact.Redactor

	secrets []Secret
	hosts   Hosts
	kept    []byte // the keys and values that are not written as they are

	found           []redact.Secret
	written, pieces []cell.Span
	masked          []byte
}

// MayHaveSecrets is false for most text, and never for a URL or free text that has a secret.
func (f *Finder) MayHaveSecrets(src string) bool { return f.FirstClue(src) < len(src) }

// FirstClue returns a position in the first line of a text that may have a secret, or else the text's length.
func (f *Finder) FirstClue(src string) int {
	if f.Redactor != nil && *f.Redactor != (redact.Redactor{}) { // its own rules leave no clue
		return 0
	}
	return secret.Default().NextClue(src, 0)
}

// Reset gives up the strings of all secrets so far.
func (f *Finder) Reset() { f.kept = f.kept[:0] }

// Begin moves on to a record.
func (f *Finder) Begin() {
	f.secrets = f.secrets[:0]
	f.hosts.Forget()
}

// Add looks at a value of the record.
func (f *Finder) Add(v cell.Value) {
	switch v.Content {
	case cell.URL:
		f.hosts.AddOfURL(v.Text)
		f.findInURL(v.Text)
	case cell.URLOrMessage:
		f.findInCell(v.Text)
		f.findInPaths(v.Text)
	case cell.FreeText:
		f.found = f.Redactor.AppendSecrets(f.found[:0], v.Text)
	case cell.WholeRecord:
		f.findInRest(&v)
	case cell.Piece:
		for _, host := range secret.PathHosts() {
			f.hosts.Add(host)
		}
		f.found = f.Redactor.AppendSecrets(f.found[:0], v.Text)
		f.findInPaths(v.Text)
	case cell.Password:
		f.found = f.found[:0]
		if !secret.IsStandIn(v.Text) {
			f.found = append(f.found, redact.Secret{Range: redact.Range{End: len(v.Text)}, Kind: redact.Password})
		}
	case cell.Fragment:
		f.found = f.found[:0]
		if v.Text != "" {
			f.found = append(f.found, redact.Secret{Range: redact.Range{End: len(v.Text)}, Kind: redact.Value})
		}
	}
	for _, found := range f.found {
		f.trace(&v, found)
	}
}

// findInRest sets found to the secrets of the record as text, but for those that its
// values have shown already. A value knows better where they end.
func (f *Finder) findInRest(record *cell.Value) {
	known := f.Secrets()
	f.found = f.Redactor.AppendSecrets(f.found[:0], record.Text)
	f.found = slices.DeleteFunc(f.found, func(found redact.Secret) bool {
		f.written = record.AppendWritten(f.written[:0], cell.Span(found.Range))
		start := f.piecesOf(record, f.written[0])[0].Start
		for len(known) > 0 && known[0].End <= start {
			known = known[1:]
		}
		return len(known) > 0 && known[0].Start <= start
	})
	f.findInPaths(record.Text)
}

// findInPaths adds to found what is secret only on the record's hosts.
func (f *Finder) findInPaths(src string) {
	for _, inPath := range f.hosts.AppendPathSecrets(nil, f.Redactor, src) {
		f.found = append(f.found, redact.Secret{Range: inPath, Kind: redact.Path})
	}
}

// AddHost names a host on which the record's bare paths may lie.
func (f *Finder) AddHost(host string) { f.hosts.Add(host) }

// Masked returns another value of a URL's record, with its secrets masked. It is good until the next call.
func (f *Finder) Masked(value, url string) string {
	hasPath := HasBarePath(value)
	if !hasPath && !f.MayHaveSecrets(value) {
		return value
	}
	f.Reset()
	f.Begin()
	if hasPath {
		f.hosts.AddOfURL(url)
	}
	f.Add(cell.Value{Text: value, Content: cell.URLOrMessage})
	f.masked = f.masked[:0]
	copied := 0
	for _, found := range f.Secrets() {
		f.masked = append(f.masked, value[copied:found.Start]...)
		f.masked = f.Redactor.AppendMask(f.masked, found.Value)
		copied = found.End
	}
	f.masked = append(f.masked, value[copied:]...)
	return text.View(f.masked)
}

// MaskedPassword is [Finder.Masked] for a value that is a password.
func (f *Finder) MaskedPassword(value string) string {
	if secret.IsStandIn(value) {
		return value
	}
	f.masked = f.Redactor.AppendMask(f.masked[:0], value)
	return text.View(f.masked)
}

func (f *Finder) trace(v *cell.Value, found redact.Secret) {
	traced := Secret{Secret: found, Value: v.Text[found.Start:found.End]}
	if v.Tracer != nil || v.Envelope != nil { // the format's next call overwrites the value
		traced.Key = f.keep(traced.Key)
		traced.Value = f.keep(traced.Value)
	}
	f.written = v.AppendWritten(f.written[:0], cell.Span(found.Range))
	for _, span := range f.written {
		for i, piece := range f.piecesOf(v, span) {
			traced.Range = redact.Range(piece)
			traced.IsRest = i > 0
			f.secrets = append(f.secrets, traced)
		}
	}
}

// piecesOf follows a stretch into the value's envelope, if it has one.
func (f *Finder) piecesOf(v *cell.Value, written cell.Span) []cell.Span {
	if v.Envelope == nil {
		f.pieces = append(f.pieces[:0], written)
	} else {
		f.pieces = v.Envelope.AppendWritten(f.pieces[:0], written)
	}
	return f.pieces
}

func (f *Finder) keep(pieces ...string) string {
	start := len(f.kept)
	for _, piece := range pieces {
		f.kept = append(f.kept, piece...)
	}
	return text.View(f.kept[start:])
}

// Secrets returns those of the record so far, in order. No two touch.
func (f *Finder) Secrets() []Secret {
	slices.SortStableFunc(f.secrets, func(a, b Secret) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	apart := f.secrets[:0]
	for _, next := range f.secrets {
		last := len(apart) - 1
		if last >= 0 && next.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, next.End)
			apart[last].IsRest = apart[last].IsRest && next.IsRest
		} else {
			apart = append(apart, next)
		}
	}
	f.secrets = apart
	return apart
}

func moveBy(secrets []redact.Secret, offset int) {
	for i := range secrets {
		secrets[i].Start += offset
		secrets[i].End += offset
	}
}
