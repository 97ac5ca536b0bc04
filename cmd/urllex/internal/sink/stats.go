package sink

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/route"
)

// Stats counts what the valid URLs hold. It sees them only masked.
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
	sample  stats.Sample
	// hosts spares most URLs the search for their domain, as hosts repeat in any list.
	hosts [1 << 12]knownHost
	keys  []uint64 // the hashes of those of the URL in hand
}

// knownHost is a host in lower-case ASCII whose end is its registered domain.
type knownHost struct {
	hash, domainHash uint64
	domainStart      int
}

func (p *statsPart) Add(b *record.Batch) {
	b.Prepare(&p.subject)
	for _, row := range b.Selected {
		if b.Kinds[row] == record.URL {
			p.sample.AddLength(len(b.URL(row)))
			b.Show(&p.subject, row)
			p.addURL()
		}
	}
}

func (p *statsPart) addURL() {
	u := p.subject.URL
	scheme, hasScheme := u.Token(urllex.Scheme)
	if !p.sample.AddWebScheme(scheme) && hasScheme {
		p.addScheme(scheme)
	}
	host, hasHost := u.Token(urllex.Host)
	if (hasScheme || hasHost || u.HasSecrets()) && (u.HasSecrets() || !p.addPlainHost(host)) {
		p.addLower(stats.Hosts, host)
		p.addLower(stats.Domains, field.RegisteredDomain(&p.subject).Text)
	}
	start := len(p.sample.Text)
	p.sample.Text = route.Append(p.sample.Text, u.Scanned(), p.sink.Show.Routes)
	p.addRoute(start)
	if query, hasQuery := u.Token(urllex.Query); hasQuery {
		p.addKeys(query)
	}
}

func (p *statsPart) addLower(topic stats.Topic, name string) {
	start := len(p.sample.Text)
	p.sample.Text = text.AppendLower(p.sample.Text, name)
	p.sample.Add(topic, start)
}

func (p *statsPart) addScheme(scheme string) {
	switch {
	case text.EqualLower(scheme, "https"):
		p.sample.AddWebScheme("https")
	case text.EqualLower(scheme, "http"):
		p.sample.AddWebScheme("http")
	default:
		p.addLower(stats.Schemes, scheme)
	}
}

// addPlainHost counts a host and its domain, if the host can be a knownHost.
func (p *statsPart) addPlainHost(host string) (added bool) {
	if host == "" || len(host) >= stats.LongestName {
		return false
	}
	start := len(p.sample.Text)
	p.sample.Text = append(p.sample.Text, host...)
	hash := p.sample.Hash(start)
	known := &p.hosts[hash%uint64(len(p.hosts))]
	if known.hash != hash {
		if !suffix.IsPlain(host, urllex.Span{End: len(host)}) || strings.HasSuffix(host, ".") {
			return false
		}
		domainStart := len(host) - len(suffix.Registered.Of(host, p.sink.Show.ICANNOnly))
		*known = knownHost{hash, p.sample.Hash(start + domainStart), domainStart}
	}
	p.sample.AddHashed(stats.Hosts, start, hash)
	if known.domainStart < len(host) {
		p.sample.AddHashed(stats.Domains, start+known.domainStart, known.domainHash)
	}
	return true
}

// addRoute counts the route that ends the sample's text, and its extension. A guessed
// route has lost what only looks like one, as in /a@example.com. So the path is needed
// only if the route may be a pattern.
func (p *statsPart) addRoute(start int) {
	p.sample.Add(stats.Routes, start)
	if p.sink.Show.Routes != nil && start < len(p.sample.Text) {
		start = len(p.sample.Text)
		p.sample.Text = route.AppendPath(p.sample.Text, p.subject.URL.Scanned().Path())
	}
	if !mayEndInExtension(text.View(p.sample.Text)) {
		return
	}
	if extension := fileType(text.View(p.sample.Text[start:])); extension != "" {
		p.addLower(stats.Extensions, extension)
	}
}

// addKeys counts a key once for each URL that has it, so that its share is one of
// URLs. Keys are grouped as routes are, since a time or a token may stand as one.
func (p *statsPart) addKeys(query string) {
	const mostKeys = 100
	p.keys = p.keys[:0]
	for query != "" && len(p.keys) < mostKeys {
		end := 0
		for end < len(query) && query[end] != '=' && query[end] != '&' {
			end++
		}
		start := len(p.sample.Text)
		if hasValue := end < len(query) && query[end] == '='; isKeyName(query[:end], hasValue) {
			p.sample.Text = route.AppendPath(p.sample.Text, query[:end])
		} else {
			p.sample.Text = append(p.sample.Text, "{id}"...)
		}
		hash := p.sample.Hash(start)
		if start < len(p.sample.Text) && !slices.Contains(p.keys, hash) {
			p.keys = append(p.keys, hash)
			p.sample.AddHashed(stats.QueryKeys, start, hash)
		}
		query = query[min(text.IndexFrom(query, end, '&')+1, len(query)):]
	}
}

func (p *statsPart) Size() Size {
	used, held := p.sample.Size()
	return Size{Used: used, Held: held + int(unsafe.Sizeof(p.hosts))}
}

func (p *statsPart) Deliver(Place) error {
	p.sink.Take(&p.sample)
	return nil
}
