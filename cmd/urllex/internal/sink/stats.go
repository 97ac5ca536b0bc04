package sink

import (
	"encoding/binary"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/masked"
	"github.com/urllex/urllex/internal/text"
)

// Stats counts what the valid URLs hold. Names are worked out in parallel but
// counted in order, so that approximate counts do not depend on the number of jobs.
type Stats struct {
	Show masked.Options
	stats.Stats
}

// NewPart implements [Sink].
func (s *Stats) NewPart() Part {
	return &statsPart{sink: s, subject: field.Subject{URL: masked.New(s.Show)}}
}

type statsPart struct {
	sink    *Stats
	subject field.Subject
	// samples holds each URL's length, and then its three names, each after its length.
	samples []byte
}

func (p *statsPart) Add(b *record.Batch) {
	for i := range b.Records {
		r := &b.Records[i]
		if !r.Passed() {
			continue
		}
		r.Show(&p.subject, b.File)
		scheme, _ := p.subject.URL.Token(urllex.Scheme)
		host, _ := p.subject.URL.Token(urllex.Host)
		p.samples = binary.AppendUvarint(p.samples, uint64(len(r.URL)))
		p.addName(scheme)
		p.addName(host)
		p.addName(field.RegisteredDomain(&p.subject).Text)
	}
}

func (p *statsPart) addName(name string) {
	const longestInDNS = 253
	name = name[:min(len(name), longestInDNS)]
	p.samples = append(p.samples, byte(len(name)))
	p.samples = text.AppendLower(p.samples, name)
}

func (p *statsPart) Size() Size { return sizeOf(p.samples) }

func (p *statsPart) Deliver(Place) error {
	s := p.sink
	for rest := p.samples; len(rest) > 0; {
		length, n := binary.Uvarint(rest)
		s.AddLength(int(length))
		rest = rest[n:]
		for _, counter := range [...]*stats.Counter{&s.Schemes, &s.Hosts, &s.Domains} {
			end := 1 + int(rest[0])
			if end > 1 {
				counter.Add(rest[1:end])
			}
			rest = rest[end:]
		}
	}
	p.samples = p.samples[:0]
	return nil
}
