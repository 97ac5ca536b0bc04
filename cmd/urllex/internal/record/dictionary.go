package record

// A column of a few distinct URLs may stand for millions of rows. So the steps see each
// entry of its dictionary once, as a record of a batch of its own. What they note is
// remembered, and each row that picks the entry gets a copy:
//
//	rows      2 0 2 2 | 0 1 2        two batches
//	entries   2 0     |   1          all that the steps see

import (
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

// Dictionary is the distinct values of a column, which serve many batches.
type Dictionary struct {
	// text holds the values, and then all that the steps have kept for them.
	text []byte
	// outcomeOf has one more than the index of each entry's outcome, or 0.
	outcomeOf []int32
	outcomes  []outcome
	tokens    []urllex.Tokens
	details   []detail
	// added has the added values of each outcome, one outcome after another. They lie in addedText.
	added     []urllex.Span
	addedText []byte

	entries Batch
}

// outcome is what the steps have noted for an entry.
type outcome struct {
	url        Span
	addedFront int32
	// detail is one more than an index of details, or 0.
	detail int32
	flags  Flags
	kind   Kind
}

// detail is what only a few entries have.
type detail struct {
	verdict field.Verdict
	known   []redact.Range
	secrets []Secret
	edits   []Edit
}

// Reset starts on a dictionary of so many entries, which lie in a text.
func (d *Dictionary) Reset(text []byte, entries int) {
	d.text = text
	d.outcomeOf = append(d.outcomeOf[:0], make([]int32, entries)...)
	d.outcomes = d.outcomes[:0]
	d.tokens = d.tokens[:0]
	d.details = d.details[:0]
	d.added = d.added[:0]
	d.addedText = append(d.addedText[:0], '\n') // so that only an absent value has the zero span
}

// Len returns the number of entries.
func (d *Dictionary) Len() int { return len(d.outcomeOf) }

// FollowEntries gives each record of a batch with a Dictionary what some steps make of its
// entry. The steps must go by nothing but the record's own value, and drop no record.
func (b *Batch) FollowEntries(steps func(*Batch)) {
	d := b.Dictionary
	entries := d.newEntries(b)
	if entries.Len > 0 {
		steps(entries)
		d.remember(entries)
	}
	d.text = entries.Text
	b.Text = d.text
	b.blockLength = len(d.text)
	b.FollowsEntries = true
	d.follow(b)
	d.followAdded(b)
}

// newEntries returns a batch of those entries of some rows that the steps have not seen.
func (d *Dictionary) newEntries(rows *Batch) *Batch {
	b := &d.entries
	b.Begin(rows.File, nil, rows.Syntax)
	b.SetColumn(rows.Text)
	b.clear()
	for _, row := range rows.Selected {
		entry := rows.Entries[row]
		if d.outcomeOf[entry] > 0 || rows.Kinds[row] == Unwanted {
			continue
		}
		d.outcomeOf[entry] = int32(len(d.outcomes) + b.Len + 1)
		own := b.add(rows.Kinds[row], rows.Raws[row], 0)
		b.Cells[own] = rows.Cells[row]
		b.Starts[own] = rows.Starts[row]
		b.Ends[own] = rows.Ends[row]
		b.Origins[own] = rows.Origins[row]
		if rows.Kinds[row] == Broken {
			b.Verdicts[own] = rows.Verdicts[row]
		}
	}
	b.selectAll()
	return b
}

func (d *Dictionary) remember(b *Batch) {
	d.tokens = append(d.tokens, b.Tokens[:b.Len]...)
	secrets, edits := b.Secrets, b.Edits
	for _, row := range b.Selected {
		o := outcome{url: Span{b.Starts[row], b.Ends[row]}, addedFront: b.Origins[row].Added, flags: b.Flags[row], kind: b.Kinds[row]}
		if o.kind.IsRejected() || o.flags&HasKnown != 0 || len(secrets) > 0 && secrets[0].Row == row || len(edits) > 0 && edits[0].Row == row {
			secrets, edits = d.rememberDetail(b, row, secrets, edits)
			o.detail = int32(len(d.details))
		}
		d.outcomes = append(d.outcomes, o)
		for i := range b.Added.Columns {
			var kept urllex.Span
			if b.Added.Columns[i].Has(row) {
				kept.Start = len(d.addedText)
				d.addedText = append(d.addedText, b.Added.Value(i, row)...)
				kept.End = len(d.addedText)
			}
			d.added = append(d.added, kept)
		}
	}
}

// rememberDetail takes the secrets and edits from a row on, and returns those of the later rows.
func (d *Dictionary) rememberDetail(b *Batch, row Row, secrets []Secret, edits []Edit) ([]Secret, []Edit) {
	rare := detail{verdict: b.Verdicts[row], known: slices.Clone(b.known(row))}
	for ; len(secrets) > 0 && secrets[0].Row == row; secrets = secrets[1:] {
		secret := secrets[0]
		secret.Key = strings.Clone(secret.Key)
		secret.Value = strings.Clone(secret.Value)
		rare.secrets = append(rare.secrets, secret)
	}
	for ; len(edits) > 0 && edits[0].Row == row; edits = edits[1:] {
		rare.edits = append(rare.edits, edits[0])
	}
	d.details = append(d.details, rare)
	return secrets, edits
}

func (d *Dictionary) follow(b *Batch) {
	outcomeOf, outcomes, tokens := d.outcomeOf, d.outcomes, d.tokens
	for _, row := range b.Selected {
		if b.Kinds[row] == Unwanted {
			continue
		}
		index := int(outcomeOf[b.Entries[row]] - 1)
		o := &outcomes[index]
		b.Kinds[row] = o.kind
		b.Flags[row] = o.flags
		b.Starts[row] = o.url.Start
		b.Ends[row] = o.url.End
		b.Origins[row].Added = o.addedFront
		b.Tokens[row] = tokens[index]
		if o.detail > 0 {
			d.details[o.detail-1].giveTo(b, row)
		}
	}
}

func (d *Dictionary) followAdded(b *Batch) {
	columns := len(d.entries.Added.Columns)
	if columns == 0 {
		return
	}
	// Later steps add values of their own, and must not have to move these for each batch.
	if cap(d.addedText)-len(d.addedText) < mostKept+len(d.addedText)/8 {
		d.addedText = slices.Grow(d.addedText, mostKept+len(d.addedText))
	}
	b.Added.Resize(columns)
	b.Added.Text = d.addedText
	for i := range columns {
		values := &b.Added.Columns[i]
		values.Reset()
		for _, row := range b.Selected {
			if b.Kinds[row] == Unwanted {
				continue
			}
			if value := d.added[int(d.outcomeOf[b.Entries[row]]-1)*columns+i]; value.End != 0 {
				values.Add(row, value)
			}
		}
	}
}

func (rare *detail) giveTo(b *Batch, row Row) {
	b.Verdicts[row] = rare.verdict
	b.Known[row] = append(b.Known[row][:0], rare.known...)
	for _, secret := range rare.secrets {
		secret.Row = row
		secret.Line = b.Origins[row].Line
		b.Secrets = append(b.Secrets, secret)
	}
	for _, edit := range rare.edits {
		edit.Row = row
		b.Edits = append(b.Edits, edit)
	}
}
