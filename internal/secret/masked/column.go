// Package masked holds URLs so that their secrets cannot be read.
//
// A [Column] copies a batch of URLs into a text of its own, and searches all of that at
// once. The few URLs that have a secret are wiped out there, and each gets a [URL], which
// hands out only masked text. So the text holds no secret, and code that derives a value
// from it, such as a file's extension, has none to leak and needs no check.
//
//	text    https://a.example/x LF ····················· LF https://c.example/ LF a.example ...
//	rows    as given               changed, see its URL     as given              what was derived
package masked

import (
	"bytes"
	"math"
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/join"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/internal/secret/inrecord"
	"github.com/urllex/urllex/redact"
)

// Row is the index of a URL in its column.
type Row = uint8

// Capacity is the most URLs that a column holds. Their values fit a core's first caches.
const Capacity = math.MaxUint8 + 1

// Note says what is unusual about a URL.
type Note uint8

// The notes.
const (
	// Rejected is set if the URL has not passed.
	Rejected Note = 1 << iota
	// Lenient is set if the tokens are those of the lenient grammar, which takes the URL whatever its verdict.
	Lenient
	// HasKnown is set if the URL has an entry in [Source.Known].
	HasKnown
)

// Source is some scanned URLs. None of it may change while a column shows them.
type Source struct {
	// Rows lists the URLs, in order. Each is Text[Starts[row]:Ends[row]].
	Rows         []Row
	Text         []byte
	Starts, Ends *[Capacity]int32
	Tokens       *[Capacity]urllex.Tokens
	// Noted lists the rows that have notes, in order. Notes is 0 for all others.
	Noted []Row
	Notes *[Capacity]Note
	// Known has the secrets that only the text around a URL reveals.
	Known *[Capacity][]redact.Range
}

// Column shows one [Source] at a time. It serves one goroutine.
type Column struct {
	// Text holds the URLs that are shown as they were given. Values that are derived go at its end.
	Text []byte
	// All lists the rows, Rejects those that have not passed, and WithParts those whose tokens are shown.
	All, Rejects, WithParts []Row

	options Options
	source  Source
	// urls has where each URL lies in Text. They all end before urlsEnd.
	urls    [Capacity]urllex.Span
	urlsEnd int
	// isOdd is set for a head that is no plain name.
	hasClue, isOdd [Capacity]bool
	copier         *join.Joiner

	// changed lists the rows that are masked or edited, and changedTo has the URL of each of those.
	changed   []Row
	changedTo [Capacity]*URL
	pool      []*URL

	// odd marks the bytes that no plain host has, once knowsOdd is set.
	odd      search.Marks
	knowsOdd bool

	rejects, withParts [Capacity]Row
	finder             inrecord.Finder
	decoded, remasked  []byte
	ranges             []redact.Range
}

// NewColumn returns a column that is ready for [Column.Load].
func NewColumn(options Options) *Column {
	// A head is of no use if the rest is edited, or if the user's own rules or grammar may read it otherwise.
	options.OnlyHead = options.OnlyHead && !options.Normalize && options.DropKey == nil && !options.HasOwnPolicy() &&
		(slices.Contains(urllex.Grammars(), options.Grammar) || options.Grammar == browser.Href)
	c := &Column{options: options, finder: inrecord.Finder{Redactor: options.Redactor}, copier: join.New(plainInHead, nil)}
	copied := join.Column{Spans: join.Spans(&c.urls), Test: join.Never}
	if options.OnlyHead {
		copied.Test, c.copier.Encode = join.IfOdd, c.copyOdd
	}
	c.copier.Use([]join.Column{copied}, "\n")
	return c
}

// Under a built-in grammar, a host has no ':' or '/' without a bracket.
var plainInHead = search.NewSet(func(b byte) bool { return suffix.IsPlainByte(b) || b == ':' || b == '/' })

// Options returns those of the column.
func (c *Column) Options() *Options { return &c.options }

// Load moves on to some URLs. All earlier spans and strings lose their meaning.
func (c *Column) Load(source *Source) {
	c.forget()
	c.source = *source
	notes := c.listRows()
	c.Text = append(c.Text[:0], '\n') // so that only an absent value has the zero span
	if c.options.OnlyHead || !c.copyLines() {
		c.copyEach()
	}
	c.urlsEnd = len(c.Text)
	c.findClues()
	if c.options.Redactor != nil || c.options.Normalize || c.options.DropKey != nil {
		c.changeRows(notes)
	}
}

func (c *Column) forget() {
	for _, row := range c.changed {
		c.changedTo[row].release()
		c.changedTo[row] = nil
	}
	c.changed = c.changed[:0]
	c.knowsOdd = false
	c.hasClue, c.isOdd = [Capacity]bool{}, [Capacity]bool{}
}

// listRows returns the notes that any row has.
func (c *Column) listRows() (notes Note) {
	s := &c.source
	c.All = s.Rows
	rest, rejects, withParts := s.Rows, c.rejects[:0], c.withParts[:0]
	for _, row := range s.Noted {
		notes |= s.Notes[row]
		if s.Notes[row]&Rejected != 0 {
			rejects = append(rejects, row)
		}
		if !c.hasParts(row) {
			at := bytes.IndexByte(rest, row)
			withParts, rest = append(withParts, rest[:at]...), rest[at+1:]
		}
	}
	withParts = append(withParts, rest...)
	c.Rejects, c.WithParts = rejects, withParts
	return notes
}

func (c *Column) hasParts(row Row) bool {
	return c.source.Notes[row]&(Rejected|Lenient) != Rejected || c.options.Partial
}

// copyLines copies all URLs at once, and reports whether they are lines that follow each other.
func (c *Column) copyLines() bool {
	s := &c.source
	if len(s.Rows) == 0 {
		return true
	}
	first := int(s.Starts[s.Rows[0]])
	next, shift := first, len(c.Text)-first
	for _, row := range s.Rows {
		start, end := int(s.Starts[row]), int(s.Ends[row])
		if start != next || end == len(s.Text) || s.Text[end] != '\n' {
			return false
		}
		c.urls[row] = urllex.Span{Start: start + shift, End: end + shift}
		next = end + 1
	}
	c.Text = append(c.Text, s.Text[first:next]...)
	return true
}

// copyEach copies each URL, or only its head, and a line feed.
func (c *Column) copyEach() {
	s := &c.source
	starts, ends, copied := s.Starts, s.Ends, &c.urls
	for _, row := range s.Rows {
		copied[row] = urllex.Span{Start: int(starts[row]), End: int(ends[row])}
	}
	if c.options.OnlyHead {
		cutToHeads(copied, text.View(s.Text), s.Tokens, s.Rows)
		for _, row := range c.Rejects {
			if !c.hasParts(row) { // nothing of it is shown, so it needs no search
				copied[row] = urllex.Span{}
			}
		}
	}
	start := len(c.Text)
	c.Text = c.copier.Append(c.Text, s.Text, s.Rows)
	for _, row := range s.Rows {
		end := c.copier.Ends[row]
		copied[row], start = urllex.Span{Start: start, End: end - 1}, end
	}
}

func cutToHeads(urls *[Capacity]urllex.Span, src string, tokens *[Capacity]urllex.Tokens, rows []Row) {
	for _, row := range rows {
		url := &urls[row]
		if host, _ := tokens[row].Span(urllex.Host); tokens[row].Valid() && EndsHead(src[url.Start:url.End], host) {
			url.End = url.Start + host.End
		}
	}
}

// copyOdd copies a head that is no plain name. The rest of its URL decides what that means.
func (c *Column) copyOdd(dst []byte, _ int, row Row, head string) []byte {
	c.isOdd[row] = true
	c.hasClue[row] = len(head) < len(c.written(row))
	return append(dst, head...)
}

// EndsHead reports whether a host stands between a short prefix, such as https://, and the path or end of a valid URL.
// No secret that starts later can reach back into such a host, if that is a plain name.
func EndsHead(url string, host urllex.Span) bool {
	// A login would end in '@'.
	return uint(host.Start-len("http://")) <= 1 && url[host.Start-1] == '/' && (host.End == len(url) || url[host.End] == '/')
}

// findClues sets hasClue for each URL that may have a secret.
func (c *Column) findClues() {
	o := &c.options
	switch {
	case o.Redactor == nil:
		return
	case o.HasOwnPolicy(): // the user's rules leave no clue
		for _, row := range c.All {
			c.hasClue[row] = true
		}
		return
	}
	eachWithClue(text.View(c.Text), 1, c.All, &c.urls, func(row Row) { c.hasClue[row] = true })
}

// IsDecidedByHead reports whether all URLs whose host [EndsHead], and which are equal to a row's
// up to there, have the row's values. The row's own host must do so.
func (c *Column) IsDecidedByHead(row Row) bool {
	return c.options.OnlyHead && !c.hasClue[row] && c.changedTo[row] == nil && !c.isOdd[row]
}

// eachWithClue searches a text from a position on. The rows' spans must lie there, in order.
func eachWithClue(src string, from int, rows []Row, spans *[Capacity]urllex.Span, visit func(Row)) {
	for len(rows) > 0 {
		clue := secret.Default().NextClue(src, from)
		for len(rows) > 0 && spans[rows[0]].End < clue {
			rows = rows[1:]
		}
		if len(rows) > 0 && clue < len(src) {
			visit(rows[0])
			from = spans[rows[0]].End + 1
		}
		rows = rows[min(1, len(rows)):]
	}
}

// changeRows gives a [URL] to each row that is not shown as it was given.
func (c *Column) changeRows(notes Note) {
	s, o := &c.source, &c.options
	mayChangeAny := o.Normalize || o.DropKey != nil || notes&HasKnown != 0
	tokens := s.Tokens
	for _, row := range c.All {
		_, hasPassword := tokens[row].Span(urllex.Password)
		if c.hasClue[row] || hasPassword || mayChangeAny {
			c.change(row, c.hasClue[row] || hasPassword)
		}
	}
}

func (c *Column) change(row Row, mayHaveSecrets bool) {
	s := &c.source
	if len(c.pool) == len(c.changed) {
		c.pool = append(c.pool, &URL{options: &c.options})
	}
	u := c.pool[len(c.changed)]
	u.reset(c.written(row), &s.Tokens[row], s.Notes[row]&Lenient != 0)
	switch {
	case s.Notes[row]&HasKnown != 0:
		u.findSecrets(s.Known[row])
	case mayHaveSecrets:
		u.findSecrets(nil)
	}
	if s.Notes[row]&(Rejected|Lenient) != Rejected {
		u.edit()
	}
	if len(u.secrets) > 0 || u.isEdited {
		c.changed = append(c.changed, row)
		c.changedTo[row] = u
		clear(c.Text[c.urls[row].Start:c.urls[row].End])
	}
}

// written returns a URL with its secrets.
func (c *Column) written(row Row) string {
	return text.View(c.source.Text[c.source.Starts[row]:c.source.Ends[row]])
}

// Changed returns the URL of a row that is masked or edited, and nil for any other.
func (c *Column) Changed(row Row) *URL { return c.changedTo[row] }

// ChangedRows lists the rows that are masked or edited.
func (c *Column) ChangedRows() []Row { return c.changed }

// Valid reports whether the row's tokens are those of a whole URL.
func (c *Column) Valid(row Row) bool { return c.source.Tokens[row].Valid() }

// Has reports whether a row has a token, even if it is empty.
func (c *Column) Has(row Row, k urllex.Token) bool {
	if u := c.changedTo[row]; u != nil {
		return u.Has(k)
	}
	_, present := c.source.Tokens[row].Span(k)
	return present
}

// Token returns a token of one row, as it is written.
func (c *Column) Token(row Row, k urllex.Token) string {
	if u := c.changedTo[row]; u != nil {
		return u.Token(k)
	}
	span, _ := c.source.Tokens[row].Span(k)
	return c.String(c.urls[row])[span.Start:span.End]
}

// HidesToken reports whether a row's token holds part of a secret.
func (c *Column) HidesToken(row Row, k urllex.Token) bool {
	return c.changedTo[row] != nil && c.changedTo[row].HidesToken(k)
}

// AsGiven returns a row's URL and its tokens, unless it is masked or edited.
func (c *Column) AsGiven(row Row) (url string, tokens *urllex.Tokens, ok bool) {
	return c.String(c.urls[row]), &c.source.Tokens[row], c.changedTo[row] == nil
}

// Place returns where a row's URL was copied to in the text. What is derived lies after the last row's.
func (c *Column) Place(row Row) urllex.Span { return c.urls[row] }

// SpanAsGiven returns where in the text a row's token lies, unless its URL is masked or edited. An absent token is empty.
func (c *Column) SpanAsGiven(row Row, k urllex.Token) (_ urllex.Span, ok bool) {
	span, _ := c.source.Tokens[row].Span(k)
	return urllex.Span{Start: c.urls[row].Start + span.Start, End: c.urls[row].Start + span.End}, c.changedTo[row] == nil
}

// Scanned returns a row's URL as it is shown, for the packages that take a scanned URL.
func (c *Column) Scanned(row Row) urllex.URL[string] {
	if u := c.changedTo[row]; u != nil {
		return u.Scanned()
	}
	return urllex.NewURL(c.String(c.urls[row]), &c.source.Tokens[row])
}

// String returns a stretch of the text.
func (c *Column) String(span urllex.Span) string { return text.View(c.Text[span.Start:span.End]) }

// Keep adds a value to the text.
func (c *Column) Keep(value string) urllex.Span {
	start := len(c.Text)
	c.Text = append(c.Text, value...)
	return c.From(start)
}

// From returns the span of what has been added to the text since it had some length.
func (c *Column) From(start int) urllex.Span { return urllex.Span{Start: start, End: len(c.Text)} }
