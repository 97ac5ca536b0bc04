package logformat

// W3C and Zeek logs name their columns in a directive, and may do so again at any line:
//
//	#Fields: time cs-uri-stem cs-uri-query
//	10:00:00 /a x=1

import (
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// IsDirective reports whether a line is no entry, but says something of the log.
func (l *Layout) IsDirective(line string) bool {
	return l.HasDirectives() && strings.HasPrefix(strings.TrimPrefix(line, byteOrderMark), "#")
}

// Separator returns what parts the cells of a Zeek log.
func (l *Layout) Separator() string { return l.separator }

// byteOrderMark stands in mid-file where logs have been joined.
const byteOrderMark = "\ufeff"

// After returns the layout for the lines after a directive.
func (l *Layout) After(directive string) *Layout {
	next := *l
	// The line's memory may be reused, and the layout keeps parts of it.
	directive = strings.Clone(strings.TrimPrefix(directive, byteOrderMark))
	if !next.obey(strings.TrimRight(directive, " \r\n")) {
		return l
	}
	if next.fields != nil {
		next.unusable = next.pick()
	}
	return &next
}

// obey reports whether a directive bears on how lines are read.
func (l *Layout) obey(directive string) bool {
	if l.syntax == byW3C {
		name, list, _ := strings.Cut(directive, ":")
		if !text.EqualLower(strings.TrimSpace(name[1:]), "fields") {
			return false
		}
		l.setW3CFields(strings.Fields(list))
		return true
	}
	if written, ok := strings.CutPrefix(directive, "#separator "); ok && written != "" {
		var b builder
		b.addDecoded(written, Span{End: len(written)}, backslashes)
		l.separator = string(b.text)
		return true
	}
	switch name, value, _ := strings.Cut(directive, l.separator); name {
	case "#unset_field":
		l.unset = value
	case "#empty_field":
		l.empty = value
	case "#fields":
		l.fields = []field{}
		for name := range strings.SplitSeq(value, l.separator) {
			l.fields = append(l.fields, field{name: name, role: zeekRoles[name]})
		}
	default:
		return false
	}
	return true
}

func (l *Layout) setW3CFields(names []string) {
	l.fields = []field{}
	l.escapes = noEscapes
	for _, name := range names {
		lower := strings.ToLower(name)
		f := field{name: name, role: w3cRoles[lower]}
		if f.role == query && slices.Contains(names, "cs-uri-path") { // as Blue Coat's proxies write it
			f.role = markedQuery
		}
		if strings.HasPrefix(lower, "x-edge-") || lower == "x-host-header" {
			l.escapes = doubledPercents
		}
		l.fields = append(l.fields, f)
	}
}

// readDirectiveFormat is for lines that have been parted from their directive.
func readDirectiveFormat(directive string) (*Layout, error) {
	for _, name := range []string{"w3c", "zeek"} {
		l, err := readFormat(name)
		if err == nil && l.obey(strings.ReplaceAll(directive, `\t`, "\t")) && l.fields != nil {
			return l, nil
		}
	}
	return nil, errors.New("a log format that starts with # must be a whole #Fields: or #fields line")
}

// splitColumns holds a row to the number of columns, since with one more or less
// any cell could be in the URL's place.
func (p *Parser) splitColumns(line string) error {
	l := p.layout
	if l.syntax == byZeek {
		return p.splitAt(line, l.separator)
	}
	separator := " "
	if strings.IndexByte(line, '\t') >= 0 {
		separator = "\t"
	}
	if strings.IndexByte(line, '"') < 0 && p.splitAt(line, separator) == nil {
		return nil
	}
	err := p.splitQuoted(line, separator[0])
	if err != nil && p.splitAt(line, separator) == nil { // IIS does not quote, so a client's quotes are text
		return nil
	}
	return err
}

func checkWidth(cells, columns int) error {
	switch {
	case cells < columns:
		return errFewerCells
	case cells > columns:
		return errMoreCells
	}
	return nil
}

func (p *Parser) splitAt(line, separator string) error {
	if err := checkWidth(strings.Count(line, separator)+1, len(p.spans)); err != nil {
		return err
	}
	cells := p.spans[:p.layout.last+1]
	switch {
	case separator == " " && search.Vector:
		splitAtMembers(cells, line, blanks)
	case separator == "\t" && search.Vector:
		splitAtMembers(cells, line, tabs)
	default:
		splitAtText(cells, line, separator)
	}
	return nil
}

var (
	blanks = search.NewSet(func(b byte) bool { return b == ' ' })
	tabs   = search.NewSet(func(b byte) bool { return b == '\t' })
)

// splitAtMembers is splitAtText for a separator of one byte. It finds many at once.
func splitAtMembers(cells []Span, line string, separators *search.Set) {
	count, start := 0, 0
	for base := 0; base < len(line); base += search.WordsBytes {
		low, high := separators.Words(line[base:], true)
		for i, word := range [...]uint64{low, high} {
			for ; word != 0; word &= word - 1 {
				end := base + 64*i + bits.TrailingZeros64(word)
				cells[count] = Span{start, end}
				start = end + 1
				count++
				if count == len(cells) {
					return
				}
			}
		}
	}
	cells[count] = Span{start, len(line)}
}

// splitAtText finds the first cells of a line that has at least so many.
func splitAtText(cells []Span, line, separator string) {
	pos := 0
	for i := range cells {
		end := len(line)
		if n := strings.Index(line[pos:], separator); n >= 0 {
			end = pos + n
		}
		cells[i] = Span{pos, end}
		pos = end + len(separator)
	}
}

// splitQuoted reads cells that may be quoted, or be parted by several spaces.
func (p *Parser) splitQuoted(line string, separator byte) error {
	line = strings.TrimRight(line, " \t")
	cells, mayClose := 0, true
	for pos := 0; pos < len(line); pos++ {
		if line[pos] == ' ' {
			continue
		}
		cell := Span{pos, text.IndexFrom(line, pos, separator)}
		pos = cell.End
		if line[cell.Start] == '"' && mayClose {
			closing := closingQuote(line, cell.Start, separator)
			mayClose = closing >= 0 // or each later quote would search that far again
			if mayClose {
				cell = Span{cell.Start + 1, closing}
				pos = closing + 1
			}
		}
		if cells < len(p.spans) {
			p.spans[cells] = cell
		}
		cells++
	}
	return checkWidth(cells, len(p.spans))
}

// closingQuote returns the first quote after open that ends a cell and is not doubled, or -1.
func closingQuote(line string, open int, separator byte) int {
	for pos := open + 1; pos < len(line); pos += 2 {
		pos = text.IndexFrom(line, pos, '"')
		if pos == len(line)-1 || pos < len(line) && line[pos+1] == separator {
			return pos
		}
	}
	return -1
}
