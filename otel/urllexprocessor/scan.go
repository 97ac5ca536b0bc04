package urllexprocessor

// These are the ways from the sources' text to a column of scanned URLs, and their attributes.

import (
	"slices"
	"unicode/utf8"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// urlColumn has a row for each record of a batch that has a URL.
type urlColumn struct {
	rows, noted  []masked.Row
	text         []byte
	starts, ends [masked.Capacity]int32
	tokens       [masked.Capacity]urllex.Tokens
	notes        [masked.Capacity]masked.Note
	known        [masked.Capacity][]redact.Range
	// verdicts has a reason before the scan if that is not the grammar's.
	verdicts [masked.Capacity]field.Verdict
	// given counts the rows that hold all of their record's text as it is. If all do, attributes can share that text.
	given int
}

func (c *urlColumn) reset() { c.rows, c.text, c.given = c.rows[:0], c.text[:0], 0 }

// add takes known to be secrets that only the rest of the record shows.
func (c *urlColumn) add(r *record, url string, known []redact.Range) {
	r.row, r.hasURL = masked.Row(len(c.rows)), true
	c.rows = append(c.rows, r.row)
	c.verdicts[r.row].Reason = ""
	if len(url) > urllex.MaxLength { // its offsets might not fit
		url, known, r.isRewritten = "", nil, true
		c.verdicts[r.row].Reject(urllex.TooLong, 0, "")
	}
	c.set(r.row, url, known)
}

func (c *urlColumn) set(row masked.Row, url string, known []redact.Range) {
	c.starts[row], c.ends[row] = int32(len(c.text)), int32(len(c.text)+len(url))
	c.text = append(append(c.text, url...), '\n')
	c.notes[row] = 0
	if len(known) > 0 {
		c.notes[row], c.known[row] = masked.HasKnown, append(c.known[row][:0], known...)
	}
}

func (c *urlColumn) url(row masked.Row) []byte { return c.text[c.starts[row]:c.ends[row]] }

// gather adds the URL in the text of a record's chosen source, if there is one.
func (b *batch) gather(r *record) {
	switch {
	case b.config.Find:
		b.gatherFirstURL(r)
	case b.layouts != nil:
		b.gatherFromLine(r)
	default:
		b.urls.add(r, r.text, b.targetSecrets(r.text))
		b.urls.given++
	}
}

// gatherFirstURL also sets the URL's tokens and verdict, as finding it has scanned it.
func (b *batch) gatherFirstURL(r *record) {
	for m := range b.finder.AllString(r.value.Str()) {
		b.secrets = b.secrets[:0]
		if b.redactor != nil && m.Embedded {
			b.secrets = m.AppendSecrets(b.secrets, b.redactor)
		}
		b.urls.add(r, text.View(m.Value), b.secrets)
		b.urls.tokens[r.row] = m.Tokens
		b.judgeRow(r.row)
		if m.TooLong && !m.Tokens.Valid() {
			b.urls.verdicts[r.row].Reason = urllex.TooLong
		}
		return
	}
}

func (b *batch) readURLs() {
	if !b.config.Find {
		b.scan()
	}
	c := &b.urls
	c.noted = slices.DeleteFunc(append(c.noted[:0], c.rows...), func(row masked.Row) bool { return c.notes[row] == 0 })
	b.subject.Read(&b.table, &masked.Source{
		Rows: c.rows, Text: c.text, Starts: &c.starts, Ends: &c.ends, Tokens: &c.tokens, Noted: c.noted, Notes: &c.notes, Known: &c.known,
	}, b.fields)
	b.valuesStart = 0
	if c.given == len(c.rows) {
		b.valuesStart = b.subject.Place(c.rows[len(c.rows)-1]).End
	}
	b.values = string(b.table.Text[b.valuesStart:])
	b.isUTF8 = utf8.Valid(b.table.Text)
}

func (b *batch) scan() {
	c, count := &b.urls, len(b.urls.rows)
	judged := b.scanner.ScanColumn(c.tokens[:count], c.text, c.starts[:count], c.ends[:count])
	for i := range b.records {
		r := &b.records[i]
		if !r.hasURL {
			continue
		}
		b.judgeRow(r.row)
		written := text.View(c.url(r.row))
		if judged != nil && c.tokens[r.row].Valid() && text.View(judged[r.row]) != written {
			href := text.View(judged[r.row])
			b.secrets = masked.AppendLostSecrets(b.secrets[:0], written, href, &c.tokens[r.row])
			c.set(r.row, href, b.secrets)
			r.isRewritten = true
			c.given--
		}
	}
}

// judgeRow sets the verdict of a URL that has its tokens.
func (b *batch) judgeRow(row masked.Row) {
	c := &b.urls
	switch {
	case !c.verdicts[row].Passed(): // a grammar may take the empty text that stands for it
		c.tokens[row] = urllex.Tokens{}
	case c.tokens[row].Valid():
		return
	default:
		b.scanner.Explain(&c.verdicts[row], &c.tokens[row], c.url(row))
	}
	c.notes[row] |= masked.Rejected
}
