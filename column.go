package urllex

import (
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/column"
)

// Columns is where [Grammar.ScanColumn] puts its results. Row i of each column
// is about URL i. Make the columns that you want, with at least a row for each
// URL; one that is nil is left out, and costs nothing.
type Columns struct {
	// Valid has the verdicts.
	Valid []bool
	// Offset has what [Tokens.Offset] gives: how far into an invalid URL its fault
	// lies, and the length of a valid one.
	Offset []int

	// Spans has a column for each [Token], such as Spans[Host]. These spans count
	// from the start of the buffer, so buf[span.Start:span.End] is the token. An
	// absent token has the zero Span. An invalid URL has the tokens that were complete
	// before its fault.
	Spans [Fragment + 1][]Span
	// Present tells an empty token from an absent one.
	Present [Fragment + 1][]bool

	// Tokens has all of the above, as [Grammar.Scan] gives it: its spans count from
	// the URL's start. It is the fastest way to get several tokens, and suits
	// [NewURL] and [DiagnoseScanned].
	Tokens []Tokens
}

// ScanColumn scans many URLs where they lie, and returns how many are valid. URL
// i is buf[starts[i]:ends[i]], and its results go to row i of out. They are those
// of [Grammar.Scan], but come faster, most of all where the URLs differ in shape.
//
// The URLs may lie anywhere in buf, in any order, and may overlap. Nothing is
// trimmed. For an Arrow string column, pass offsets[:n] and offsets[1:n+1].
//
// ScanColumn never allocates, and reads nothing outside buf; it does read bytes
// between the URLs. It is fastest on a thousand URLs or more. It panics if starts
// and ends differ in length, if a column is too short, or if a URL is not in buf.
func (g *Grammar) ScanColumn(out *Columns, buf []byte, starts, ends []int32) (valid int) {
	g.mustExist()
	column.MustPair(scanColumnCall, starts, ends)
	out.mustHaveRows(len(starts))
	if out.Tokens == nil {
		var room [batchSize]Tokens
		return g.scanColumn(out, room[:], buf, starts, ends)
	}
	return g.scanColumn(out, nil, buf, starts, ends)
}

// scanColumn keeps the tokens in room, if out has no column for them.
func (g *Grammar) scanColumn(out *Columns, room []Tokens, buf []byte, starts, ends []int32) (valid int) {
	var b batch
	var lastStarts, lastEnds offsets
	b.buf = text.View(buf)
	b.wide = g.kernel.HasVBMI
	b.stride = unsafe.Sizeof(Tokens{})
	wantsSpans := out.wantsSpans()
	for row := 0; row < len(starts); row += batchSize {
		b.count = min(len(starts)-row, batchSize)
		someStarts, someEnds := &lastStarts, &lastEnds
		if b.count == batchSize {
			someStarts, someEnds = (*offsets)(starts[row:]), (*offsets)(ends[row:])
		} else {
			copy(lastStarts[:], starts[row:])
			copy(lastEnds[:], ends[row:])
		}
		tokens := room
		if room == nil {
			tokens = out.Tokens[row:]
		}
		tokens = tokens[:b.count]
		b.tokens = &tokens[0]

		verdicts, left := g.scanTogether(&b, someStarts, someEnds)
		for ; left != 0; left &= left - 1 {
			i := bits.TrailingZeros64(left) % batchSize
			start, end := someStarts[i], someEnds[i]
			column.MustLieIn(scanColumnCall, row+i, start, end, len(buf))
			scan(g, &tokens[i], b.buf[start:end])
			verdicts |= bit(tokens[i].valid) << i
		}

		valid += bits.OnesCount64(verdicts)
		if out.Valid != nil {
			fillVerdicts(out.Valid[row:][:b.count], verdicts)
		}
		if out.Offset != nil {
			fillOffsets(out.Offset[row:], tokens)
		}
		if wantsSpans {
			out.fillTokenColumns(row, tokens, someStarts[:])
		}
	}
	return valid
}

const scanColumnCall = "urllex: ScanColumn"

func (c *Columns) mustHaveRows(rows int) {
	if c == nil {
		panic(scanColumnCall + ": nil Columns")
	}
	column.MustHaveRows(scanColumnCall, "Valid", c.Valid, rows)
	column.MustHaveRows(scanColumnCall, "Offset", c.Offset, rows)
	column.MustHaveRows(scanColumnCall, "Tokens", c.Tokens, rows)
	for k, names := range &tokenColumnNames {
		column.MustHaveRows(scanColumnCall, names.spans, c.Spans[k], rows)
		column.MustHaveRows(scanColumnCall, names.present, c.Present[k], rows)
	}
}

var tokenColumnNames = func() (all [Fragment + 1]struct{ spans, present string }) {
	for k := Scheme; k <= Fragment; k++ {
		all[k].spans, all[k].present = "Spans["+k.String()+"]", "Present["+k.String()+"]"
	}
	return all
}()

func (c *Columns) wantsSpans() bool {
	for k := range c.Spans {
		if c.Spans[k] != nil || c.Present[k] != nil {
			return true
		}
	}
	return false
}

// fillTokenColumns fills Spans and Present for one batch, from a row on.
func (c *Columns) fillTokenColumns(row int, tokens []Tokens, starts []int32) {
	for k := Scheme; k <= Fragment; k++ {
		if c.Spans[k] != nil {
			fillSpans(c.Spans[k][row:], k, tokens, starts)
		}
		if c.Present[k] != nil {
			fillPresent(c.Present[k][row:], k, tokens)
		}
	}
}

var allValid = func() (all [batchSize]bool) {
	for i := range all {
		all[i] = true
	}
	return all
}()

func fillVerdicts(out []bool, verdicts uint64) {
	copy(out, allValid[:])
	for invalid := firstBits(len(out)) &^ verdicts; invalid != 0; invalid &= invalid - 1 {
		out[bits.TrailingZeros64(invalid)] = false
	}
}

func fillOffsets(out []int, tokens []Tokens) {
	out = out[:len(tokens)]
	for i := range tokens {
		out[i] = tokens[i].Offset()
	}
}

func fillSpans(out []Span, k Token, tokens []Tokens, starts []int32) {
	out, starts = out[:len(tokens)], starts[:len(tokens)]
	for i := range tokens {
		span, present := tokens[i].Span(k)
		start := int(starts[i]) & -int(bit(present)) // a branch on presence would often miss
		out[i] = Span{start + span.Start, start + span.End}
	}
}

func fillPresent(out []bool, k Token, tokens []Tokens) {
	out = out[:len(tokens)]
	for i := range tokens {
		_, out[i] = tokens[i].Span(k)
	}
}
