package urllexprocessor

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/logformat"
	"github.com/urllex/urllex/internal/masked"
	"github.com/urllex/urllex/redact"
)

// batch is the working memory for one call.
type batch struct {
	*plan
	tally   tally
	finder  find.Finder
	parsers []logformat.Parser // one for each of the layouts

	// The URL in hand. The subject's strings are lasting ones, so an attribute can keep them.
	subject field.Subject
	tokens  urllex.Tokens
	verdict field.Verdict
	// isRewritten is set if a browser has changed it, and lostKeys if keys were dropped.
	isRewritten, lostKeys bool

	values  []field.Value // one for each of the outputs
	secrets []redact.Range
	spans   []logformat.Span
	buf     []byte
}

func newBatch(p *plan) *batch {
	b := &batch{
		plan:    p,
		tally:   tally{invalid: map[urllex.Reason]int64{}},
		finder:  find.Finder{Grammar: p.grammar},
		parsers: make([]logformat.Parser, len(p.layouts)),
		values:  make([]field.Value, len(p.outputs)),
	}
	for i, layout := range p.layouts {
		b.parsers[i].Use(layout)
	}
	b.subject.URL = masked.New(masked.Options{
		Grammar: p.grammar, Redactor: p.redactor, Routes: p.routes, ICANNOnly: p.config.ICANNOnly, Lasting: true,
	})
	return b
}

// process does all that the signals share, and reports whether a URL is in hand.
func (b *batch) process(r *record) (hasURL bool) {
	hasURL, isBodyDone := b.readSources(r)
	if b.redactor != nil {
		if r.hasBody && !isBodyDone {
			b.hideInValue(r.body) // it is often the line that an attribute came from
		}
		b.hideInAttributes(r.attributes)
	}
	switch {
	case !hasURL:
		b.tally.missing++
		return false
	case b.verdict.Passed():
		b.tally.valid++
	default:
		b.tally.invalid[b.verdict.Reason]++
	}
	b.write(r.attributes)
	return true
}

// readSources takes the URL from the first source that holds text, and hides the secrets of all.
func (b *batch) readSources(r *record) (hasURL, isBodyDone bool) {
	isChosen := false
	for i := range b.sources {
		s := &b.sources[i]
		value, found := s.lookUp(r)
		if !found {
			continue
		}
		if text := trimmedText(value); text != "" && !isChosen {
			isChosen = true
			hasURL = b.take(value, text)
		} else {
			b.hideInSpareSource(s, value)
		}
		if contentOf(s.path) == fullURL {
			b.hideInURL(value, b.loginRedactor)
		}
		isBodyDone = isBodyDone || s.isWholeBody()
	}
	return hasURL, isBodyDone
}

func (b *batch) take(source pcommon.Value, text string) (hasURL bool) {
	switch {
	case b.config.Find:
		hasURL = b.takeFirst(source.Str())
		b.hideInValue(source)
	case b.layouts != nil:
		hasURL = b.takeFromLine(text)
		if !hasURL || b.mayHaveSecrets(text) {
			b.hideInLine(source)
		}
	default:
		b.takeWhole(source, text)
		return true
	}
	if hasURL {
		b.dropKeys()
	}
	return hasURL
}

func (b *batch) hideInSpareSource(s *source, value pcommon.Value) {
	switch {
	case value.Type() != pcommon.ValueTypeStr || b.config.Find:
		b.hideInValue(value)
	case b.layouts != nil:
		b.hideInLine(value)
	case s.isWholeBody(): // beside a URL in an attribute, it is a message
		b.hideInValue(value)
	default:
		b.hideInURL(value, b.redactor)
	}
}
