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
			p.addURL(b.URL(row))
		}
	}
}

func (p *statsPart) addURL(written []byte) {
	url, tokens, isBare := p.subject.URL.Bare()
	if !isBare {
		p.addMasked()
		return
	}
	scheme, hasScheme := tokens.Span(urllex.Scheme)
	if !p.sample.AddWebScheme(url[scheme.Start:scheme.End]) && hasScheme {
		p.addScheme(url[scheme.Start:scheme.End])
	}
	host, hasHost := tokens.Span(urllex.Host)
	if (hasScheme || hasHost) && !p.addPlainHost(written[host.Start:host.End]) {
		p.addHost(url[host.Start:host.End])
	}
	start := len(p.sample.Text)
	p.sample.Text = route.Append(p.sample.Text, urllex.NewURL(url, tokens), p.sink.Show.Routes)
	p.addRoute(start)
	if query, hasQuery := tokens.Span(urllex.Query); hasQuery {
		p.addKeys(url[query.Start:query.End])
	}
}

func (p *statsPart) addMasked() {
	u := p.subject.URL
	scheme, _ := u.Token(urllex.Scheme)
	host, _ := u.Token(urllex.Host)
	query, _ := u.Token(urllex.Query)
	p.addScheme(scheme)
	p.addHost(host)
	start := len(p.sample.Text)
	p.sample.Text = route.Append(p.sample.Text, u.Scanned(), p.sink.Show.Routes)
	p.addRoute(start)
	p.addKeys(query)
}

func (p *statsPart) addHost(host string) {
	p.addLower(stats.Hosts, host)
	p.addLower(stats.Domains, field.RegisteredDomain(&p.subject).Text)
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
func (p *statsPart) addPlainHost(written []byte) (added bool) {
	host := text.View(written)
	if host == "" || len(host) >= stats.LongestName {
		return false
	}
	start := p.sample.Copy(written)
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
		var item string
		item, query, _ = strings.Cut(query, "&")
		key, _, hasValue := strings.Cut(item, "=")
		start := len(p.sample.Text)
		if isKeyName(key, hasValue) {
			p.sample.Text = route.AppendPath(p.sample.Text, key)
		} else {
			p.sample.Text = append(p.sample.Text, "{id}"...)
		}
		hash := p.sample.Hash(start)
		if start < len(p.sample.Text) && !slices.Contains(p.keys, hash) {
			p.keys = append(p.keys, hash)
			p.sample.AddHashed(stats.QueryKeys, start, hash)
		}
	}
}

func (p *statsPart) Size() Size {
	used, held := p.sample.Size()
	return Size{Used: used, Held: held + int(unsafe.Sizeof(*p))}
}

func (p *statsPart) Deliver(Delivery) error {
	p.sink.Take(&p.sample)
	return nil
}
