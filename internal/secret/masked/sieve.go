package masked

import (
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/secret"
)

var plainOrLineEnd = search.NewSet(func(b byte) bool {
	return b >= ' ' && b < 0x7f && b != '"' && b != '\\' || b == '\n'
})

// Sieve tells which of the lines of a text are dull: they have no byte that an
// output format escapes, and no sign of a secret by the default rules. Most are,
// and those need no more looking at. It searches many lines at once, which is much
// cheaper than a search for each.
type Sieve struct {
	Text string
	// These are the first byte that is not plain and the first sign of a secret,
	// from where the last search for each started.
	nextOdd, nextClue int
}

// IsDull reports on a stretch of one line. Each stretch must lie after the one before.
func (s *Sieve) IsDull(start, end int) bool {
	if s.nextOdd <= start {
		s.nextOdd = plainOrLineEnd.Skip(s.Text, start, search.Vector)
	}
	if s.nextClue <= start {
		s.nextClue = secret.Default.NextClue(s.Text, start)
	}
	return min(s.nextOdd, s.nextClue) >= end
}
