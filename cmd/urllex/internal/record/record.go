// Package record defines what flows through the pipeline: a source fills a batch
// with records, steps judge or drop them, and sinks print or count them.
package record

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

// The reasons that the command adds to the library's.
const (
	WrongScheme urllex.Reason = "wrong_scheme"
	PortRange   urllex.Reason = "port_range"
	IPv4Range   urllex.Reason = "ipv4_range"
	BadRecord   urllex.Reason = "bad_record"
	// Undiagnosed stands for the grammar's reason in a job that shows none.
	Undiagnosed urllex.Reason = "invalid"
)

// Record is one URL and where it came from: a line, a row, or a match in text.
type Record struct {
	Tokens urllex.Tokens
	// URL is trimmed, and free of the file's own escapes.
	URL []byte
	// Raw is the line or row as written, with its line end.
	Raw []byte
	// Line and Col are where the URL starts, from 1.
	Line, Col int
	// Secrets are those that only the text around the URL reveals.
	Secrets []redact.Range
	// Before is the batch's Unlisted at the time that this record was added.
	Before Unlisted
	// Added is how many bytes a step put in front of the URL.
	Added int32
	// Escaped is set if positions in the URL are not positions in the line.
	Escaped bool
	// IsDull is set if a [masked.Sieve] has found the URL to be so.
	IsDull bool
	// IsHref is set if the URL is known to be as a browser writes it.
	IsHref bool
	field.Verdict
	// Cell and Base are set only by a source that is told that its cells are rewritten.
	// Base is what the record's own link is relative to.
	Cell Cell
	Base string
	// Slot is set only in a batch that has a Shape.
	Slot Slot
}

// FaultCol returns the column of the fault or, if escapes hide that, of the URL.
func (r *Record) FaultCol() int {
	if r.Escaped {
		return r.Col
	}
	return r.Col + max(r.Offset-int(r.Added), 0)
}

// Show makes the record the subject of fields.
func (r *Record) Show(s *field.Subject, file string) {
	if r.IsDull {
		s.URL.SetDull(text.View(r.URL), &r.Tokens)
	} else {
		s.URL.Set(text.View(r.URL), &r.Tokens, r.Secrets)
	}
	s.Verdict = &r.Verdict
	s.File = file
	s.Line = r.Line
	if r.Passed() {
		s.URL.Normalize()
	} else {
		s.Col = r.FaultCol()
	}
}

// Secret is one that a batch's text holds. Its Range is empty if it is masked already.
type Secret struct {
	redact.Secret

	// Value is the secret itself, free of the file's own escapes.
	Value string
	Line  int
}

// Unlisted counts what a source read, but made no record of.
type Unlisted struct {
	// Valid counts valid URLs, in a job that looks only at the rejects.
	Valid int32
	// Empty counts the rows and objects that hold no URL.
	Empty int32
	// Skipped counts the comments, and the lines above a header.
	Skipped int32
	// Stretches is how many of the batch's stretches have been read.
	Stretches int32
}

// Capacity is the most records that a batch holds. They fit a core's first cache.
const Capacity = 128

// Batch is a few records of one file, in order. Their bytes are good until the
// batch is reset.
type Batch struct {
	File     string
	Records  []Record
	Unlisted Unlisted
	// Overflow is a piece of a record that is too long to hold. The pieces come in
	// batches of their own, and then the record comes, with the last piece as Raw.
	Overflow []byte
	// Directive is a line of a log that says how the lines after it are read, so each
	// copy of those needs it. It comes in a batch of its own.
	Directive []byte
	// Text is a whole block, in a job that copies text and makes no records. Secrets
	// are those in it, in order, or those that have been masked in Overflow.
	Text    []byte
	Secrets []Secret
	// Shape and Asides are set in a job that adds fields to the records.
	Shape  *Shape
	Asides []Aside
	// Final ends the job after this batch.
	Final bool

	stretches [][]byte
	kept      []byte
}

// NewBatch returns an empty batch.
func NewBatch() *Batch { return &Batch{Records: make([]Record, 0, Capacity)} }

// Reset empties the batch.
func (b *Batch) Reset() {
	*b = Batch{
		File: b.File, Shape: b.Shape,
		Records: b.Records[:0], Secrets: b.Secrets[:0], Asides: b.Asides[:0], stretches: b.stretches[:0], kept: b.kept[:0],
	}
}

// Full reports whether the batch must be passed on before the next [Batch.Add].
func (b *Batch) Full() bool { return len(b.Records) == Capacity }

// Add appends a record. Its Tokens are left for the caller to set.
func (b *Batch) Add(url, raw []byte, line, col int) *Record {
	b.Records = b.Records[:len(b.Records)+1]
	r := &b.Records[len(b.Records)-1]
	// Setting each field is much cheaper than clearing all of a record.
	r.URL = url
	r.Raw = raw
	r.Line = line
	r.Col = col
	r.Secrets = r.Secrets[:0]
	r.Before = b.Unlisted
	r.Added = 0
	r.Escaped = false
	r.IsDull = false
	r.IsHref = false
	r.Reason = ""
	r.Slot = Slot{}
	return r
}

// AddStretch adds whole lines, as written, whose URLs are valid and unlisted. In
// a job that rewrites cells, they may also be records that hold no URL.
func (b *Batch) AddStretch(lines []byte) {
	if len(lines) > 0 {
		b.stretches = append(b.stretches, lines)
		b.Unlisted.Stretches++
	}
}

// Stretches returns what [Batch.AddStretch] added. A record's Before says how many
// of them lie above it.
func (b *Batch) Stretches() [][]byte { return b.stretches[:b.Unlisted.Stretches] }

// Keep joins some strings in the batch's own memory.
func (b *Batch) Keep(pieces ...string) []byte {
	start := len(b.kept)
	for _, piece := range pieces {
		b.kept = append(b.kept, piece...)
	}
	return b.kept[start:]
}
