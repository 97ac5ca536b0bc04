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
	"github.com/urllex/urllex/whatwg"
)

// Filter selects the records whose URL passes all of its tests. A nil test is not
// made, and any one of a test's values will do.
type Filter struct {
	// Judge is the one that has passed the URLs.
	Judge judge.Judge
	// Lists make one test: the host is in any of them.
	Lists []*HostList
	// Public tests that the host could be on the public internet.
	Public bool
	// Schemes are in lower case.
	Schemes []string
	// PathPrefixes are from [PathPrefix], and Extensions from [Extension].
	PathPrefixes, Extensions []string
	Keys                     []string
	// Invert selects the other records.
	Invert bool

	hosts format.Search
}

// HostList is some hosts, and how many URLs have had one of them.
type HostList struct {
	Name    string
	Hosts   *hostset.Table
	Matches atomic.Int64
}

// MissedHosts reports whether there were URLs to hold against Lists, but none had a host.
func (f *Filter) MissedHosts() bool { return f.hosts.IsFruitless() }

// Step is the [Step]. It moves the records that do not pass to Dropped, but leaves
// the rejects, to which it adds what a browser would refuse.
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

	dropped [record.Capacity]record.Row
}

func (f *filtering) apply(b *record.Batch) {
	f.keys = f.keys[:0]
	f.owners = f.owners[:0]
	isHref, testsOnlyHost := f.Judge.Repairs(), f.Lists != nil && !f.hasOtherTests()
	var matches [record.Capacity]bool
	for _, row := range b.Selected {
		if b.Kinds[row] == record.Short { // its URL may stand in another cell
			b.Break(row, record.BadRecord, "the row is too short to have the column")
		}
		if b.Kinds[row] != record.URL {
			continue
		}
		var u parts
		switch {
		case isHref && testsOnlyHost && f.queueWebHost(b, row):
			matches[row] = true
			continue
		case isHref:
			u.set(text.View(b.URL(row)), &b.Tokens[row])
		case !f.read(b, row, &u):
			continue
		}
		if f.Lists == nil || isHref && f.queueWebHost(b, row) || f.queueHost(b, row, &u) {
			matches[row] = f.passesOthers(&u, &f.piece)
		}
	}
	if len(f.keys) > 0 {
		f.hosts.Note(true)
		isListed := f.lookUp(b)
		for i, row := range f.owners {
			matches[row] = matches[row] && isListed[i]
		}
	}
	f.keepSelected(b, &matches)
}

// lookUp reports for each of the keys whether a list has it.
func (f *filtering) lookUp(b *record.Batch) (isListed [record.Capacity]bool) {
	var inList [record.Capacity]bool
	for _, list := range f.Lists {
		list.Hosts.MatchAll(inList[:], text.View(b.Text), f.keys)
		count := int64(0)
		for i, found := range inList[:len(f.keys)] {
			if found {
				isListed[i] = true
				count++
			}
		}
		list.Matches.Add(count)
	}
	return isListed
}

func (f *filtering) keepSelected(b *record.Batch, matches *[record.Capacity]bool) {
	kept, dropped := 0, 0
	for _, row := range b.Selected {
		isKept := matches[row] != f.Invert
		isDropped := !isKept
		if kind := b.Kinds[row]; kind != record.URL {
			isKept, isDropped = f.sidesOf(b, row)
		}
		b.Selected[kept] = row
		f.dropped[dropped%record.Capacity] = row
		if isKept {
			kept++
		}
		if isDropped {
			dropped++
		}
	}
	b.Selected = b.Selected[:kept]
	b.Dropped = f.dropped[:dropped]
}

// sidesOf is for a record with no valid URL.
func (f *filtering) sidesOf(b *record.Batch, row record.Row) (isKept, isDropped bool) {
	switch b.Kinds[row] {
	case record.Directive:
		return true, true
	case record.Empty:
		isWritten := b.IsColumn || len(b.Raw(row)) > 0 // a document with no elements is not
		isKept = isWritten && (f.Invert || f.Lists == nil && !f.hasOtherTests())
		return isKept, !isKept
	default:
		return true, false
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

// queueHost reports whether a URL has a host that can be looked up.
func (f *filtering) queueHost(b *record.Batch, row record.Row, u *parts) (queued bool) {
	if u.host == "" && u.scheme != "" && startsWithHost(text.View(b.URL(row))) {
		// A browser's parser takes example.com:443 for a scheme and a path, but its address bar does not.
		b.Reject(row, urllex.NoScheme, 0, "there is no scheme, such as https://")
		return false
	}
	if u.host == "" {
		f.hosts.Note(false)
		return false
	}
	// A browser leaves the host of ssh://EXAMPLE.com alone, but whatever opens it does not.
	var ok bool
	f.piece, ok = hostset.AppendKey(f.piece[:0], u.host)
	if !ok {
		b.Reject(row, urllex.BadHost, 0, "the host is no name and no IP address")
		return false
	}
	key := b.Keep(text.View(f.piece))
	f.keys = append(f.keys, urllex.Span{Start: int(key.Start), End: int(key.End)})
	f.owners = append(f.owners, row)
	return true
}

// passesOthers makes all tests but that of the lists. It may use buf.
func (f *Filter) passesOthers(u *parts, buf *[]byte) bool {
	return (f.Schemes == nil || slices.Contains(f.Schemes, u.scheme)) &&
		(!f.Public || isPublic(u.host, buf)) &&
		(f.PathPrefixes == nil || !u.isRelative && hasPathPrefix(u.path, f.PathPrefixes, buf)) &&
		(f.Extensions == nil || hasExtension(u.path, f.Extensions, buf)) &&
		(f.Keys == nil || hasKey(u.query, f.Keys))
}

func (f *Filter) hasOtherTests() bool {
	return f.Public || f.Schemes != nil || f.PathPrefixes != nil || f.Extensions != nil || f.Keys != nil
}
