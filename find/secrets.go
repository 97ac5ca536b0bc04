package find

// The secrets of a URL are those that redaction finds in the text, cut to fit it.
// No secret, and nothing that decides on one, reaches across a '"' or a line's
// end, but in Go's error for a URL. What lies between two of those is a passage, and
// so is the rest of a line from such an error on. Each is searched once, when
// the first of its URLs is asked about, so that many URLs in one cost no more.

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/internal/secret/markup"
	"github.com/urllex/urllex/redact"
)

var inPassage = search.NewSet(func(b byte) bool { return b != '"' && b != '\n' && b != '\r' })

// place is where a match lies, and how it was decoded.
type place struct {
	src             string
	start, end      int
	added           int // the length of a scheme that only the Value has
	escaped, inHTML bool

	isStream bool
	offset   int64 // of src in the stream

	secrets *passageSecrets
	search  uint64
}

// passageSecrets has the secrets of the last passage that was searched.
type passageSecrets struct {
	search   uint64 // the number of the search that it is from
	redactor redact.Redactor
	from, to int64          // the part of the text that ranges is good for
	ranges   []redact.Range // counted from from
}

// AppendSecrets appends the ranges of the secrets in Value to dst. It also reads the text
// around the URL, because a URL can end in the middle of a secret, as in "ftp://u:p)w@h".
// For a match from a [Scanner], it may read only 256 KiB on each side.
func (m *Match) AppendSecrets(dst []redact.Range, r *redact.Redactor) []redact.Range {
	at := &m.place
	if !m.Embedded || at.secrets == nil {
		return r.AppendURLRanges(dst, text.View(m.Value))
	}
	all := at.secrets.around(at, r)
	start := int(at.offset + int64(at.start) - at.secrets.from)
	url := at.src[at.start:at.end]
	first := sort.Search(len(all), func(i int) bool { return all[i].End > start })
	known := len(dst)
	for _, secret := range all[first:] {
		if secret.Start >= start+len(url) {
			break
		}
		dst = append(dst, redact.Range{Start: max(secret.Start-start, 0), End: min(secret.End-start, len(url))})
	}
	if at.escaped {
		moveToValue(dst[known:], url, at.inHTML)
	}
	for i := known; i < len(dst); i++ {
		dst[i].Start += at.added
		dst[i].End += at.added
	}
	return dst
}

// mayFollowParse is false for nearly all text that is not the start of Go's error for a URL.
func mayFollowParse(before string) bool {
	return strings.HasSuffix(before, `e "`) || strings.HasSuffix(before, `\"`) || strings.HasSuffix(before, `""`)
}

// around returns the secrets of the passage that holds a place.
func (p *passageSecrets) around(at *place, r *redact.Redactor) []redact.Range {
	var redactor redact.Redactor
	if r != nil {
		redactor = *r
	}
	holds := p.from <= at.offset+int64(at.start) && at.offset+int64(at.end) <= p.to
	if holds && p.search == at.search && p.redactor == redactor {
		return p.ranges
	}
	src, floor := at.src, 0
	if at.isStream { // only so much is sure to be there, whatever the chunks
		src, floor = src[:min(len(src), at.end+ahead)], max(at.start-reach, 0)
	}
	from := markup.LastReset(src, floor, at.start)
	to := inPassage.Skip(src, at.end, search.Vector)
	if start := secret.ParseErrorStart(src[floor:at.start]); start >= 0 {
		from, to = floor+start, text.IndexFrom(src, at.end, '\n')
	}
	p.ranges = r.AppendRanges(p.ranges[:0], src[from:min(to+1, len(src))])
	if at.isStream && to == at.end+ahead {
		to -= reach
	}
	p.search, p.redactor = at.search, redactor
	p.from, p.to = at.offset+int64(from), at.offset+int64(to)
	return p.ranges
}

// moveToValue turns ranges of a URL as it is written into ranges of its Value.
func moveToValue(ranges []redact.Range, url string, inHTML bool) {
	written, decoded := 0, 0
	move := func(pos int) int {
		for written < pos {
			c := valueChar(url, written, inHTML)
			var buf [utf8.UTFMax]byte
			written += c.Width
			decoded += len(c.AppendTo(buf[:0]))
		}
		return decoded
	}
	for i := range ranges {
		ranges[i].Start = move(ranges[i].Start)
		ranges[i].End = move(ranges[i].End)
	}
}
