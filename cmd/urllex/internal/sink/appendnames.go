package sink

// The names of added fields: headers and directives gain them, and no record may have them already.

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
)

const byteOrderMark = "\ufeff"

const prefixHint = "; give the new fields other names with --prefix, such as --prefix url_"

// addHead writes what a file has above its records. Tables share the first one's
// header, and what stands above that.
func (p *appendPart) addHead(head format.Head) error {
	s, shape := p.sink, head.Shape
	if shape.Width > 0 && s.table != nil {
		if err := refuseOtherShape(s.table, shape); err != nil || shape.Names != nil {
			return err
		}
	} else if shape.Width > 0 {
		s.table = shape
	}

	above := head.Text
	if shape.Names != nil {
		if err := RefuseColumns(shape.Names, p.adder.Names()); err != nil {
			return err
		}
		above = above[:len(above)-len(head.Header)]
	}
	above, hasMark := bytes.CutPrefix(above, []byte(byteOrderMark))
	if hasMark && !s.hasOutput {
		p.lines = append(p.lines, byteOrderMark...)
	}
	for line := range lines.All(above) {
		p.addOtherLine(line)
		if p.clash != nil {
			p.lines = p.lines[:0]
			return p.clash
		}
	}
	if shape.Names != nil {
		opened, _ := p.open(head.Header, shape.HeaderSlot, 0)
		p.lines = p.adder.AppendNames(p.lines, shape.Delimiter)
		p.close(opened)
	}
	return nil
}

func refuseOtherShape(first, later *record.Shape) error {
	var what string
	switch {
	case !slices.EqualFunc(first.Names, later.Names, isSameName):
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

// isSameName compares as --column does.
func isSameName(a, b string) bool {
	return slices.EqualFunc(strings.Fields(a), strings.Fields(b), strings.EqualFold)
}

// RefuseColumns catches an added column whose name is taken.
func RefuseColumns(present, added []string) error {
	for i, name := range added {
		// A name that starts like a formula is written with an apostrophe.
		isSame := func(other string) bool { return isSameName(other, name) || isSameName(other, "'"+name) }
		if slices.ContainsFunc(present, isSame) {
			return fmt.Errorf("there is already a column %q%s", name, prefixHint)
		}
		if slices.ContainsFunc(added[:i], isSame) {
			return fmt.Errorf("two new columns would be named %q, in one letter case or another", name)
		}
	}
	return nil
}

// addOtherLine copies a line that is no record. A log's directives that list its columns grow.
func (p *appendPart) addOtherLine(line []byte) {
	end := lines.Length(line)
	switch style := p.shape.Style; {
	case style == record.Zeek && bytes.HasPrefix(line, []byte("#types")):
		p.lines = p.adder.AppendTypes(append(p.lines, line[:end]...))
	case style == record.Zeek || style == record.W3C:
		names, separator := table.ListedFields(strings.TrimPrefix(text.View(line), byteOrderMark))
		if names == nil {
			end = 0
			break
		}
		p.clash = RefuseColumns(names, p.adder.Names())
		if p.clash != nil {
			return
		}
		p.lines = p.adder.AppendNames(append(p.lines, line[:end]...), separator)
	default:
		end = 0
	}
	p.copyLine(line[end:])
}

// keyClash returns the first of some names that is a key of a valid JSON object, or "".
func keyClash(object []byte, names []string) (clash string) {
	src := text.View(object)
	mayClash := strings.Contains(src, `\`) || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(src, name) })
	if !mayClash {
		return ""
	}
	for key := range jsonl.Members(object) {
		if i := slices.Index(names, key); i >= 0 {
			return names[i]
		}
	}
	return ""
}

// pairClash is [keyClash] for a line of key=value.
func pairClash(line []byte, names []string) (clash string) {
	src := text.View(line)
	if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(src, name) }) {
		return ""
	}
	for pos := 0; pos < len(src); pos++ {
		start := pos
		for pos < len(src) && src[pos] > ' ' && src[pos] != '=' {
			pos++
		}
		if i := slices.Index(names, src[start:pos]); i >= 0 {
			return names[i]
		}
		pos = pairEnd(src, pos)
	}
	return ""
}

// pairEnd returns the first blank from a position on that is not in a quoted value.
func pairEnd(src string, pos int) int {
	if strings.HasPrefix(src[pos:], `="`) {
		for pos += len(`="`); pos < len(src) && src[pos] != '"'; pos++ {
			if src[pos] == '\\' {
				pos++
			}
		}
	}
	for pos < len(src) && src[pos] > ' ' {
		pos++
	}
	return pos
}
