package wrapped

// Each secret leaves a clue, which package secret finds fast, even in a string of JSON. So under
// the default rules, redact can copy a line that has no clue and is not split, without unwrapping it.
// TestRedactPassesOverOnlyEnvelopesWithNothingToHide holds this shortcut to unwrapping every line.

import (
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
)

// unwrapAtClues unwraps only the lines that have a clue. It stops at the first piece of a split line,
// or once the clues lie so close that it is faster to unwrap all lines. It returns where the
// rest of the block starts and, unless the format is Unnumbered, the number of that line.
func (r *reader) unwrapAtClues(block *input.Block) (start, number int) {
	const bytesPerClue, spareClues = 2 << 10, 16
	data, number := text.View(block.Data), block.FirstLine
	data = data[:r.envelopes.FirstPiece(r.Envelope, data)]
	for clues := 0; start < len(data) && clues < spareClues+start/bytesPerClue; clues++ {
		clue := secret.Default().NextClue(data, start)
		if end := start + strings.LastIndexByte(data[start:clue], '\n') + 1; end > start {
			r.addUnread(start, end, number)
			if !r.Unnumbered {
				number += strings.Count(data[start:end], "\n")
			}
			start = end
		}
		if start < len(data) {
			end := min(text.IndexFrom(data, clue, '\n')+1, len(data))
			r.unwrapLines(block.Data[start:end], start, number)
			start, number = end, number+1
		}
	}
	return start, number
}

// addUnread makes one outer line of a stretch of the block, which is then copied as it is.
// The inner format gets a blank line for it, since it must give a record for each outer line.
func (r *reader) addUnread(start, end, number int) {
	blank := int32(len(r.unwrapped))
	r.unwrapped = append(r.unwrapped, '\n')
	r.outer = append(r.outer, outerLine{
		raw:      record.Span{Start: int32(start), End: int32(end)},
		text:     record.Span{Start: blank, End: blank},
		number:   number,
		isUnread: true,
	})
}
