package sink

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
	"cmp"
	"fmt"
	"io"

	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Append copies files, with fields added to each record.
type Append struct {
	To       io.Writer
	Addition *render.Addition
	Show     masked.Options
	// IsFolder is set if each input has an output of its own.
	IsFolder bool
	// Note gets a remark on each file in which some records could not take the fields.
	Note func(file, note string)

	// Masked counts the records in whose new fields a secret was masked.
	Masked int64

	// table is the shape of the first table, which the others must share.
	table     *record.Shape
	hasOutput bool
	unchanged lineCount // in the file in hand
}

// lineCount counts records, and knows the line of the first.
type lineCount struct{ count, first int }

func (c *lineCount) add(later lineCount) {
	c.count += later.count
	c.first = cmp.Or(c.first, later.first)
}

// NewPart implements [Sink].
func (s *Append) NewPart() Part { return &appendPart{printPart: printPart{to: s.To}, sink: s} }

type appendPart struct {
	printPart
	sink    *Append
	shape   *record.Shape
	adder   *render.Adder
	wrapped []byte

	unchanged lineCount
	masked    int64
	// clash is set by the first record that has one of the new names. No more are added then.
	clash error
}

func (p *appendPart) setShape(shape *record.Shape) {
	p.shape = shape
	if p.adder == nil || !p.adder.Suits(shape) {
		p.adder = p.sink.Addition.NewAdder(shape, p.sink.Show)
	}
}

func (p *appendPart) Add(b *record.Batch) {
	p.setShape(b.Shape)
	p.adder.Begin(b)
	wrapping, isWrapped := b.Syntax.(record.Wrapping)
	for i := 0; i < len(b.Selected) && p.clash == nil; i++ {
		row := b.Selected[i]
		if isWrapped && wrapping.Inner(row) != nil {
			p.addWrapped(b, row, wrapping)
		} else {
			p.addAny(b, row, b.Raw(row))
		}
	}
}

func (p *appendPart) addAny(b *record.Batch, row record.Row, raw []byte) {
	switch b.Kinds[row] {
	case record.Unwanted:
	case record.Piece:
		p.lines = append(p.lines, raw...)
	case record.Foreign:
		p.copyLine(raw)
	case record.Comment, record.Directive, record.Other:
		p.addOtherLine(raw)
	default:
		p.addRecord(b, row, raw)
	}
}

// addWrapped adds the fields to the line inside an envelope.
func (p *appendPart) addWrapped(b *record.Batch, row record.Row, wrapping record.Wrapping) {
	start := len(p.lines)
	p.addAny(b, row, wrapping.Inner(row))
	if len(p.lines) > start {
		p.wrapped = wrapping.AppendWrapped(p.wrapped[:0], b, row, p.lines[start:])
		p.lines = p.lines[:start]
		p.copyLine(p.wrapped)
	}
}

func (p *appendPart) addRecord(b *record.Batch, row record.Row, raw []byte) {
	if len(raw) == 0 { // a document that had no elements
		return
	}
	kind, line := b.Kinds[row], b.Origins[row].Line
	slot, hasRoom := record.Slot{IsQuoted: b.Flags[row]&record.Quoted != 0}, true
	if kind == record.Broken || b.Flags[row]&record.Irregular != 0 {
		slot, hasRoom = b.Syntax.Slot(b, row)
	}
	if !hasRoom {
		p.copyUnchanged(raw, line)
		return
	}
	opened, ok := p.open(raw, slot, line)
	if !ok {
		return
	}
	var hasMask bool
	if kind == record.Empty || kind == record.Short {
		p.lines = p.adder.AppendEmpty(p.lines, b, row)
	} else {
		p.lines, hasMask = p.adder.Append(p.lines, b, row)
	}
	if hasMask {
		p.masked++
	}
	p.close(opened)
}

// room is a record that has been written up to where its new fields go.
type room struct {
	// rest is what follows them.
	rest []byte
	// spareComma is where the first of them starts, if it must not have its comma, or 0.
	spareComma int
}

// open writes the start of a record. Unless it is ok, the record has been dealt with.
func (p *appendPart) open(raw []byte, slot record.Slot, line int) (_ room, ok bool) {
	end := lines.Length(raw)
	if slot.Surplus > 0 {
		end = len(raw) - int(slot.Surplus)
	}
	switch style := p.shape.Style; {
	case style == record.Object:
		return p.openObject(raw, line)
	case style == record.Pairs && p.refuseKeys(raw, line, pairClash):
		return room{}, false
	case style == record.OneColumn && !slot.IsQuoted:
		p.lines = table.AppendCell(p.lines, raw[:end], p.shape.Delimiter)
	default:
		p.lines = append(p.lines, raw[:end]...)
	}
	for range slot.Missing {
		p.lines = p.adder.AppendPadding(p.lines)
	}
	return room{rest: raw[end:]}, true
}

// openObject is [appendPart.open] for a line of valid JSON.
func (p *appendPart) openObject(raw []byte, line int) (_ room, ok bool) {
	const blanks = " \t\r\n"
	members, isObject := bytes.CutSuffix(bytes.TrimRight(raw, blanks), []byte("}"))
	if !isObject {
		p.copyUnchanged(raw, line)
		return room{}, false
	}
	if p.refuseKeys(raw, line, keyClash) {
		return room{}, false
	}
	members = bytes.TrimRight(members, blanks)
	p.lines = append(p.lines, members...)
	opened := room{rest: raw[len(members):]}
	if members[len(members)-1] == '{' {
		opened.spareComma = len(p.lines)
	}
	return opened, true
}

// refuseKeys reports whether a record has one of the new names, which ends the job.
func (p *appendPart) refuseKeys(raw []byte, line int, findClash func(raw []byte, names []string) string) bool {
	name := findClash(raw, p.adder.Names())
	if name != "" {
		p.clash = fmt.Errorf("line %d already has the key %q, so the output stops before it%s", line, name, prefixHint)
	}
	return name != ""
}

func (p *appendPart) close(opened room) {
	if at := opened.spareComma; at > 0 {
		p.lines = append(p.lines[:at], p.lines[at+1:]...)
	}
	p.copyLine(opened.rest)
}

// copyLine adds a line end where a file stops without one, so that the next file stays apart.
func (p *appendPart) copyLine(raw []byte) {
	if string(raw) == "\n" { // a copy is a call
		p.lines = append(p.lines, '\n')
		return
	}
	p.lines = append(p.lines, raw...)
	if !lines.IsEnded(raw) {
		p.lines = append(p.lines, p.shape.LineEnd...)
	}
}

func (p *appendPart) copyUnchanged(raw []byte, line int) {
	p.copyLine(raw)
	p.unchanged.add(lineCount{1, line})
}

func (p *appendPart) Deliver(at Delivery) error {
	s := p.sink
	if at.First && s.IsFolder {
		s.table = nil
		s.hasOutput = false
	}
	if at.Head.Shape != nil {
		p.setShape(at.Head.Shape)
		p.clash = p.addHead(at.Head)
	}
	if len(p.lines) > 0 {
		s.hasOutput = true
	}
	if err := p.printPart.Deliver(at); err != nil {
		return err
	}
	if p.clash != nil {
		return fmt.Errorf("%s: %w", input.ShownName(at.File), p.clash)
	}
	s.Masked += p.masked
	p.masked = 0
	s.unchanged.add(p.unchanged)
	p.unchanged = lineCount{}
	if at.Last && s.unchanged.count > 0 {
		s.Note(at.File, fmt.Sprintf("records that cannot take the fields, and are copied as they are: %d, the first on line %d",
			s.unchanged.count, s.unchanged.first))
		s.unchanged = lineCount{}
	}
	return nil
}
