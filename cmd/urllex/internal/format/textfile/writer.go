package textfile

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// writer is a [format.Writer].
type writer struct {
	*format.Contents
	to format.Output

	// header is the row that the records share, and table the shape of the first table.
	header []byte
	table  *record.Shape
	// head is what is still to be written above the next records.
	head []byte

	hasOutput bool
	// lacksLineEnd is set if the output so far does, and isInInput if its end is of the latest input.
	lacksLineEnd, isInInput bool

	// These count records and cells of the latest input.
	unchanged format.LineCount
	guarded   int64
}

func (w *writer) Admit(in *format.Input) error {
	w.isInInput = false
	switch {
	case w.Added != nil:
		return w.admitWithCells(in)
	case w.IsWhole:
		w.head = in.Head.Text
		return nil
	}
	return w.admitHeader(in.Head.Header)
}

// admitHeader sees to it that several files of one kind get one header.
func (w *writer) admitHeader(header []byte) error {
	plain := func(row []byte) []byte { return bytes.ReplaceAll(bytes.TrimSpace(row), []byte(`"`), nil) }
	switch {
	case header == nil:
	case w.header == nil:
		w.header = lines.AppendWithLF(nil, header)
		w.head = w.header
	case !bytes.EqualFold(plain(header), plain(w.header)):
		return errors.New("its header differs from the earlier files', so their rows cannot share an output")
	}
	return nil
}

func (w *writer) Write(from format.Encoder) error {
	e := from.(*encoder)
	defer e.reset()
	if err := w.writeHead(); err != nil {
		return err
	}
	for _, piece := range e.pieces {
		if err := w.write(piece, 0); err != nil {
			return err
		}
	}
	if err := w.write(e.text[e.listed:], e.unfinished); err != nil {
		return err
	}
	e.unfinished = 0
	if e.cells != nil {
		w.unchanged.Take(&e.unchanged)
		w.guarded += e.cells.TakeGuarded()
	}
	return e.clash
}

func (w *writer) writeHead() error {
	head := w.head
	w.head = nil
	return w.write(head, 0)
}

// write keeps an input's first line apart from a last line that has no end.
func (w *writer) write(piece []byte, unfinished int) error {
	if len(piece) == 0 {
		return nil
	}
	if w.lacksLineEnd && !w.isInInput {
		if err := w.to.WriteRecords([]byte("\n"), 0); err != nil {
			return err
		}
	}
	w.hasOutput = true
	w.isInInput = true
	w.lacksLineEnd = !lines.IsEnded(piece)
	return w.to.WriteRecords(piece, unfinished)
}

func (w *writer) EndInput() (notes []string, err error) {
	if w.unchanged.Count > 0 {
		notes = append(notes, fmt.Sprintf("records that cannot take the fields, and are copied as they are: %d, the first on line %d",
			w.unchanged.Count, w.unchanged.First))
	}
	if w.guarded > 0 {
		notes = append(notes, render.GuardNote(w.guarded))
	}
	w.unchanged = format.LineCount{}
	w.guarded = 0
	return notes, w.writeHead()
}
