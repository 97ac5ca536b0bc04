package sink

import (
	"slices"
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/pathguess"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/route"
)

// Stats counts what the URLs hold. It sees them only masked.
type Stats struct {
	AnyInput
	Show masked.Options
	stats.Stats

	// samplers keeps each with its core, as there are more parts than cores.
	samplers sync.Pool
}

// These are the columns of a sampler's table.
const (
	schemeColumn = iota
	routeColumn
	queryColumn
)

var sampledFields = field.MustLookup("scheme", "route", "query")

// NewPart implements [Sink].
func (s *Stats) NewPart() Part { return &statsPart{sink: s} }

type statsPart struct {
	sink   *Stats
	sample stats.Sample
}

// sampler turns the columns of a batch into the names that are counted.
type sampler struct {
	*field.Subject

	table          field.Table
	hosts, domains field.Values
	// others lists the rows that have no plain host.
	others []record.Row
	names  []urllex.Span
	keys   keySampler
}

func (p *statsPart) Add(b *record.Batch) {
	s, isSpare := p.sink.samplers.Get().(*sampler)
	if !isSpare {
		s = &sampler{Subject: field.NewSubject(p.sink.Show, sampledFields)}
	}
	defer p.sink.samplers.Put(s)
	for _, row := range b.ReadFields(s.Subject, &s.table, sampledFields, record.WithParts) {
		p.sample.AddLength(int(b.Ends[row] - b.Starts[row]))
	}
	count := func(topic stats.Topic, names []urllex.Span) {
		s.Text = slices.Grow(s.Text, namehash.Padding)
		p.sample.Add(topic, s.Text, names)
	}
	count(stats.Schemes, s.otherSchemes(&p.sample))
	count(stats.PlainHosts, s.plainHosts())
	count(stats.Hosts, s.ofOthers(func(row record.Row) string { return s.Token(row, urllex.Host) }))
	s.domains.Reset()
	s.ReadDomains(&s.domains, s.others)
	count(stats.Domains, s.ofOthers(func(row record.Row) string { return s.String(s.domains.Spans[row]) }))
	count(stats.Routes, s.values(&s.table.Columns[routeColumn]))
	count(stats.Extensions, s.fileTypes())
	queries := &s.table.Columns[queryColumn]
	for _, row := range queries.Rows() {
		s.keys.add(&p.sample, s.Text[queries.Spans[row].Start:queries.Spans[row].End])
	}
	s.table.Text = s.Text
}

// plainHosts also lists the other rows. A host that would be cut is one of those, as its domain must stay whole.
func (s *sampler) plainHosts() []urllex.Span {
	s.hosts.Reset()
	s.others = s.PlainHosts(&s.hosts, s.others[:0])
	s.others = slices.DeleteFunc(s.others, s.isLocal)
	s.names = s.names[:0]
	for _, row := range s.hosts.Rows() {
		if host := s.hosts.Spans[row]; host.End-host.Start <= stats.LongestName {
			s.names = append(s.names, host)
		} else {
			s.others = append(s.others, row)
		}
	}
	return s.names
}

// isLocal reports whether a row has neither a scheme nor a host, as most targets in a log.
func (s *sampler) isLocal(row record.Row) bool {
	url, _, isAsGiven := s.AsGiven(row)
	return isAsGiven && pathguess.StartsAtRoot(url) && !s.Has(row, urllex.Host)
}

// ofOthers returns a name, in lower case, for each of the other rows that has one.
func (s *sampler) ofOthers(nameOf func(record.Row) string) []urllex.Span {
	s.names = s.names[:0]
	for _, row := range s.others {
		if name := nameOf(row); name != "" {
			s.names = append(s.names, s.keepInLowerCase(name))
		}
	}
	return s.names
}

// values returns those of a column that are not empty.
func (s *sampler) values(values *field.Values) []urllex.Span {
	names := s.names[:0]
	for _, row := range values.Rows() {
		if span := values.Spans[row]; span.Start < span.End {
			names = append(names, span)
		}
	}
	s.names = names
	return names
}

func (s *sampler) keepInLowerCase(name string) urllex.Span {
	start := len(s.Text)
	s.Text = text.AppendLower(s.Text, name)
	return s.From(start)
}

// otherSchemes counts http and https, which need no hash, and returns the rest.
func (s *sampler) otherSchemes(sample *stats.Sample) []urllex.Span {
	schemes := &s.table.Columns[schemeColumn]
	s.names = s.names[:0]
	for _, row := range schemes.Rows() {
		if written := s.String(schemes.Spans[row]); !sample.AddWebScheme(written) && written != "" {
			if lower := s.keepInLowerCase(written); !sample.AddWebScheme(s.String(lower)) {
				s.names = append(s.names, lower)
			}
		}
	}
	return s.names
}

// fileTypes reads the routes. A guessed route has lost what only looks like an extension,
// as in /a@example.com. So the path is needed only if the route may be a pattern.
func (s *sampler) fileTypes() []urllex.Span {
	routes, hasPatterns := &s.table.Columns[routeColumn], s.Options().Routes != nil
	s.names = s.names[:0]
	for _, row := range routes.Rows() {
		guess := routes.Spans[row]
		if hasPatterns {
			guess = s.keepGuess(s.Scanned(row).Path())
		}
		if !endsNearADot(text.View(s.Text[:guess.End])) {
			continue
		}
		if extension := fileType(s.String(guess)); extension != "" {
			s.names = append(s.names, s.keepInLowerCase(extension))
		}
	}
	return s.names
}

func (s *sampler) keepGuess(path string) urllex.Span {
	start := len(s.Text)
	s.Text = route.AppendPath(s.Text, path)
	return s.From(start)
}

func (p *statsPart) Size() Size {
	used, held := p.sample.Size()
	return Size{Used: used, Held: held}
}

func (p *statsPart) Deliver() error {
	p.sink.Take(&p.sample)
	return nil
}
