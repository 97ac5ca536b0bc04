package input

import "bytes"

// Nothing but a tokenizer that has seen all the text before can tell where the
// records of a JSON document end. Such a file is read serially: each block is
// a piece of its text that may end anywhere but in a line end, and must be read during its turn.

// ReadSerially makes each block a [Block.Piece]. The last is empty, but not nil.
func (f *File) ReadSerially() { f.isSerial = true }

// Abandon ends a file of text with an error, which is reported after
// the results so far. It is called during a turn.
func (f *File) Abandon(err error) {
	f.pending = nil
	f.err = err
}

func (f *File) cutPiece(b *Block) {
	if f.ended {
		return
	}
	for f.settled(f.pending) == 0 && f.err == nil {
		f.pending = f.readMore(append(b.buf[:0], f.pending...), rangeSize)
	}
	b.Piece = f.pending[:f.settled(f.pending)]
	f.pending = bytes.Clone(f.pending[len(b.Piece):])
	if len(b.Piece) == 0 {
		b.Piece = b.buf[:0]
		b.Last = true
		f.ended = true
	}
}
