package wrapped

// To a job that looks for secrets in text by the default rules, a whole line with no clue is only text
// to copy, and an envelope hides no clue. This is a shortcut. A test holds it to unwrapping every line.

import (
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
)

// unwrapAtClues unwraps only the lines that have a clue, as far as the first piece of a split
// line. It returns where the rest of the block starts, which must be unwrapped in full.
func (r *reader) unwrapAtClues(block *input.Block) (start, number int) {
	const bytesPerClue = 2 << 10 // where they lie closer, it is faster to unwrap all
	data, number := text.View(block.Data), block.FirstLine
	data = data[:r.envelopes.FirstPiece(r.Envelope, data)]
	for clues := -16; start < len(data) && clues*bytesPerClue < start; clues++ {
		clue := secret.Default().NextClue(data, start)
		if end := start + strings.LastIndexByte(data[start:clue], '\n') + 1; end > start {
			r.passOver(start, end, number)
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

// passOver gives the inner format one blank line for a stretch of the block.
func (r *reader) passOver(start, end, number int) {
	blank := int32(len(r.unwrapped))
	r.unwrapped = append(r.unwrapped, '\n')
	r.outer = append(r.outer, outerLine{
		raw:          record.Span{Start: int32(start), End: int32(end)},
		text:         record.Span{Start: blank, End: blank},
		number:       number,
		isPassedOver: true,
	})
}
