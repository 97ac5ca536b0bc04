package masked

// The columns that all fields start from: the URLs, their tokens, and other cells of their records.

import (
	"bytes"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/urlutil"
)

// Values has a value for some rows of a column, each a stretch of the column's text.
type Values struct {
	// Spans has the zero span for an absent value.
	Spans [Capacity]urllex.Span
	rows  [Capacity]Row
	count int
}

// Reset makes all values absent.
func (v *Values) Reset() {
	if v.count > Capacity/8 {
		clear(v.Spans[:])
	} else {
		for _, row := range v.Rows() {
			v.Spans[row] = urllex.Span{}
		}
	}
	v.count = 0
}

// Add gives a value to a row that has none.
func (v *Values) Add(row Row, value urllex.Span) {
	v.Spans[row] = value
	v.rows[Row(v.count)] = row
	v.count++
}

// AddUnlessEmpty is [Values.Add] for a value that is absent if it is empty.
func (v *Values) AddUnlessEmpty(row Row, value urllex.Span) {
	if value.Start < value.End {
		v.Add(row, value)
	}
}

// Rows lists the rows that have a value, in no set order.
func (v *Values) Rows() []Row { return v.rows[:v.count] }

// Has reports whether a row has a value.
func (v *Values) Has(row Row) bool { return v.Spans[row].End != 0 }

// Map replaces each value. The zero span makes it absent.
func (v *Values) Map(replace func(row Row, value urllex.Span) urllex.Span) {
	kept := 0
	for _, row := range v.Rows() {
		v.Spans[row] = replace(row, v.Spans[row])
		v.rows[Row(kept)] = row
		kept += oneIf(v.Has(row))
	}
	v.count = kept
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// URLs adds all the URLs to an empty column of values.
func (c *Column) URLs(out *Values) {
	if c.options.OnlyHead {
		panic("masked: the column has only the heads of its URLs")
	}
	for _, row := range c.All {
		out.Add(row, c.urls[row])
	}
	for _, row := range c.changed {
		out.Spans[row] = c.Keep(c.changedTo[row].Text())
	}
}

// Tokens adds a token of each row in WithParts, as it is written, to an empty column of values.
func (c *Column) Tokens(out *Values, k urllex.Token) {
	if c.options.OnlyHead && k != urllex.Scheme && k != urllex.Host && k != urllex.Port {
		panic("masked: the column has only the heads of its URLs")
	}
	out.count = c.addTokens(out, k)
	isAnyLost := false
	for _, row := range c.changed {
		u := c.changedTo[row]
		switch had := out.Has(row); {
		case c.hasParts(row) && u.Has(k) && had:
			out.Spans[row] = c.Keep(u.Token(k))
		case c.hasParts(row) && u.Has(k):
			out.Add(row, c.Keep(u.Token(k)))
		case had:
			out.Spans[row] = urllex.Span{}
			isAnyLost = true
		}
	}
	if isAnyLost {
		out.Map(func(_ Row, value urllex.Span) urllex.Span { return value })
	}
}

// addTokens goes by the URLs as they were given, and returns how many have the token.
func (c *Column) addTokens(out *Values, k urllex.Token) (count int) {
	tokens, urls := c.source.Tokens, &c.urls
	if k == urllex.User || k == urllex.Password || k == urllex.Port || k == urllex.Fragment { // few URLs have these
		for _, row := range c.WithParts {
			if span, present := tokens[row].Span(k); present {
				out.Add(row, urllex.Span{Start: urls[row].Start + span.Start, End: urls[row].Start + span.End})
			}
		}
		return out.count
	}
	for _, row := range c.WithParts {
		span, present := tokens[row].Span(k)
		keep := -oneIf(present) // a branch would often miss
		start := urls[row].Start & keep
		out.Spans[row] = urllex.Span{Start: start + span.Start, End: start + span.End}
		out.rows[Row(count)] = row
		count -= keep
	}
	return count
}

var oddInName = search.NewSet(func(b byte) bool { return !suffix.IsPlainByte(b) })

func (c *Column) findOdd() {
	if !c.knowsOdd {
		c.odd.Find(oddInName, text.View(c.Text[:c.urlsEnd]), search.Vector)
		c.knowsOdd = true
	}
}

// IsPlain reports whether a stretch lies in a URL, and has only the bytes of a plain host, which has no capitals.
func (c *Column) IsPlain(span urllex.Span) bool {
	c.findOdd()
	return span.Start < span.End && span.End <= c.urlsEnd && !c.odd.Any(span.Start, span.End)
}

// PlainHosts adds the hosts that are in lower-case ASCII with no escapes, and stand in a URL that
// is as it was given, to an empty column of values. It appends the other rows of WithParts to a list.
func (c *Column) PlainHosts(out *Values, others []Row) []Row {
	c.findOdd()
	for _, row := range c.WithParts {
		host, _ := c.source.Tokens[row].Span(urllex.Host)
		start, end := c.urls[row].Start+host.Start, c.urls[row].Start+host.End
		if start < end && !c.odd.Any(start, end) && c.changedTo[row] == nil {
			out.Add(row, urllex.Span{Start: start, End: end})
		} else {
			others = append(others, row)
		}
	}
	return others
}

// Decode decodes the escapes in values that came from the URLs, if the options ask for that.
func (c *Column) Decode(values *Values, inQuery bool) {
	if !c.options.Decode {
		return
	}
	for _, row := range values.Rows() {
		if shown := c.String(values.Spans[row]); c.mayChangeInDecoding(row, shown) {
			values.Spans[row] = c.Keep(c.Decoded(row, shown, inQuery))
		}
	}
}

func (c *Column) mayChangeInDecoding(row Row, shown string) bool {
	return c.hasClue[row] || strings.IndexByte(shown, '%') >= 0 || strings.IndexByte(shown, '+') >= 0
}

// Decoded is [Column.Decode] for one value. Its result is good until the next call.
// A '+' in a query is a space, but not in that of a mailto URL (RFC 6068).
func (c *Column) Decoded(row Row, shown string, inQuery bool) string {
	if !c.options.Decode || !c.mayChangeInDecoding(row, shown) {
		return shown
	}
	scheme, _ := c.source.Tokens[row].Span(urllex.Scheme)
	if inQuery && !text.EqualLower(c.written(row)[scheme.Start:scheme.End], "mailto") {
		c.decoded = urlutil.AppendQueryDecoded(c.decoded[:0], shown)
	} else {
		c.decoded = urlutil.AppendDecoded(c.decoded[:0], shown)
	}
	decoded, r := text.View(c.decoded), c.options.Redactor
	if r == nil || decoded == "" {
		return decoded
	}
	// Decoding can bring out another URL, with secrets of its own.
	c.ranges = r.AppendRanges(c.ranges[:0], decoded)
	if len(c.ranges) == 0 {
		return decoded
	}
	c.remasked = r.AppendMasked(c.remasked[:0], decoded, wholeOf(decoded), c.ranges)
	return text.View(c.remasked)
}

// Records gives the other cells of the records that hold a column's URLs.
type Records interface {
	// Cell returns "" for a cell that is absent.
	Cell(row Row, index int) string
	// CellIsPassword reports whether all cells with an index are secret, whatever they hold.
	CellIsPassword(index int) bool
	// URL returns a record's URL, on whose host a path in another cell may lie.
	URL(row Row) []byte
}

// Cells adds a cell of some records, with its secrets masked, to an empty column of values. It needs no [Column.Load].
func (c *Column) Cells(out *Values, records Records, rows []Row, index int) {
	c.Text = append(c.Text, '\n') // a search looks at what precedes a clue
	first := len(c.Text)
	for _, row := range rows {
		if cell := records.Cell(row, index); cell != "" {
			out.Add(row, c.Keep(cell))
			c.Text = append(c.Text, '\n')
		}
	}
	var room [Capacity]Row
	suspects, isPassword := room[:0], records.CellIsPassword(index)
	switch {
	case c.options.Redactor == nil:
	// A path may be secret on the record's host alone, and so have no clue.
	case isPassword, c.options.HasOwnPolicy(), bytes.IndexByte(c.Text[first:], '/') >= 0:
		suspects = out.Rows()
	default:
		eachWithClue(text.View(c.Text), first, out.Rows(), &out.Spans, func(row Row) { suspects = append(suspects, row) })
	}
	for _, row := range suspects {
		written := out.Spans[row]
		var shown string
		if isPassword {
			shown = c.finder.MaskedPassword(c.String(written))
		} else {
			shown = c.finder.Masked(c.String(written), text.View(records.URL(row)))
		}
		if shown != c.String(written) {
			out.Spans[row] = c.Keep(shown)
			clear(c.Text[written.Start:written.End])
		}
	}
}
