package record

import "github.com/urllex/urllex/internal/format/cell"

// Syntax is what a format knows of a record beyond the columns of its batch. Few
// records need it, so it may read them again.
type Syntax interface {
	// Cell returns another cell of the record, by its index among those that the
	// format was asked for. It is good for as long as the batch.
	Cell(b *Batch, row Row, index int) string
	// Values visits each value that may hold a secret. It returns false if it
	// could not tell the record's cells, and so gave it as text.
	Values(b *Batch, row Row, visit func(cell.Value)) (isRead bool)
	// AppendRewritten appends the record with its URL as it is now, and a line end.
	// A format that cannot hold another URL appends only that, and nothing for other kinds.
	AppendRewritten(dst []byte, b *Batch, row Row) []byte
	// Slot says where more cells go, and whether the record has a clear place for them.
	Slot(b *Batch, row Row) (slot Slot, ok bool)
}

// Wrapping is the [Syntax] of records that each are a line inside an envelope.
type Wrapping interface {
	// InnerLine returns that line with its end, or nil if the record has no whole one.
	InnerLine(row Row) []byte
	// AppendWrapped appends the record with another line inside.
	AppendWrapped(dst []byte, b *Batch, row Row, inner []byte) []byte
	// RespellMask writes the mask at the end of the batch's text, from start on, as the secret's envelope needs it.
	RespellMask(b *Batch, secret *Secret, start int)
}

// Passwords is a [Syntax] that may have a column of passwords.
type Passwords interface {
	// IsPassword reports whether an index of [Syntax.Cell] is that column's.
	IsPassword(index int) bool
}
