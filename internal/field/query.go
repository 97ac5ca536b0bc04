package field

// The fields that are made of a query's pairs.

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

func queryValue(key string) func(*Subject, *Values) {
	return func(s *Subject, out *Values) {
		s.Tokens(out, urllex.Query)
		out.Map(func(_ Row, span urllex.Span) urllex.Span {
			query := s.String(span)
			value, found := urlutil.Lookup(query, key)
			if found && value == "" {
				return urllex.Span{Start: span.End, End: span.End}
			}
			return within(span, query, value)
		})
		s.Decode(out, true)
	}
}

// queryPairs gives each query as a JSON object, with an array of values for each key.
func queryPairs(s *Subject, out *Values) {
	s.Tokens(out, urllex.Query)
	list := &s.pairs
	for _, row := range out.Rows() {
		list.reset()
		for query := s.String(out.Spans[row]); query != ""; {
			var item string
			item, query, _ = strings.Cut(query, "&")
			if item != "" {
				key, value, _ := strings.Cut(item, "=")
				list.add(list.encode(s.Decoded(row, key, true)), list.encode(s.Decoded(row, value, true)))
			}
		}
		start := len(s.Text)
		s.Text = list.appendObject(s.Text)
		out.Spans[row] = s.From(start)
	}
}

// pairList links each pair of a query to the next with the same key.
type pairList struct {
	encoded []byte
	pairs   []pair
	// lastWith has the last pair with each key, once there are too many to be searched one by one.
	lastWith map[string]int
}

type pair struct {
	// These are strings of JSON.
	key, value string
	isFirst    bool
	next       int
}

func (l *pairList) reset() {
	l.encoded = l.encoded[:0]
	l.pairs = l.pairs[:0]
	l.lastWith = nil
}

func (l *pairList) encode(s string) string {
	start := len(l.encoded)
	l.encoded = escape.AppendJSON(l.encoded, s)
	return text.View(l.encoded[start:])
}

func (l *pairList) add(key, value string) {
	const mostSearched = 64
	index := len(l.pairs)
	if index == mostSearched {
		l.lastWith = map[string]int{}
		for i := range l.pairs {
			l.lastWith[l.pairs[i].key] = i
		}
	}
	last, isRepeat := l.lastWith[key]
	if l.lastWith != nil {
		l.lastWith[key] = index
	}
	for i := index - 1; l.lastWith == nil && i >= 0 && !isRepeat; i-- {
		last, isRepeat = i, l.pairs[i].key == key
	}
	if isRepeat {
		l.pairs[last].next = index
	}
	l.pairs = append(l.pairs, pair{key: key, value: value, isFirst: !isRepeat})
}

func (l *pairList) appendObject(dst []byte) []byte {
	dst = append(dst, '{')
	for i, p := range l.pairs {
		if !p.isFirst {
			continue
		}
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(append(dst, p.key...), ':', '[')
		dst = append(dst, p.value...)
		for p.next > 0 {
			p = l.pairs[p.next]
			dst = append(append(dst, ','), p.value...)
		}
		dst = append(dst, ']')
	}
	return append(dst, '}')
}
