// Package textfile is the writer that the formats of text share. Each of them adds what is
// its own through its [record.Syntax] and its [record.Shape].
package textfile

import (
	"bytes"
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
)

const byteOrderMark = "\ufeff"

// Writing is [format.Source.Writing] for text. It asks for the records' shape only if cells
// are to be added. That is nil if the records have no room for more.
func Writing(in *format.Input, shape func() *record.Shape) (format.Writing, error) {
	w := &writing{lendsBlocks: in.Options.Need == format.EveryByte}
	if in.Options.Need != format.RoomForCells {
		return w, nil
	}
	w.shape = shape()
	if w.shape == nil {
		return nil, errors.New("the records of this file have no room for more fields; use --fields instead of --append")
	}
	w.shape.LineEnd = firstLineEnd(in)
	return w, nil
}

func firstLineEnd(in *format.Input) string {
	head := in.Head.Text
	if !lines.IsEnded(head) {
		head, _ = in.File.HeadLine(0) // the first block reports an error
	}
	for _, end := range []string{"\r\n", "\r"} {
		if bytes.HasSuffix(head, []byte(end)) {
			return end
		}
	}
	return "\n"
}

type writing struct {
	// shape is nil unless cells are added.
	shape       *record.Shape
	lendsBlocks bool
}

func (w *writing) NewWriter(to format.Output, c *format.Contents) format.Writer {
	return &writer{to: to, Contents: c}
}

func (w *writing) NewEncoder(c *format.Contents, spare format.Encoder) format.Encoder {
	return w.newEncoder(c, spare)
}

func (w *writing) newEncoder(c *format.Contents, spare format.Encoder) *encoder {
	e, isSpare := spare.(*encoder)
	if !isSpare {
		e = &encoder{Contents: c}
	}
	e.writing = w
	if c.Added != nil && (e.cells == nil || !e.cells.Suits(w.shape)) {
		e.startCells()
	}
	return e
}
