package textfile

// The names of added cells: headers and directives gain them, and no record may have them already.

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
)

// admitWithCells makes what an input has above its records. Tables share the first one's
// header, and what stands above that.
func (w *writer) admitWithCells(in *format.Input) error {
	own := in.Writing.(*writing)
	shape := own.shape
	if shape.Width > 0 && w.table != nil {
		if err := refuseOtherShape(w.table, shape); err != nil || shape.Names != nil {
			return err
		}
	} else if shape.Width > 0 {
		w.table = shape
	}
	if len(in.Head.Text) == 0 {
		return nil
	}
	e := own.newEncoder(w.Contents, nil)
	above, hasMark := bytes.CutPrefix(in.Head.Text, []byte(byteOrderMark))
	if hasMark && !w.hasOutput {
		e.text = append(e.text, byteOrderMark...)
	}
	if err := e.addHead(above, in.Head.Header); err != nil {
		return err
	}
	w.head = append(w.head, e.text...)
	w.guarded += e.cells.TakeGuarded()
	return nil
}

func refuseOtherShape(first, later *record.Shape) error {
	var what string
	switch {
	case !slices.EqualFunc(first.Names, later.Names, format.IsSameName):
		what = "header"
	case first.Width != later.Width:
		what = "number of columns"
	case first.Delimiter != later.Delimiter:
		what = "delimiter"
	default:
		return nil
	}
	return errors.New("its " + what + " differs from the earlier files', so their rows cannot share an output")
}

// addHead takes a head that ends in its header, if the shape has names.
func (e *encoder) addHead(head, header []byte) error {
	if e.shape.Names != nil {
		if err := format.RefuseTakenNames(e.shape.Names, e.cells.Names()); err != nil {
			return err
		}
		head = head[:len(head)-len(header)]
	}
	for line := range lines.All(head) {
		e.addOtherLine(line)
		if e.clash != nil {
			return e.clash
		}
	}
	if e.shape.Names != nil {
		opened, _ := e.open(header, e.shape.HeaderSlot, 0)
		e.text = e.cells.AppendNames(e.text, e.shape.Delimiter)
		e.close(opened)
	}
	return nil
}

// addOtherLine copies a line that is no record. A log's directives that list its columns grow.
func (e *encoder) addOtherLine(line []byte) {
	end := lines.Length(line)
	var names []string
	var separator byte
	if e.shape.ListedFields != nil {
		names, separator = e.shape.ListedFields(strings.TrimPrefix(text.View(line), byteOrderMark))
	}
	switch {
	case e.shape.Style == record.Zeek && bytes.HasPrefix(line, []byte("#types")):
		e.text = e.cells.AppendTypes(append(e.text, line[:end]...))
	case names == nil:
		end = 0
	default:
		e.clash = format.RefuseTakenNames(names, e.cells.Names())
		if e.clash != nil {
			return
		}
		e.text = e.cells.AppendNames(append(e.text, line[:end]...), separator)
	}
	e.copyLine(line[end:])
}
