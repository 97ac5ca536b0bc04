package whatwg

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/column"
)

// Columns holds the results of [Parser.ScanColumn]. Row i of each column describes URL i.
// Allocate the columns that you want, with at least one row for each URL. ScanColumn skips
// a column that is nil.
type Columns struct {
	// Valid says whether a browser takes the URL.
	Valid []bool
	// Href holds each URL as a browser writes it, or nil if the URL is invalid. Each is a
	// slice of the input, or of a buffer that the parser's next ScanColumn overwrites.
	Href [][]byte
	// Tokens has the tokens of Href.
	Tokens []urllex.Tokens
	// Fault says why a URL is invalid. It is the zero value for a valid one.
	Fault []Fault
}

// chunkRows is how many URLs are scanned before any is looked at again.
const chunkRows = 256

// ScanColumn parses many URLs that lie in one buffer, and returns how many are valid. URL
// i is buf[starts[i]:ends[i]], and its results go to row i of out. The results are the
// same as those of [Parser.Scan], and ScanColumn allocates as rarely. It panics on bad
// offsets, as [urllex.Grammar.ScanColumn] does.
func (p *Parser) ScanColumn(out *Columns, buf []byte, starts, ends []int32) (valid int) {
	out.mustFit(buf, starts, ends)
	p.kept = p.kept[:0]
	if out.Tokens == nil && p.room == nil {
		p.room = make([]urllex.Tokens, chunkRows)
	}
	for row := 0; row < len(starts); row += chunkRows {
		next := min(row+chunkRows, len(starts))
		tokens := p.room
		if out.Tokens != nil {
			tokens = out.Tokens[row:next]
		}
		valid += p.scanChunk(out, row, tokens, buf, starts[row:next], ends[row:next])
	}
	return valid
}

func (c *Columns) mustFit(buf []byte, starts, ends []int32) {
	const call = "whatwg: ScanColumn"
	if c == nil {
		panic(call + ": nil Columns")
	}
	column.MustPair(call, starts, ends)
	column.MustHaveRows(call, "Valid", c.Valid, len(starts))
	column.MustHaveRows(call, "Href", c.Href, len(starts))
	column.MustHaveRows(call, "Tokens", c.Tokens, len(starts))
	column.MustHaveRows(call, "Fault", c.Fault, len(starts))
	for row, start := range starts {
		column.MustLieIn(call, row, start, ends[row], len(buf))
	}
}

// scanChunk fills out from a row on.
func (p *Parser) scanChunk(out *Columns, row int, tokens []urllex.Tokens, buf []byte, starts, ends []int32) (valid int) {
	browser.Plain.ScanColumn(&urllex.Columns{Tokens: tokens}, buf, starts, ends)
	if out.Fault != nil {
		clear(out.Fault[row:][:len(starts)])
	}
	dots := dotSearch{text: text.View(buf)}
	valid = len(starts)
	var hrefs [][]byte
	if out.Href != nil {
		hrefs = out.Href[row:]
	}
	tokens, ends = tokens[:len(starts)], ends[:len(starts)]
	for i, start := range starts {
		t, end := &tokens[i], ends[i]
		href := buf[start:end:end]
		_, hasPath := t.Span(urllex.Path)
		mayHaveDots := start < dots.from || end > dots.to
		if !t.Valid() || !hasPath || len(href) > MaxLength || mayHaveDots && dots.mayBeIn(starts, ends, i) && !scanPlain(t, text.View(href)) {
			var ok bool
			href, ok = p.repairRow(t, href)
			if !ok {
				valid--
				out.setFault(row+i, p.fault)
			}
		}
		if hrefs != nil {
			hrefs[i] = href
		}
	}
	if out.Valid != nil {
		for i := range tokens {
			out.Valid[row+i] = tokens[i].Valid()
		}
	}
	return valid
}

func (c *Columns) setFault(row int, fault Fault) {
	if c.Fault != nil {
		c.Fault[row] = fault
	}
}

// repairRow is repair with a result that lasts until the next ScanColumn.
func (p *Parser) repairRow(t *urllex.Tokens, src []byte) (href []byte, ok bool) {
	repaired, ok := p.repair(t, text.View(src))
	switch {
	case !ok:
		return nil, false
	case repaired == text.View(src):
		return src, true
	}
	start := len(p.kept)
	p.kept = append(p.kept, repaired...)
	return text.Clip(p.kept[start:]), true
}

// dotSearch looks for the segments "." and ".." in many URLs at once. Few URLs have
// one, and a search for each would cost more to start than to run.
type dotSearch struct {
	text string
	// No such segment starts in text[from:to].
	from, to int32
}

// mayBeIn reports whether URL i may have such a segment.
func (d *dotSearch) mayBeIn(starts, ends []int32, i int) bool {
	if starts[i] < d.from || ends[i] > d.to {
		d.search(starts[i:], ends[i:])
	}
	return ends[i] > d.to
}

// search covers the first URL, and those after it if they lie close together.
func (d *dotSearch) search(starts, ends []int32) {
	const most, usualLength = 32, 512
	end := ends[min(most, len(ends))-1]
	if end < ends[0] || end-ends[0] > most*usualLength {
		end = ends[0]
	}
	near := d.text[:end]
	d.from = starts[0]
	d.to = int32(browser.DotStarts.Index(near, int(d.from), search.Vector))
}
