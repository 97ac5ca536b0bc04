package record

// Steps write nothing. They note each record's fate, and the writer of its format
// turns those notes into bytes.

import (
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/inrecord"
)

// Fate is the set of outputs that a record goes to.
type Fate uint8

// The outputs, and how the main one gets a record.
const (
	ToMain Fate = 1 << iota
	ToInvalid
	ToDropped
	// Rewritten gives the record its URL as the steps have left it, and not as it was written.
	Rewritten
)

// Secret is a secret that lies in a batch's text. Its Range is empty if it is masked already.
type Secret struct {
	inrecord.Secret

	Row  Row
	Line int
}

// Edit replaces a stretch of a record by another stretch of the batch's text.
type Edit struct {
	Row      Row
	Old, New Span
}

// AddedColumn is a field that each record gains.
type AddedColumn struct {
	field.Field

	// Heading is the column's name in the output.
	Heading string
}

// FieldsOf returns the fields of some columns.
func FieldsOf(columns []AddedColumn) (fields []field.Field) {
	for _, c := range columns {
		fields = append(fields, c.Field)
	}
	return fields
}

// AppendEdited appends a record with its edits, which must be the first of those given. It returns the other edits.
func (b *Batch) AppendEdited(dst []byte, row Row, edits []Edit) (_ []byte, rest []Edit) {
	from := b.Raws[row].Start
	for ; len(edits) > 0 && edits[0].Row == row; edits = edits[1:] {
		dst = append(dst, b.Text[from:edits[0].Old.Start]...)
		dst = append(dst, b.Slice(edits[0].New)...)
		from = edits[0].Old.End
	}
	return append(dst, b.Text[from:b.Raws[row].End]...), edits
}
