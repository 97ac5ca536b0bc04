package step

// A filter must not be got round by another spelling of a URL. So the job's grammar
// only says which URLs can be read. What their parts are is always a browser's answer:
//
//	http://good.example\@bad.example/a/%2e%2e/b    host good.example, path /@bad.example/b

import (
	"slices"
	"sync/atomic"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hostset"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/whatwg"
)

// Filter selects the records whose URL passes all of its tests. A nil test is not
// made, and any one of a test's values will do.
type Filter struct {
	// Judge is the one that has passed the URLs.
	Judge judge.Judge
	// Lists and URLLists make one test: the host or the URL is in any of them.
	Lists    []*HostList
	URLLists []*URLList
	// Public tests that the host could be on the public internet.
	Public bool
	// Schemes are in lower case.
	Schemes []string
	// PathPrefixes are from [PathPrefix], and Extensions from [Extension].
	PathPrefixes, Extensions []string
	Keys                     []string
	// Invert selects the other records.
	Invert bool

	hosts, barePaths format.Search
}

// HostList is some hosts, and how many URLs have had one of them.
type HostList struct {
	Name    string
	Hosts   *hostset.Table
	Matches atomic.Int64
}

// Matches returns how many URLs each list has matched, by its name.
func (f *Filter) Matches() map[string]int64 {
	matches := map[string]int64{}
	for _, list := range f.Lists {
		matches[list.Name] = list.Matches.Load()
	}
	for _, list := range f.URLLists {
		matches[list.Name] = list.Matches.Load()
	}
	return matches
}

// MissedHosts reports whether there were URLs to hold against Lists, but none had a host.
func (f *Filter) MissedHosts() bool { return f.hosts.IsFruitless() }

// Step is the [Step]. It flags the records that do not pass as FilteredOut, and
// rejects what a browser would refuse.
func (f *Filter) Step() func(*record.Batch) { return (&filtering{Filter: f}).apply }

type filtering struct {
	*Filter
	parser        whatwg.Parser
	tokens        urllex.Tokens
	joined, piece []byte

	// keys has where in the batch's text the hosts lie that are to be looked up, and
	// owners the record of each.
	keys   []urllex.Span
	owners []record.Row
	urls   urlQueue
}

func (f *filtering) apply(b *record.Batch) {
	f.keys = f.keys[:0]
	f.owners = f.owners[:0]
	f.urls.reset()
	isHref, hasOtherTests := f.Judge.Repairs(), f.hasOtherTests()
	var matches [record.Capacity]bool
	for _, row := range b.Selected {
		if b.Kinds[row] == record.Short { // its URL may stand in another cell
			b.Break(row, record.BadRecord, "the row is too short to have the column, or its cells have shifted")
		}
		if b.Kinds[row] != record.URL {
			continue
		}
		// A web URL that a browser has written is queued without being taken apart.
		isQueued := false
		if isHref && f.Lists != nil {
			isQueued = f.queueWebHost(b, row)
		} else if isHref && f.URLLists != nil {
			isQueued = startsAsWebURL(text.View(b.URL(row)))
		}
		if isQueued && f.URLLists != nil {
			f.urls.addHref(b, row)
		}
		if isQueued && !hasOtherTests {
			matches[row] = true
			continue
		}
		var u parts
		if isHref {
			u.set(text.View(b.URL(row)), &b.Tokens[row])
		} else if !f.read(b, row, &u) {
			continue
		}
		if !isQueued && f.hasLists() {
			f.queue(b, row, &u)
		}
		matches[row] = f.passesOthers(&u, &f.piece)
	}
	if f.hasLists() {
		var isListed [record.Capacity]bool
		f.lookUpHosts(b, &isListed)
		f.lookUpURLs(&isListed)
		for row := range b.Len {
			matches[row] = matches[row] && isListed[row]
		}
	}
	f.flagOthers(b, &matches)
}

// queue notes what the lists are to be asked about any URL, or rejects it.
func (f *filtering) queue(b *record.Batch, row record.Row, u *parts) {
	if u.host == "" && u.scheme != "" && schemes.StartsWithHost(text.View(b.URL(row))) {
		// A browser's parser takes example.com:443 for a scheme and a path, but its address bar does not.
		b.Reject(row, urllex.NoScheme, 0, "there is no scheme, such as https://")
		return
	}
	if f.Lists != nil {
		f.queueHost(b, row, u)
	}
	if f.URLLists != nil && b.Kinds[row] == record.URL {
		f.queueURL(b, row, u)
	}
}

// lookUpHosts marks the records whose host is in a list.
func (f *filtering) lookUpHosts(b *record.Batch, isListed *[record.Capacity]bool) {
	if len(f.keys) == 0 {
		return
	}
	f.hosts.Note(true)
	var inList [record.Capacity]bool
	for _, list := range f.Lists {
		list.Hosts.MatchAll(inList[:], text.View(b.Text), f.keys)
		list.Matches.Add(markOwners(isListed, f.owners, &inList))
	}
}

// markOwners marks the records whose keys were found, and returns how many those are.
func markOwners(isListed *[record.Capacity]bool, owners []record.Row, found *[record.Capacity]bool) (count int64) {
	for i, row := range owners {
		if found[i] {
			isListed[row] = true
			count++
		}
	}
	return count
}

// flagOthers takes a record with no URL for one that passes no test.
func (f *filtering) flagOthers(b *record.Batch, matches *[record.Capacity]bool) {
	keepsEmpty := f.Invert || !f.hasLists() && !f.hasOtherTests()
	for _, row := range b.Selected {
		isOut := matches[row] == f.Invert
		if kind := b.Kinds[row]; kind != record.URL {
			isOut = kind == record.Empty && !keepsEmpty
		}
		var flag record.Flags // so that a test which half of all URLs pass costs no missed branch
		if isOut {
			flag = record.FilteredOut
		}
		b.Flags[row] |= flag
	}
}

// queueWebHost takes the name of an http or https URL that a browser has written. It is
// a key where it lies, but for a final dot.
func (f *filtering) queueWebHost(b *record.Batch, row record.Row) (queued bool) {
	url := text.View(b.URL(row))
	host, _ := b.Tokens[row].Span(urllex.Host)
	if !startsAsWebURL(url) || url[host.Start] == '[' {
		return false
	}
	if url[host.End-1] == '.' {
		host.End--
	}
	start := int(b.Starts[row])
	f.keys = append(f.keys, urllex.Span{Start: start + host.Start, End: start + host.End})
	f.owners = append(f.owners, row)
	return true
}

// queueHost takes the host of any URL, or rejects one that cannot be looked up.
func (f *filtering) queueHost(b *record.Batch, row record.Row, u *parts) {
	if u.host == "" {
		f.hosts.Note(false)
		return
	}
	// A browser leaves the host of ssh://EXAMPLE.com alone, but whatever opens it does not.
	var ok bool
	f.piece, ok = hostset.AppendKey(f.piece[:0], u.host)
	if !ok {
		b.Reject(row, urllex.BadHost, 0, "the host is no name and no IP address")
		return
	}
	key := b.Keep(text.View(f.piece))
	f.keys = append(f.keys, urllex.Span{Start: int(key.Start), End: int(key.End)})
	f.owners = append(f.owners, row)
}

// passesOthers makes all tests but that of the lists. It may use buf.
func (f *Filter) passesOthers(u *parts, buf *[]byte) bool {
	return (f.Schemes == nil || slices.Contains(f.Schemes, u.scheme)) &&
		(!f.Public || isPublic(u.host, buf)) &&
		(f.PathPrefixes == nil || !u.isRelative && hasPathPrefix(u.path, f.PathPrefixes, buf)) &&
		(f.Extensions == nil || hasExtension(u.path, f.Extensions, buf)) &&
		(f.Keys == nil || hasKey(u.query, f.Keys))
}

func (f *Filter) hasLists() bool { return f.Lists != nil || f.URLLists != nil }

func (f *Filter) hasOtherTests() bool {
	return f.Public || f.Schemes != nil || f.PathPrefixes != nil || f.Extensions != nil || f.Keys != nil
}
