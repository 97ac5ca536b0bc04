package table

// To a job that looks for secrets by the default rules, a row with no clue is only text
// to copy. So as long as the rows fit the table, only those with a clue or a quote are split.
// This is a shortcut. A test holds it to splitting every row.

import (
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
)

// cellEndSets has the delimiters that can be no part of a clue, each with the line feed.
var cellEndSets = func() map[byte]*search.Set {
	sets := map[byte]*search.Set{}
	for _, delimiter := range []byte(",\t;|") {
		sets[delimiter] = search.NewSet(func(b byte) bool { return b == delimiter || b == '\n' })
	}
	return sets
}()

// splitAtClues gives the rows between two that have a clue or a quote as one record.
// It returns where the rest of the block starts, which must be split in full.
func (r *reader) splitAtClues(block *input.Block, b *record.Batch) (start, line int) {
	const bytesPerQuotedRow = 1 << 10 // where they lie closer, the skimmer is faster
	data, line := text.View(block.Data), block.FirstLine
	ends := cellEndSets[r.delimiter]
	if !r.OnlyClues || ends == nil || r.width < 2 || len(r.Cells) > 0 || r.Comment != "" || r.hasDirectives || block.MayHaveLoneCR {
		return 0, line
	}
	clue, quote := -1, -1
	for quotedRows := -16; start < len(data) && quotedRows*bytesPerQuotedRow < start; {
		if quote < start {
			quote = text.IndexFrom(data, start, '"')
			quotedRows++
		}
		if clue < start {
			clue = secret.Default().NextClue(data, start)
		}
		end := start + strings.LastIndexByte(data[start:min(clue, quote)], '\n') + 1
		rows, fit := r.countFittingRows(data[start:end], ends)
		switch {
		case !fit:
			return start, line
		case rows > 0:
			b.Add(record.Other, start, end, line)
		default:
			end = r.addRow(b, start, line)
			rows = linesOfRow(block.Data[start:end])
		}
		start, line = end, line+rows
	}
	return start, line
}

// countFittingRows takes whole lines with no quote, and reports whether each is as wide as the table.
func (r *reader) countFittingRows(data string, ends *search.Set) (count int, fit bool) {
	const pieceBytes = 16 << 10 // it stays in the first cache for both passes
	if len(data) > r.MaxLine {
		return 0, false
	}
	last := r.width - 1 // the index of the next row's last cell
	for data != "" {
		piece := data[:min(len(data), pieceBytes)]
		r.cellEnds = ends.Positions(r.cellEnds[:0], piece, search.Vector)
		rows := 0
		for ; last < len(r.cellEnds); last += r.width {
			if piece[r.cellEnds[last]] != '\n' {
				return 0, false
			}
			rows++
		}
		if strings.Count(piece, "\n") != rows {
			return 0, false
		}
		count += rows
		last -= len(r.cellEnds)
		data = data[len(piece):]
	}
	return count, true
}
