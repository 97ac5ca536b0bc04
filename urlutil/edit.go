package urlutil

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Edits says what [AppendEdited] changes. Its zero value changes nothing.
type Edits struct {
	// DropKey reports whether to remove the query's pairs that have the given key. The key is
	// decoded, with '+' as a space, and DropKey must not keep or change it. If DropKey is nil,
	// no key is dropped.
	DropKey func(key []byte) bool
	// SortQuery orders the pairs by the bytes of their decoded keys. Pairs with
	// the same key keep their order.
	SortQuery bool
	// DropFragment removes the fragment, and its '#'.
	DropFragment bool
}

// AppendEdited appends u to dst, with the edits applied. The query's remaining pairs are
// copied as they are written. If the query is sorted or loses a pair, its empty pairs are
// removed too, and so is its '?' if no pair is left. An invalid URL is appended unchanged.
func AppendEdited[T urllex.Text](dst []byte, u urllex.URL[T], edits Edits) []byte {
	src := text.View(u.Source())
	if !u.Valid() {
		return append(dst, src...)
	}
	if fragment, ok := u.Span(urllex.Fragment); ok && edits.DropFragment {
		src = strings.TrimSuffix(src[:fragment.Start], "#")
	}
	query, _ := u.Span(urllex.Query)
	// In a grammar of the user's, the query may lie after the fragment.
	if query.Start == query.End || query.End > len(src) || edits.DropKey == nil && !edits.SortQuery {
		return append(dst, src...)
	}
	dst = appendEditedQuery(dst, src[:query.Start], src[query.Start:query.End], edits)
	return append(dst, src[query.End:]...)
}

// pairList is the pairs of a query that stay. Sorting needs one as long as the
// query, so lists are pooled.
type pairList struct {
	pairs []listedPair
	keys  []byte // decoded, one after another
}

// listedPair is where a pair lies in its query, and its key in the list's keys.
type listedPair struct{ written, key urllex.Span }

var pairLists = sync.Pool{New: func() any { return new(pairList) }}

// appendEditedQuery appends what stands before a query, and then the query.
func appendEditedQuery(dst []byte, before, query string, edits Edits) []byte {
	list := pairLists.Get().(*pairList)
	defer pairLists.Put(list)
	hasDropped := list.fill(query, edits.DropKey)
	switch {
	case !hasDropped && !edits.SortQuery:
		return append(append(dst, before...), query...)
	case len(list.pairs) == 0:
		return append(dst, strings.TrimSuffix(before, "?")...)
	case edits.SortQuery:
		slices.SortFunc(list.pairs, list.compare)
	}
	dst = append(dst, before...)
	for i, pair := range list.pairs {
		if i > 0 {
			dst = append(dst, '&')
		}
		dst = append(dst, query[pair.written.Start:pair.written.End]...)
	}
	return dst
}

// fill lists the pairs of a query that are neither empty nor dropped.
func (l *pairList) fill(query string, drops func(key []byte) bool) (hasDropped bool) {
	l.pairs = l.pairs[:0]
	l.keys = l.keys[:0]
	for start := 0; start < len(query); {
		pair, _, _ := strings.Cut(query[start:], "&")
		written := urllex.Span{Start: start, End: start + len(pair)}
		start = written.End + len("&")
		if pair == "" {
			continue
		}
		key, _, _ := strings.Cut(pair, "=")
		keyStart := len(l.keys)
		l.keys = AppendQueryDecoded(l.keys, key)
		if drops != nil && drops(l.keys[keyStart:]) {
			hasDropped = true
			continue
		}
		l.pairs = append(l.pairs, listedPair{written: written, key: urllex.Span{Start: keyStart, End: len(l.keys)}})
	}
	return hasDropped
}

func (l *pairList) compare(a, b listedPair) int {
	byKey := bytes.Compare(l.keys[a.key.Start:a.key.End], l.keys[b.key.Start:b.key.End])
	return cmp.Or(byKey, a.written.Start-b.written.Start)
}

// IsTrackingKey reports whether a decoded query key serves only to tell a site where its
// visitor came from, as utm_*, fbclid and gclid do. Letter case does not matter.
// docs/clean.md lists the keys, and later releases may add some. IsTrackingKey can be used
// as [Edits].DropKey.
func IsTrackingKey(key []byte) bool {
	var room [len("gad_source")]byte // the longest
	start := text.AppendLower(room[:0], text.View(key[:min(len(key), len(room))]))
	switch string(start) {
	case "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "srsltid", "_ga", "_gl",
		"fbclid", "igshid", "msclkid", "twclid", "ttclid", "li_fat_id", "yclid",
		"mc_cid", "mc_eid", "_hsenc", "_hsmi", "mkt_tok":
		return len(key) == len(start)
	}
	return bytes.HasPrefix(start, []byte("utm_"))
}
