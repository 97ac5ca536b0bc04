package urllex

import (
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/bulk"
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
		var room tokenRoom
		return g.scanColumn(out, room.tokens()[:], buf, starts, ends)
	}
	return g.scanColumn(out, nil, buf, starts, ends)
}

// tokenRoom has room for a batch's tokens, each in a cache line of its own.
type tokenRoom [(bulk.Size + 1) * unsafe.Sizeof(Tokens{})]byte

func (r *tokenRoom) tokens() *[bulk.Size]Tokens {
	return (*[bulk.Size]Tokens)(unsafe.Pointer(&r[-uintptr(unsafe.Pointer(r))%unsafe.Sizeof(Tokens{})]))
}

// scanColumn keeps the tokens in room, if out has no column for them.
func (g *Grammar) scanColumn(out *Columns, room []Tokens, buf []byte, starts, ends []int32) (valid int) {
	var b bulk.Batch
	var lastStarts, lastEnds bulk.Offsets
	b.Engine = g.engine()
	src := text.View(buf)
	wantsSpans := out.wantsSpans()
	for row := 0; row < len(starts); row += bulk.Size {
		count := min(len(starts)-row, bulk.Size)
		someStarts, someEnds := &lastStarts, &lastEnds
		if count == bulk.Size {
			someStarts, someEnds = (*bulk.Offsets)(starts[row:]), (*bulk.Offsets)(ends[row:])
		} else {
			copy(lastStarts[:], starts[row:])
			copy(lastEnds[:], ends[row:])
		}
		tokens := room
		if room == nil {
			tokens = out.Tokens[row:]
		}
		tokens = tokens[:count]

		invalid, left := b.Scan(src, someStarts, someEnds, count, unsafe.Pointer(&tokens[0]), unsafe.Sizeof(tokens[0]))
		verdicts := bulk.FirstBits(count) &^ (invalid | left)
		for rest := left; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) % bulk.Size
			start, end := someStarts[i], someEnds[i]
			column.MustLieIn(scanColumnCall, row+i, start, end, len(buf))
			scan(g, &tokens[i], src[start:end])
			verdicts |= bit(tokens[i].valid) << i
		}

		valid += bits.OnesCount64(verdicts)
		if out.Valid != nil {
			fillVerdicts(out.Valid[row:][:count], verdicts)
		}
		if out.Offset != nil {
			fillOffsets(out.Offset[row:], tokens)
		}
		if wantsSpans {
			out.fillTokenColumns(b.Engine, row, tokens, someStarts[:])
		}
	}
	return valid
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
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

var tokenColumnNames = [Fragment + 1]struct{ spans, present string }{
	Scheme:   {"Spans[scheme]", "Present[scheme]"},
	User:     {"Spans[user]", "Present[user]"},
	Password: {"Spans[password]", "Present[password]"},
	Host:     {"Spans[host]", "Present[host]"},
	Port:     {"Spans[port]", "Present[port]"},
	Path:     {"Spans[path]", "Present[path]"},
	Query:    {"Spans[query]", "Present[query]"},
	Fragment: {"Spans[fragment]", "Present[fragment]"},
}

func (c *Columns) wantsSpans() bool {
	for k := range c.Spans {
		if c.Spans[k] != nil || c.Present[k] != nil {
			return true
		}
	}
	return false
}

// fillTokenColumns fills Spans and Present for one batch, from a row on.
func (c *Columns) fillTokenColumns(e *bulk.Engine, row int, tokens []Tokens, starts []int32) {
	for k := Scheme; k <= Fragment; k++ {
		if c.Spans[k] != nil {
			fillSpans(e, c.Spans[k][row:], k, tokens, starts)
		}
		if c.Present[k] != nil {
			fillPresent(c.Present[k][row:], k, tokens)
		}
	}
}

var allValid = func() (all [bulk.Size]bool) {
	for i := range all {
		all[i] = true
	}
	return all
}()

func fillVerdicts(out []bool, verdicts uint64) {
	copy(out, allValid[:])
	for invalid := bulk.FirstBits(len(out)) &^ verdicts; invalid != 0; invalid &= invalid - 1 {
		out[bits.TrailingZeros64(invalid)] = false
	}
}

func fillOffsets(out []int, tokens []Tokens) {
	out = out[:len(tokens)]
	for i := range tokens {
		out[i] = tokens[i].Offset()
	}
}

func fillSpans(e *bulk.Engine, out []Span, k Token, tokens []Tokens, starts []int32) {
	out, starts = out[:len(tokens)], starts[:len(tokens)]
	leastLength := int(bit(k == Path)) // as in Tokens.Span
	for i := e.CopySpans(unsafe.Pointer(&out[0]), unsafe.Pointer(&tokens[0]), starts, int(k), leastLength); i < len(tokens); i++ {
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
