package masked

// A search costs more to start than to run over one URL. So the URLs of a column are
// copied end to end and searched at once, for clues to secrets and for bytes that the
// output must escape. Most have neither, and need no more looking at.
//
// A job that reads only the heads of URLs needs no search where the head is simple.

import (
	"bytes"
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
	// joined has each URL and a line feed, and ends has where each of those ends.
	joined []byte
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
	c.join(buf, starts, ends)
	joined := text.View(c.joined)
	if o.Redactor != nil && !o.HasOwnPolicy() {
		c.mark(c.hasClue, func(from int) int { return secret.Default.NextClue(joined, from) })
	}
	// A plain set has the line feed, and so would miss one inside a URL.
	if o.Plain != nil && bytes.Count(c.joined, []byte("\n")) == len(starts) {
		c.mark(c.needsEscape, func(from int) int { return o.Plain.Skip(joined, from, search.Vector) })
	}
}

func filled(flags []bool, length int, value bool) []bool {
	flags = append(flags[:0], make([]bool, length)...)
	for i := range flags {
		flags[i] = value
	}
	return flags
}

func (c *column) join(buf []byte, starts, ends []int32) {
	joined, joinedEnds := c.joined[:0], c.ends[:0]
	for i, start := range starts {
		joined = append(joined, buf[start:ends[i]]...)
		joined = append(joined, '\n')
		joinedEnds = append(joinedEnds, len(joined))
	}
	c.joined, c.ends = joined, joinedEnds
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
	u.isPlain = !u.column.needsEscape[row] && len(u.secrets) == 0
}

func (u *URL) readsOnlyHead() bool {
	return u.options.OnlyHead && !u.options.Normalize && !u.options.HasOwnPolicy()
}

// loadHead takes a valid web URL whose host no secret can reach into. It keeps only
// the head, so that a field that reads on after all cannot leak.
func (u *URL) loadHead(src string, tokens *urllex.Tokens) bool {
	host, _ := tokens.Span(urllex.Host)
	isWeb := src[:host.Start] == "https://" || src[:host.Start] == "http://"
	endsHead := host.End == len(src) || strings.HasPrefix(src[host.End:], "/")
	if !tokens.Valid() || !isWeb || !endsHead || !suffix.IsPlain(src, host) || secret.MayStartToken(src[host.Start:host.End]) {
		return false
	}
	u.loadAsWritten(src[:host.End], tokens)
	u.isPlain = u.options.Plain != nil
	u.hasPlainHost = true
	return true
}
