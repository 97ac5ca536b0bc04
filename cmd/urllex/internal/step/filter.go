package step

// A filter must not be got round by another spelling of a URL. So the job's grammar
// only says which URLs can be read. What their parts are is always a browser's answer:
//
//	http://good.example\@bad.example/a/%2e%2e/b    host good.example, path /@bad.example/b

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hostset"
	"github.com/urllex/urllex/whatwg"
)

// Filter selects the records whose URL passes all of its tests. A nil test is not
// made, and any one of a test's values will do.
type Filter struct {
	Grammar *urllex.Grammar
	Hosts   *hostset.Table
	// Schemes are in lower case.
	Schemes []string
	// PathPrefixes are from [PathPrefix], and Extensions from [Extension].
	PathPrefixes, Extensions []string
	Keys                     []string
	// Invert selects the other records.
	Invert bool

	sawHost, sawNoHost atomic.Bool
}

// MissedHosts reports whether there were URLs to hold against Hosts, but none had a host.
func (f *Filter) MissedHosts() bool { return f.sawNoHost.Load() && !f.sawHost.Load() }

func raise(flag *atomic.Bool) {
	if !flag.Load() { // a store each time would move the flag between cores
		flag.Store(true)
	}
}

// filterWork is the memory that one batch needs.
type filterWork struct {
	parser        whatwg.Parser
	tokens        urllex.Tokens
	joined, piece []byte

	// keys holds the hosts that are to be looked up, and owners the index of each one's record.
	keys   []byte
	spans  []urllex.Span
	owners []int
}

var filterWorks = sync.Pool{New: func() any { return new(filterWork) }}

// Apply is the [Step]. It drops the records that are not selected, but leaves the
// rejects, to which it adds what a browser would refuse. Under [Browser] it takes
// the place of [Diagnose].
func (f *Filter) Apply(b *record.Batch) {
	w := filterWorks.Get().(*filterWork)
	defer filterWorks.Put(w)
	w.keys = w.keys[:0]
	w.spans = w.spans[:0]
	w.owners = w.owners[:0]

	var matches [record.Capacity]bool
	for i := range b.Records {
		r := &b.Records[i]
		if !r.Passed() {
			continue
		}
		var u parts
		if !f.read(w, r, &u) || f.Hosts != nil && !f.queueHost(w, r, i, &u) {
			continue
		}
		matches[i] = f.passesOthers(&u, &w.piece)
	}
	if len(w.spans) > 0 {
		raise(&f.sawHost)
		var isListed [record.Capacity]bool
		f.Hosts.MatchAll(isListed[:], text.View(w.keys), w.spans)
		for n, i := range w.owners {
			matches[i] = matches[i] && isListed[n]
		}
	}

	kept := 0
	for i := range b.Records {
		isSelected := matches[i] != f.Invert
		if b.Records[i].Passed() && !isSelected {
			continue
		}
		if kept < i { // a swap, so that no two records share their Secrets' memory
			b.Records[kept], b.Records[i] = b.Records[i], b.Records[kept]
		}
		kept++
	}
	b.Records = b.Records[:kept]
}

// queueHost reports whether a URL has a host that can be looked up.
func (f *Filter) queueHost(w *filterWork, r *record.Record, index int, u *parts) bool {
	if u.host == "" && u.scheme != "" && startsWithHost(text.View(r.URL)) {
		// A browser's parser takes example.com:443 for a scheme and a path, but its address bar does not.
		r.Reject(urllex.NoScheme, 0, "there is no scheme, such as https://")
		return false
	}
	if u.host == "" {
		raise(&f.sawNoHost)
		return false
	}
	start := len(w.keys)
	if u.hasPlainHost {
		w.keys = append(w.keys, strings.TrimSuffix(u.host, ".")...)
	} else {
		// A browser leaves the host of ssh://EXAMPLE.com alone, but whatever opens it does not.
		var ok bool
		w.keys, ok = hostset.AppendKey(w.keys, u.host)
		if !ok {
			r.Reject(urllex.BadHost, 0, "the host is no name and no IP address")
			return false
		}
	}
	w.spans = append(w.spans, urllex.Span{Start: start, End: len(w.keys)})
	w.owners = append(w.owners, index)
	return true
}

// passesOthers makes all tests but that of the host. It may use buf.
func (f *Filter) passesOthers(u *parts, buf *[]byte) bool {
	return (f.Schemes == nil || slices.Contains(f.Schemes, u.scheme)) &&
		(f.PathPrefixes == nil || !u.isRelative && hasPathPrefix(u.path, f.PathPrefixes, buf)) &&
		(f.Extensions == nil || hasExtension(u.path, f.Extensions, buf)) &&
		(f.Keys == nil || hasKey(u.query, f.Keys))
}

// readsPastHost reports whether a test needs the path or the query.
func (f *Filter) readsPastHost() bool {
	return f.PathPrefixes != nil || f.Extensions != nil || f.Keys != nil
}
