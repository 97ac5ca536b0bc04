package urllexprocessor

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/inrecord"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// batch is the working memory for one call.
type batch struct {
	*plan
	tally   tally
	finder  find.Finder
	scanner judge.Scanner
	// These are for the lines of an access log.
	logs   []logReader
	inLine inrecord.Finder
	// request has split the line of the record being processed, or is nil.
	request *logformat.Several

	// The URL in hand, which is that of the record being processed, if it has one.
	// The subject's strings are lasting ones, so an attribute can keep them.
	hasURL  bool
	subject field.Subject
	tokens  urllex.Tokens
	verdict field.Verdict
	// isRewritten is set if a browser has changed it, and lostKeys if keys were dropped.
	isRewritten, lostKeys bool

	hosts recordHosts

	// Scratch memory, which any method may overwrite.
	values  []field.Value // one for each of the outputs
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
		values:  make([]field.Value, len(p.outputs)),
	}
	b.subject.URL = masked.New(masked.Options{
		Grammar: p.judge.Splitter(), Redactor: p.redactor, Routes: p.routes, ICANNOnly: p.config.ICANNOnly, Lasting: true,
	})
	return b
}

// process does all that the signals share. It leaves the record's URL in hand.
func (b *batch) process(r *record) {
	b.hasURL = false
	b.request = nil
	b.hosts.use(r.attributes)
	isBodyDone := b.readSources(r)
	if b.redactor != nil {
		if r.hasBody && !isBodyDone {
			b.hideInValue(r.body) // it is often the line that an attribute came from
		}
		b.hideInAttributes(r.attributes)
	}
	b.dropFromAttributes(r.attributes)
	b.writeRequest(r.attributes)
	switch {
	case !b.hasURL:
		b.tally.missing++
		return
	case b.verdict.Passed():
		b.tally.valid++
	default:
		b.tally.invalid[b.verdict.Reason]++
	}
	b.write(r.attributes)
}

// readSources takes the URL from the first source that holds text, and cleans all of them.
func (b *batch) readSources(r *record) (isBodyDone bool) {
	isChosen := false
	for i := range b.sources {
		s := &b.sources[i]
		value, found := s.lookUp(r)
		if !found {
			continue
		}
		if text := trimmedText(value); text != "" && !isChosen {
			isChosen = true
			b.take(s, value, text)
		} else {
			b.cleanUnchosen(s, value)
		}
		if s.holds == fullURL && strings.IndexByte(value.Str(), '@') >= 0 {
			b.hideInURL(value, b.loginRedactor)
		}
		isBodyDone = isBodyDone || s.isWholeBody()
	}
	return isBodyDone
}

// take puts the URL of the chosen source in hand, and cleans the source.
func (b *batch) take(s *source, value pcommon.Value, text string) {
	switch {
	case b.config.Find:
		b.hasURL = b.scanFirstURL(value.Str())
		b.hideInValue(value)
	case b.layouts != nil:
		b.hasURL = b.scanLine(text)
		if !b.hasURL || b.mayHaveSecrets(text) {
			b.hideInLine(value)
		}
	default:
		b.takeWhole(s, value, text)
		return
	}
	if b.hasURL {
		b.dropKeys()
	}
}

// takeWhole takes all of the text for the URL, and rewrites the source if that has secrets or loses keys.
func (b *batch) takeWhole(s *source, value pcommon.Value, text string) {
	b.scan(text, b.targetSecrets(text))
	b.hasURL = true
	secrets := b.subject.URL.SecretCount()
	b.dropKeys()
	isChanged := secrets > 0 || b.lostKeys
	switch {
	case !isChanged && !b.isRewritten && b.verdict.Passed():
	case s.isWholeBody() && isMessage(text):
		b.hideInValue(value)
	case isChanged:
		b.tally.secrets += int64(secrets)
		value.SetStr(strings.Replace(value.Str(), text, b.subject.URL.Text(), 1))
	case b.isRewritten: // what the browser left out, as in /SECRET/.., is still in the source
		b.hideInURL(value, b.redactor)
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
