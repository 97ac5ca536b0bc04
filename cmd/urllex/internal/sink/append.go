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
	"encoding/json"
	"fmt"
	"io"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Append copies files that a [source.Whole] reads, with fields added to each record.
type Append struct {
	To       io.Writer
	Addition *render.Addition
	Show     masked.Options
	// Note gets a remark on each file in which some records could not take the fields.
	Note func(file, note string)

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
func (s *Append) NewPart() Part { return &appendPart{printPart: newPrintPart(s.To, s.Show), sink: s} }

type appendPart struct {
	printPart
	sink  *Append
	shape *record.Shape
	adder *render.Adder

	unchanged lineCount
	// clash is set by the first record that has one of the new names. No more are added then.
	clash error
}

func (p *appendPart) setShape(shape *record.Shape) {
	p.shape = shape
	if p.adder == nil || !p.adder.Suits(shape) {
		p.adder = p.sink.Addition.NewAdder(shape)
	}
}

func (p *appendPart) Add(b *record.Batch) {
	if p.clash != nil {
		return
	}
	p.setShape(b.Shape)
	p.lines = append(p.lines, b.Overflow...)
	next := 0
	for i := range b.Asides {
		aside := &b.Asides[i]
		p.addRecords(b.Records[next:aside.Before], b.File)
		next = aside.Before
		p.addAside(aside, b.File)
	}
	p.addRecords(b.Records[next:], b.File)
}

func (p *appendPart) addRecords(records []record.Record, file string) {
	for i := 0; i < len(records) && p.clash == nil; i++ {
		r := &records[i]
		if len(r.URL) > 0 && p.shape.Style == record.Columns && r.Slot.Missing == 0 && r.Slot.Surplus == 0 {
			p.addFullRow(r, file)
			continue
		}
		if len(r.URL) == 0 && !p.takesFieldsUnread(r) {
			p.copyUnchanged(r.Raw, r.Line)
			continue
		}
		if room, ok := p.open(r.Raw, r.Slot, r.Line); ok {
			r.Show(&p.subject, file)
			p.lines = p.adder.Append(p.lines, &p.subject)
			p.close(room)
		}
	}
}

// addFullRow is a shortcut for a row of the table's width.
func (p *appendPart) addFullRow(r *record.Record, file string) {
	end := contentEnd(r.Raw)
	r.Show(&p.subject, file)
	p.lines = append(p.lines, r.Raw[:end]...)
	p.lines = p.adder.Append(p.lines, &p.subject)
	if end == len(r.Raw)-1 && r.Raw[end] == '\n' { // a copy is a call
		p.lines = append(p.lines, '\n')
		return
	}
	p.copyLine(r.Raw[end:])
}

// takesFieldsUnread reports whether a record whose URL could not be read has a
// sure place for the fields, as {"url":5} has.
func (p *appendPart) takesFieldsUnread(r *record.Record) bool {
	return r.Slot.IsSure || r.Reason != urllex.TooLong && p.shape.Style == record.Object && json.Valid(r.Raw)
}

func (p *appendPart) addAside(aside *record.Aside, file string) {
	switch {
	case p.clash != nil:
	case aside.Line == 0:
		p.addOtherLine(aside.Raw)
	default:
		if room, ok := p.open(aside.Raw, aside.Slot, aside.Line); ok {
			p.lines = p.adder.AppendEmpty(p.lines, file, aside.Line)
			p.close(room)
		}
	}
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
	end := contentEnd(raw)
	if slot.Surplus > 0 {
		end = len(raw) - int(slot.Surplus)
	}
	switch style := p.shape.Style; {
	case style == record.Object:
		return p.openObject(raw, line)
	case style == record.Pairs && p.refuseKeys(raw, line, pairClash):
		return room{}, false
	case style == record.OneColumn && !slot.IsQuoted:
		p.lines = record.AppendCell(p.lines, raw[:end], p.shape.Delimiter)
	default:
		p.lines = append(p.lines, raw[:end]...)
	}
	for range slot.Missing {
		p.lines = p.adder.AppendPadding(p.lines)
	}
	return room{rest: raw[end:]}, true
}

// contentEnd returns where a record's line end starts.
func contentEnd(raw []byte) int {
	end := len(raw)
	for end > 0 && (raw[end-1] == '\n' || raw[end-1] == '\r') {
		end--
	}
	return end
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
	p.lines = append(p.lines, raw...)
	switch {
	case bytes.HasSuffix(raw, []byte("\n")):
	case bytes.HasSuffix(raw, []byte("\r")):
		p.lines = append(p.lines, '\n')
	default:
		p.lines = append(p.lines, p.shape.LineEnd...)
	}
}

func (p *appendPart) copyUnchanged(raw []byte, line int) {
	p.copyLine(raw)
	p.unchanged.add(lineCount{1, line})
}

func (p *appendPart) Deliver(at Place) error {
	s := p.sink
	if at.Head.Shape != nil {
		p.setShape(at.Head.Shape)
		p.clash = p.addHead(at.Head)
	}
	if len(p.lines) > 0 {
		p.shape.RestoreLineEnds(p.lines)
		s.hasOutput = true
	}
	if err := p.printPart.Deliver(at); err != nil {
		return err
	}
	if p.clash != nil {
		return fmt.Errorf("%s: %w", input.ShownName(at.File), p.clash)
	}
	s.unchanged.add(p.unchanged)
	p.unchanged = lineCount{}
	if at.Last && s.unchanged.count > 0 {
		s.Note(at.File, fmt.Sprintf("records that cannot take the fields, and are copied as they are: %d, the first on line %d",
			s.unchanged.count, s.unchanged.first))
		s.unchanged = lineCount{}
	}
	return nil
}
