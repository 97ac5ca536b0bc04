package masked

import "github.com/urllex/urllex/internal/search"

// A URL is dull if it has no byte that an output format escapes, and none that
// announces a secret. Most are, and those need no more looking at.
func isDullByte(b byte) bool {
	return b >= ' ' && b < 0x7f && b != '"' && b != '\\' && b != '@' && b != '='
}

var (
	dull          = search.NewSet(isDullByte)
	dullOrLineEnd = search.NewSet(func(b byte) bool { return isDullByte(b) || b == '\n' })
)

func isDull(url string) bool { return dull.Skip(url, 0, search.Vector) == len(url) }

// Sieve tells which of the lines of a text are dull. It searches many at once,
// which is much cheaper than one search for each.
type Sieve struct {
	Text string
	// next is the first byte that is not dull, from where the last search started.
	next int
}

// IsDull reports on a stretch of one line. Each stretch must lie after the one before.
func (s *Sieve) IsDull(start, end int) bool {
	if s.next <= start {
		s.next = dullOrLineEnd.Skip(s.Text, start, search.Vector)
	}
	return s.next >= end
}
