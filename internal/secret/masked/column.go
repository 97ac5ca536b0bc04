package masked

// A search costs more to start than to run over one URL. So the URLs of a column are
// put end to end and searched at once, for clues to secrets and for bytes that the
// output must escape. Most have neither, and need no more looking at.
//
// A job that reads only the heads of URLs needs no search where the head is simple.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/redact"
)

// column is what is known of the URLs that were searched together.
type column struct {
	// ends has where each URL's line ends in the joined text.
	copied []byte
	ends   []int
	// These have an entry for each URL.
	hasClue, needsEscape []bool
}

// SetColumn searches the URLs buf[starts[i]:ends[i]], for [URL.SetRow].
func (u *URL) SetColumn(buf []byte, starts, ends []int32) {
	c, o := &u.column, &u.options
	c.hasClue = filled(c.hasClue, len(starts), o.Redactor != nil)
	c.needsEscape = filled(c.needsEscape, len(starts), true)
	if u.readsOnlyHead() || o.HasOwnPolicy() && o.Plain == nil {
		return
	}
	joined, isOneALine := c.join(buf, starts, ends)
	if o.Redactor != nil && !o.HasOwnPolicy() {
		c.mark(c.hasClue, func(from int) int { return secret.Default.NextClue(joined, from) })
	}
	// A plain set has the line feed, and so would miss one inside a URL.
	if o.Plain != nil && isOneALine {
		c.mark(c.needsEscape, func(from int) int { return o.Plain.Skip(joined, from, search.Vector) })
	}
}

func filled(flags []bool, length int, value bool) []bool {
	flags = slices.Grow(flags[:0], length)[:length]
	for i := range flags {
		flags[i] = value
	}
	return flags
}

// join returns each URL and a line feed, and whether there are no other line feeds.
func (c *column) join(buf []byte, starts, ends []int32) (joined string, isOneALine bool) {
	c.ends = slices.Grow(c.ends[:0], len(starts))[:len(starts)]
	joined, ok := c.joinInPlace(buf, starts, ends)
	if !ok {
		copied := c.copied[:0]
		for i, start := range starts {
			copied = append(copied, buf[start:ends[i]]...)
			copied = append(copied, '\n')
			c.ends[i] = len(copied)
		}
		c.copied = copied
		joined = text.View(copied)
	}
	return joined, strings.Count(joined, "\n") == len(starts)
}

// joinInPlace spares the lines of a list their copy.
func (c *column) joinInPlace(buf []byte, starts, ends []int32) (joined string, ok bool) {
	if len(starts) == 0 {
		return "", true
	}
	first, next := starts[0], starts[0]
	for i, end := range ends {
		if starts[i] != next || int(end) == len(buf) || buf[end] != '\n' {
			return "", false
		}
		next = end + 1
		c.ends[i] = int(next - first)
	}
	return text.View(buf[first:next]), true
}

// mark sets the flags of just those URLs in which a search finds something.
func (c *column) mark(flags []bool, next func(from int) int) {
	found := next(0)
	for i, end := range c.ends {
		flags[i] = found < end
		if found < end {
			found = next(end)
		}
	}
}

// SetRow is [URL.Set] for a URL of the last column.
func (u *URL) SetRow(row int, src string, tokens *urllex.Tokens, known []redact.Range) {
	u.resetArena()
	if len(known) == 0 && u.readsOnlyHead() && u.loadHead(src, tokens) {
		return
	}
	u.loadAsWritten(src, tokens)
	_, hasPassword := tokens.Span(urllex.Password)
	if u.options.Redactor != nil && (u.column.hasClue[row] || hasPassword || len(known) > 0) {
		u.findSecrets(known)
	}
	u.hasNoClue = !u.column.hasClue[row]
	u.isPlain = !u.column.needsEscape[row] && len(u.secrets) == 0
}

func (u *URL) readsOnlyHead() bool {
	return u.options.OnlyHead && !u.options.Normalize && !u.options.HasOwnPolicy()
}

// loadHead takes a valid web URL whose host no secret can reach into. It keeps only
// the head, so that a field that reads on after all cannot leak.
func (u *URL) loadHead(src string, tokens *urllex.Tokens) bool {
	host, _ := tokens.Span(urllex.Host)
	isWeb := host.Start > 0 && host.Start == text.WebPrefix(src)
	endsHead := host.End == len(src) || strings.HasPrefix(src[host.End:], "/")
	if !tokens.Valid() || !isWeb || !endsHead || !suffix.IsPlain(src, host) || secret.MayStartToken(src[host.Start:host.End]) {
		return false
	}
	u.loadAsWritten(src[:host.End], tokens)
	u.isPlain = u.options.Plain != nil
	u.hasPlainHost = true
	return true
}
