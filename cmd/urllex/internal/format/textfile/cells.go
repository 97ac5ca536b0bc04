package textfile

// Adding fields to records. Nothing of a record is lost or moved out of its order:
// the new text goes in at one place, so that the new columns line up.
//
//	id,url,n          id,url,n,host
//	1,http://a/,5     1,http://a/,5,a
//	2,http://b/       2,http://b/,,b        short, so it is padded
//	3,http://c/,5,x   3,http://c/,5,c,x     wide, so its surplus stays at the end
//	"4,http://d/      "4,http://d/          broken, so it is copied and counted

import (
	"bytes"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/lines"
)

func (e *encoder) startCells() { e.cells = render.NewCellWriter(e.Added, e.shape, e.RawCells) }

func (e *encoder) addWithCells(b *record.Batch) {
	wrapping, isWrapped := b.Syntax.(record.Wrapping)
	e.cells.Begin(b)
	style := e.shape.Style
	endsInCells := !isWrapped && e.shape.TakenKey == nil && style != record.OneColumn
	for i := 0; i < len(b.Selected) && e.clash == nil; i++ {
		row := b.Selected[i]
		raw := b.Raw(row)
		switch {
		case b.Fates[row]&e.Fate == 0:
		case endsInCells && b.Kinds[row] == record.URL && b.Flags[row]&record.Irregular == 0 && endsInBareLF(raw): // by far the most
			e.text = append(e.cells.Append(append(e.text, raw[:len(raw)-1]...), row), '\n')
		case isWrapped && wrapping.InnerLine(row) != nil:
			e.addWrapped(b, row, wrapping)
		default:
			e.addAny(b, row, raw)
		}
	}
}

func endsInBareLF(raw []byte) bool {
	return len(raw) > 1 && raw[len(raw)-1] == '\n' && raw[len(raw)-2] != '\r'
}

func (e *encoder) addAny(b *record.Batch, row record.Row, raw []byte) {
	switch b.Kinds[row] {
	case record.Piece:
		e.text = append(e.text, raw...)
	case record.Foreign:
		e.copyLine(raw)
	case record.Comment, record.Directive, record.Other:
		e.addOtherLine(raw)
	default:
		e.addRecord(b, row, raw)
	}
}

// addWrapped adds the fields to the line inside an envelope.
func (e *encoder) addWrapped(b *record.Batch, row record.Row, wrapping record.Wrapping) {
	start := len(e.text)
	e.addAny(b, row, wrapping.InnerLine(row))
	if len(e.text) > start {
		e.wrapped = wrapping.AppendWrapped(e.wrapped[:0], b, row, e.text[start:])
		e.text = e.text[:start]
		e.copyLine(e.wrapped)
	}
}

func (e *encoder) addRecord(b *record.Batch, row record.Row, raw []byte) {
	kind, line := b.Kinds[row], b.Origins[row].Line
	slot, hasRoom := record.Slot{IsQuoted: b.Flags[row]&record.Quoted != 0}, true
	if kind == record.Broken || b.Flags[row]&record.Irregular != 0 {
		slot, hasRoom = b.Syntax.Slot(b, row)
	}
	if !hasRoom {
		e.copyUnchanged(raw, line)
		return
	}
	opened, ok := e.open(raw, slot, line)
	if !ok {
		return
	}
	e.text = e.cells.Append(e.text, row)
	e.close(opened)
}

// room is a record that has been written up to where its new fields go.
type room struct {
	// rest is what follows them.
	rest []byte
	// spareComma is where the first of them starts, if it must not have its comma, or 0.
	spareComma int
}

// open writes the start of a record. Unless it is ok, the record has been dealt with.
func (e *encoder) open(raw []byte, slot record.Slot, line int) (_ room, ok bool) {
	end := lines.Length(raw)
	if slot.Surplus > 0 {
		end = len(raw) - int(slot.Surplus)
	}
	switch style := e.shape.Style; {
	case style == record.Object:
		return e.openObject(raw, line)
	case style == record.Pairs && e.refuseKeys(raw, line):
		return room{}, false
	case style == record.OneColumn && !slot.IsQuoted:
		e.text = e.shape.Quoting.AppendIfNeeded(e.text, raw[:end], e.shape.Delimiter)
	default:
		e.text = append(e.text, raw[:end]...)
	}
	for range slot.Missing {
		e.text = e.cells.AppendPadding(e.text)
	}
	return room{rest: raw[end:]}, true
}

// openObject is [encoder.open] for a line of valid JSON.
func (e *encoder) openObject(raw []byte, line int) (_ room, ok bool) {
	members, isObject := bytes.CutSuffix(trimEnd(raw), []byte("}"))
	if !isObject {
		e.copyUnchanged(raw, line)
		return room{}, false
	}
	if e.refuseKeys(raw, line) {
		return room{}, false
	}
	members = trimEnd(members)
	e.text = append(e.text, members...)
	opened := room{rest: raw[len(members):]}
	if members[len(members)-1] == '{' {
		opened.spareComma = len(e.text)
	}
	return opened, true
}

// trimEnd drops white space, which is all that valid JSON has below the printable bytes.
func trimEnd(json []byte) []byte {
	for len(json) > 0 && json[len(json)-1] <= ' ' {
		json = json[:len(json)-1]
	}
	return json
}

// refuseKeys reports whether a record has one of the new names, which ends the job.
func (e *encoder) refuseKeys(raw []byte, line int) bool {
	name := e.shape.TakenKey(raw, e.cells.Names())
	if name != "" {
		e.clash = fmt.Errorf("line %d already has the key %q, so the output stops before it%s", line, name, format.PrefixHint)
	}
	return name != ""
}

func (e *encoder) close(opened room) {
	if at := opened.spareComma; at > 0 {
		e.text = append(e.text[:at], e.text[at+1:]...)
	}
	e.copyLine(opened.rest)
}

// copyLine adds a line end where a file stops without one, so that the next file stays apart.
func (e *encoder) copyLine(raw []byte) {
	if string(raw) == "\n" { // a copy is a call
		e.text = append(e.text, '\n')
		return
	}
	e.text = append(e.text, raw...)
	if !lines.IsEnded(raw) {
		e.text = append(e.text, e.shape.LineEnd...)
	}
}

func (e *encoder) copyUnchanged(raw []byte, line int) {
	e.copyLine(raw)
	e.unchanged.Add(line)
}
