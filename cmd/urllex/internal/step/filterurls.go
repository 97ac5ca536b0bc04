package step

import (
	"sync/atomic"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/urllist"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// URLList is some URLs and prefixes, and how many URLs have matched one of them.
type URLList struct {
	Name    string
	URLs    *urllist.Set
	Matches atomic.Int64
}

// MetBarePaths reports whether a URL could not be held against URLLists, as it was only a path.
func (f *Filter) MetBarePaths() bool { return f.barePaths.WasFound() }

// urlQueue holds the keys of a batch's URLs, which are looked up together.
type urlQueue struct {
	keys   []string
	owners []record.Row
	keyer  urllist.Keyer
	// made holds the keys that are no stretch of the batch's text.
	made []byte
}

func (q *urlQueue) reset() { q.keys, q.owners, q.made = q.keys[:0], q.owners[:0], q.made[:0] }

func (q *urlQueue) add(row record.Row, key string) {
	q.keys = append(q.keys, key)
	q.owners = append(q.owners, row)
}

// addMade takes what a keyer has appended to made.
func (q *urlQueue) addMade(row record.Row, made []byte) {
	q.add(row, text.View(made[len(q.made):]))
	q.made = made
}

// addHref takes a record whose URL a browser has written.
func (q *urlQueue) addHref(b *record.Batch, row record.Row) {
	href, tokens := text.View(b.URL(row)), &b.Tokens[row]
	if key, ok := urllist.KeyWithin(href, tokens); ok {
		q.add(row, key)
	} else {
		q.addMade(row, q.keyer.AppendKey(q.made, href, tokens))
	}
}

// queueURL takes any record whose parts are known.
func (f *filtering) queueURL(b *record.Batch, row record.Row, u *parts) {
	q, written := &f.urls, text.View(b.URL(row))
	if u.host != "" || u.scheme != "" {
		q.addMade(row, q.keyer.AppendKey(q.made, u.href, u.tokens))
		return
	}
	// A grammar may take a.example/x for a relative link, but it is also how a list writes a URL.
	if schemes.StartsWithHost(written) {
		if made, ok := q.keyer.AppendBareKey(q.made, written); ok {
			q.addMade(row, made)
			return
		}
	}
	f.barePaths.Note(true)
}

// lookUpURLs marks the records that a list of URLs matches.
func (f *filtering) lookUpURLs(isListed *[record.Capacity]bool) {
	var inList [record.Capacity]bool
	for _, list := range f.URLLists {
		list.URLs.MatchAll(inList[:], f.urls.keys)
		list.Matches.Add(markOwners(isListed, f.urls.owners, &inList))
	}
}
