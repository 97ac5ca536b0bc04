package sink

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/masked"
	"github.com/urllex/urllex/internal/suffix"
	"github.com/urllex/urllex/internal/text"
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
	u := p.subject.URL
	for i := range b.Records {
		r := &b.Records[i]
		if !r.Passed() {
			continue
		}
		r.Show(&p.subject, b.File)
		scheme, host, path, query := u.MainTokens()
		p.sample.AddLength(len(r.URL))
		if scheme != "" && !p.sample.AddWebScheme(scheme) {
			p.addScheme(scheme)
		}
		if scheme != "" || host != "" {
			p.addHost(host)
		}
		p.addPath(path, host != "" || scheme == "")
		if query != "" {
			p.addKeys(query)
		}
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

func (p *statsPart) addHost(host string) {
	hash := stats.Hash(host)
	known := &p.hosts[hash%uint64(len(p.hosts))]
	if p.subject.URL.HasSecrets() || len(host) >= stats.LongestName || known.hash != hash && !p.learn(known, host, hash) {
		p.addLower(stats.Hosts, host)
		p.addLower(stats.Domains, field.RegisteredDomain(&p.subject).Text)
		return
	}
	start := len(p.sample.Text)
	p.sample.Text = append(p.sample.Text, host...)
	p.sample.AddHashed(stats.Hosts, start, hash)
	if known.domainStart < len(host) {
		p.sample.AddHashed(stats.Domains, start+known.domainStart, known.domainHash)
	}
}

// learn fills in a knownHost, if the host in hand can be one.
func (p *statsPart) learn(known *knownHost, host string, hash uint64) bool {
	domain, isPlain := p.subject.URL.PlainHostPart(suffix.Registered)
	if !isPlain || strings.HasSuffix(host, ".") {
		return false
	}
	*known = knownHost{hash, stats.Hash(domain), len(host) - len(domain)}
	return true
}

// addPath takes a path, and whether a slash at its start is sure to be no host's.
func (p *statsPart) addPath(path string, isHierarchical bool) {
	start := len(p.sample.Text)
	if isHierarchical && p.sink.Show.Routes == nil && strings.HasPrefix(path, "/") {
		p.sample.Text = route.AppendPath(p.sample.Text, path)
	} else {
		p.sample.Text = append(p.sample.Text, field.Route(&p.subject).Text...)
	}
	p.sample.Add(stats.Routes, start)

	// A guessed route has lost what only looks like an extension, as in /a@example.com.
	if p.sink.Show.Routes != nil && start < len(p.sample.Text) {
		start = len(p.sample.Text)
		p.sample.Text = route.AppendPath(p.sample.Text, path)
	}
	if extension := fileType(text.View(p.sample.Text[start:])); extension != "" {
		p.addLower(stats.Extensions, extension)
	}
}

// fileType returns a path's extension if it is like that of a kind of file, and
// unlike a version or the signature of a token.
func fileType(path string) string {
	const longest = 11 // webmanifest
	hasLetter := false
	for i := len(path) - 1; i > 0 && len(path)-i <= longest+1; i-- {
		switch b := path[i]; {
		case b == '.' && hasLetter && path[i-1] != '/':
			return path[i+1:]
		case !text.IsAlphanumeric(b):
			return ""
		case text.IsLetter(b):
			hasLetter = true
		}
	}
	return ""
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
		p.sample.Text = route.AppendPath(p.sample.Text, query[:end])
		key := text.View(p.sample.Text[start:])
		hash := stats.Hash(key)
		if key != "" && !slices.Contains(p.keys, hash) {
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
