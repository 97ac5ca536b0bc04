package urllexprocessor

// Records are taken a few hundred at a time, in three stages:
//
//	gather    each record's URL is copied into one column (scan.go)
//	read      the column is scanned and masked, and each attribute is one loop over it
//	finish    each record's own text is cleaned, and it gets its attributes (write.go)

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/inrecord"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// mostGathered is how many bytes of URLs fill a batch that is not full of records.
const mostGathered = 256 << 10

// batch is the working memory for one call.
type batch struct {
	*plan
	tally   tally
	finder  find.Finder
	scanner judge.Scanner
	// These are for the lines of an access log.
	logs   []logReader
	inLine inrecord.Finder

	records []record
	urls    urlColumn
	subject *field.Subject
	table   field.Table
	// values is a copy of the table's text from valuesStart on, which attributes can keep.
	values      string
	valuesStart int
	isUTF8      bool

	// inHand is the record that is being finished, or nil.
	inHand *record
	hosts  recordHosts

	// Scratch memory, which any method may overwrite.
	secrets []redact.Range
	buf     []byte
}

func newBatch(p *plan) *batch {
	b := &batch{
		plan:    p,
		tally:   tally{invalid: map[urllex.Reason]int64{}},
		finder:  find.Finder{Grammar: p.judge.Subset()},
		scanner: p.judge.NewScanner(),
		inLine:  inrecord.Finder{Redactor: p.redactor},
		logs:    p.newLogReaders(),
		records: make([]record, 0, masked.Capacity),
	}
	b.subject = &field.Subject{Verdicts: &b.urls.verdicts, Column: masked.NewColumn(masked.Options{
		Grammar: p.judge.Splitter(), Redactor: p.redactor, Routes: p.routes, ICANNOnly: p.config.ICANNOnly, DropKey: p.dropKey, Partial: true,
	})}
	return b
}

// newRecord returns the batch's next record, for [batch.add]. A record is large, and so is filled where it lies.
func (b *batch) newRecord(attributes pcommon.Map, finishSignal func(*batch, *record)) *record {
	b.records = b.records[:len(b.records)+1] // flush has cleared it
	r := &b.records[len(b.records)-1]
	r.attributes, r.finishSignal = attributes, finishSignal
	return r
}

// add gathers the newest record, which is done by the next [batch.flush] at the latest.
func (b *batch) add(r *record) {
	b.hosts.use(r.attributes)
	for ; r.chosen < len(b.sources); r.chosen++ {
		s := &b.sources[r.chosen]
		value, found := s.lookUp(r)
		if !found {
			continue
		}
		r.value, r.text = value, trimmedText(value)
		if r.text != "" {
			b.gather(r)
			break
		}
		b.cleanUnchosen(s, value)
		b.finishSource(r, s, value)
	}
	if len(b.records) == masked.Capacity || len(b.urls.text) > mostGathered {
		b.flush()
	}
}

func (b *batch) flush() {
	if len(b.urls.rows) > 0 {
		b.readURLs()
	}
	for i := range b.records {
		b.inHand = &b.records[i]
		b.finish(b.inHand)
	}
	clear(b.records) // the pool must not keep the signal alive
	b.records, b.inHand, b.values = b.records[:0], nil, ""
	b.urls.reset()
}

// finish does all that the signals share, and then what is particular to the record's own.
func (b *batch) finish(r *record) {
	b.hosts.use(r.attributes)
	b.cleanSources(r)
	if b.redactor != nil {
		if r.hasBody && !r.isBodyDone {
			b.hideInValue(r.body) // it is often the line that an attribute came from
		}
		b.hideInAttributes(r.attributes)
	}
	b.dropFromAttributes(r.attributes)
	b.writeRequest(r)
	switch verdict := &b.urls.verdicts[r.row]; {
	case !r.hasURL:
		b.tally.missing++
	case verdict.Passed():
		b.tally.valid++
		b.write(r)
	default:
		b.tally.invalid[verdict.Reason]++
		b.write(r)
	}
	if r.finishSignal != nil {
		r.finishSignal(b, r)
	}
}

// cleanSources cleans the source that the URL was taken from, and those after it.
func (b *batch) cleanSources(r *record) {
	if r.chosen == len(b.sources) {
		return
	}
	b.cleanChosen(r)
	b.finishSource(r, &b.sources[r.chosen], r.value)
	for i := r.chosen + 1; i < len(b.sources); i++ {
		if value, found := b.sources[i].lookUp(r); found {
			b.cleanUnchosen(&b.sources[i], value)
			b.finishSource(r, &b.sources[i], value)
		}
	}
}

func (b *batch) finishSource(r *record, s *source, value pcommon.Value) {
	if s.holds == fullURL && strings.IndexByte(value.Str(), '@') >= 0 {
		b.hideInURL(value, b.loginRedactor)
	}
	r.isBodyDone = r.isBodyDone || s.isWholeBody()
}

// changedURL returns the record's URL if that is masked or has lost keys, and else nil.
func (b *batch) changedURL(r *record) *masked.URL {
	if !r.hasURL {
		return nil
	}
	return b.subject.Changed(r.row)
}

func (b *batch) cleanChosen(r *record) {
	switch changed := b.changedURL(r); {
	case b.config.Find:
		b.hideInValue(r.value)
	case b.layouts == nil:
		b.cleanWhole(r, changed)
	case !r.hasURL, changed != nil && changed.SecretCount() > 0, b.mayHaveSecrets(r.text):
		b.hideInLine(r.value)
	}
}

// cleanWhole rewrites a source whose text is all one URL, if that has secrets or loses keys.
func (b *batch) cleanWhole(r *record, changed *masked.URL) {
	switch {
	case changed == nil && !r.isRewritten && b.urls.verdicts[r.row].Passed():
	case b.sources[r.chosen].isWholeBody() && isMessage(r.text):
		b.hideInValue(r.value)
	case changed != nil:
		b.tally.secrets += int64(changed.SecretCount())
		r.value.SetStr(strings.Replace(r.value.Str(), r.text, changed.Text(), 1))
	case r.isRewritten: // what the browser left out, as in /SECRET/.., is still in the source
		b.hideInURL(r.value, b.redactor)
	}
}

// cleanUnchosen treats a source that gives no URL as it would have been treated if it did.
func (b *batch) cleanUnchosen(s *source, value pcommon.Value) {
	switch {
	case value.Type() != pcommon.ValueTypeStr || b.config.Find:
		b.hideInValue(value)
	case b.layouts != nil:
		b.hideInLine(value)
	case s.isWholeBody() && isMessage(trimmedText(value)):
		b.hideInValue(value)
	default:
		b.hideInURL(value, b.redactor)
		b.dropFromURL(value)
	}
}
