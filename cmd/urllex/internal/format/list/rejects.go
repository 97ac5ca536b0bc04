package list

// A job that looks only at the rejects lets CheckLines pass over the rest. It says
// nothing of single valid lines, so what lies between two rejects is one record:
//
//	http://a/1 LF http://a/2 LF not a url LF http://a/3 LF
//	|------- ValidLines -------|            |-ValidLines-|
//
// Its count is a difference of line numbers, which holds if no line is blank.

import (
	"bytes"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
)

// mayPassOver is false if a line that is too long, or a comment, could be taken for valid.
func (r *reader) mayPassOver(data []byte) bool {
	if r.PassesOver == nil || len(data) > r.MaxLine {
		return false
	}
	var tokens urllex.Tokens
	r.PassesOver.ScanString(&tokens, r.Comment)
	return r.Comment == "" || tokens.Offset() < len(r.Comment)
}

func (r *reader) splitAtRejects(b *record.Batch, data []byte, number int) {
	if r.invalid == nil {
		r.invalid = make([]urllex.InvalidLine, 1024) // each call must learn anew what suits the list
	}
	for start := 0; start < len(data); {
		counts := r.PassesOver.CheckLines(r.invalid, data[start:])
		checked := data[:start+counts.Advance]
		if counts.Valid+counts.Invalid < counts.Lines {
			r.splitAtLF(b, checked, start, number)
		} else {
			r.addChecked(b, checked, start, number, counts)
		}
		start = len(checked)
		number += counts.Lines
	}
}

// addChecked adds the lines of data from first on, of which none is blank.
func (r *reader) addChecked(b *record.Batch, data []byte, first, number int, counts urllex.LineCounts) {
	added, addedLines := first, 0
	for i := range r.invalid[:counts.Invalid] {
		line := &r.invalid[i]
		start := bytes.LastIndexByte(data[:first+line.Span.Start], '\n') + 1
		end := first + line.Span.End
		if end == len(data) || data[end] != '\n' {
			end = text.IndexFrom(text.View(data), end, '\n')
		}
		end = min(end+1, len(data))
		addValid(b, added, start, number+addedLines, line.Index-addedLines)
		r.addLine(b, start, end, number+line.Index)
		added, addedLines = end, line.Index+1
	}
	addValid(b, added, len(data), number+addedLines, counts.Lines-addedLines)
}

func addValid(b *record.Batch, start, end, number, count int) {
	if count > 0 {
		row := b.Add(record.ValidLines, start, end, number)
		b.Counts[row] = int32(count)
	}
}
