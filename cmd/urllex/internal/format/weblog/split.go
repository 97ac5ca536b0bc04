package weblog

import (
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

type reader struct {
	format.PlainSyntax
	*source
	// parser has the layout of all records in the batch, as a directive starts a new one.
	parser logformat.Parser
	values logformat.Values

	// cells reads the lines of cellLayout again. It has split the record at cellsOf, if that fits.
	cells      logformat.Several
	cellLayout *logformat.Layout
	cellsOf    record.Span
	cellsFit   bool
}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	data, number := block.Data, block.FirstLine
	r.cellsOf = record.Span{}
	start := 0
	if block.MayHaveLoneCR {
		for line := range lines.All(data) {
			r.addLine(b, start, start+len(line), number)
			start += len(line)
			number++
		}
	}
	// A comment or a long line may look like any other.
	trustsSkim := r.Comment == "" && len(data) <= r.MaxLine
	for start < len(data) {
		first := start
		for _, skimmed := range r.parser.Skim(text.View(data[first:])) {
			end, target := first+skimmed.End, skimmed.Target
			if target.End > 0 && (trustsSkim || r.kindOf(data[start:end]) == record.URL) {
				setLogLine(b, b.AddURL(start, end, start+target.Start, start+target.End, number))
				r.fieldSearch.Note(true)
			} else {
				r.addLine(b, start, end, number)
			}
			start = end
			number++
		}
	}
}

// setLogLine says that a record has other values, and no cell that could take another URL.
func setLogLine(b *record.Batch, row record.Row) {
	b.Flags[row] = record.MoreValues
	b.Cells[row].End = b.Cells[row].Start
}

func (r *reader) addLine(b *record.Batch, start, end, number int) {
	line := b.Text[start:end]
	kind := r.kindOf(line)
	if kind == record.Directive {
		b.Flush()
		r.parser.Use(r.parser.Layout().After(text.View(line)))
	}
	row := b.Add(kind, start, end, number)
	setLogLine(b, row)
	switch kind {
	case record.Broken:
		r.BreakAsTooLong(b, row, 0)
	case record.URL:
		r.readEntry(b, row)
	default:
	}
}

func (r *reader) readEntry(b *record.Batch, row record.Row) {
	p := &r.parser
	value, err := p.Parse(text.View(b.Raw(row)))
	switch {
	case errors.Is(err, logformat.ErrBadRequest):
		b.Break(row, record.BadRecord, err.Error())
		b.Origins[row].Col += int32(p.Start)
		return
	case err != nil:
		r.BreakAsMisfit(b, row, err.Error())
		return
	}
	r.fieldSearch.Note(value != "" || p.HasField())
	switch {
	case value == "" && r.Mixed && !p.HasField():
		r.BreakAsMisfit(b, row, "")
		return
	case value == "":
		b.Kinds[row] = record.Empty
		return
	case p.IsBuilt:
		b.SetURL(row, value)
	default:
		b.Starts[row] = b.Raws[row].Start + int32(p.Start)
		b.Ends[row] = b.Starts[row] + int32(len(value))
	}
	b.Origins[row].Col += int32(p.Start)
	b.Origins[row].Added = int32(p.Added)
	if p.IsShifted {
		b.Flags[row] |= record.Escaped
	}
}
