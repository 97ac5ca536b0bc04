package input

// Nothing but a tokenizer that has seen all the text before can tell where the
// records of a JSON document end. Such a file is read serially: each block is
// a piece of its text that may end anywhere, and must be read during its turn.

// ReadSerially makes each block a [Block.Piece]. The last is empty, but not nil.
func (f *File) ReadSerially() { f.isSerial = true }

// Abandon ends a file that is read serially with an error, which is reported after
// the results so far. It is called during a turn.
func (f *File) Abandon(err error) {
	f.pending = nil
	f.err = err
}

func (f *File) cutPiece(b *Block) {
	if f.ended {
		return
	}
	b.Piece = f.pending[:min(len(f.pending), rangeSize)]
	f.pending = f.pending[len(b.Piece):]
	for len(b.Piece) == 0 && f.err == nil {
		b.Piece = f.readMore(b.buf[:0], rangeSize)
	}
	if len(b.Piece) == 0 {
		b.Piece = b.buf[:0]
		b.Last = true
		f.ended = true
	}
}
