package weblog

import (
	"errors"
	"io"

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
	// targetEnds has where in each record its target ends, if Skim has found that, and else 0.
	targetEnds [record.Capacity]int32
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
				row := b.AddURL(start, end, start+target.Start, start+target.End, number)
				setLogLine(b, row)
				r.targetEnds[row] = int32(target.End)
				r.fieldSearch.Note(true)
			} else {
				r.addLine(b, start, end, number)
			}
			start = end
			number++
		}
	}
}

// needsColumns reports whether a line's secrets would not all be found if it were read as text.
func (r *reader) needsColumns() bool {
	return r.Need == format.EveryByte && r.parser.Layout().HasBareSecrets()
}

// SplitLong implements [format.LongSplitter]. It holds a line whose columns are needed, though that is over the limit.
func (r *reader) SplitLong(block *input.Block, b *record.Batch) {
	if !r.needsColumns() {
		format.SplitLong(&r.Options, block, b)
		return
	}
	longest := max(r.MaxLine, 64<<20)
	line, err := io.ReadAll(io.LimitReader(block.Long, int64(longest)+1))
	switch {
	case err != nil: // the next block reports it
	case len(line) > longest:
		r.file.Abandon(errors.New("a line is over 64 MiB and over --max-line, and only its columns could show its secrets; raise --max-line"))
	default:
		r.BreakAsTooLong(b, b.AddCopy(record.Broken, line, block.FirstLine), 0)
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
	r.targetEnds[row] = 0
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
	case value == "" && r.Mixed && !p.HasField() && r.Layout.Name != logformat.Anywhere:
		r.BreakAsMisfit(b, row, "")
		return
	case value == "" && r.Need == format.Records && r.Layout.Name == logformat.Anywhere && logformat.MayHoldURL(text.View(b.Raw(row))):
		b.Kinds[row] = record.Short // no filter may pass it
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
