package browser

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
)

// DotStarts finds each segment that may be "." or "..".
var DotStarts = search.Pair{First: '/', Second: '.', OrSecond: '%'}

// Sieve tells which lines of a text are sure to be as a browser writes them. It
// searches many lines at once for what [Plain] leaves out.
type Sieve struct {
	Text string
	// nextDot is the first of DotStarts from where the last search started.
	nextDot int
}

// IsHref reports on a line that [Plain] has scanned. Each must lie after the one before.
func (s *Sieve) IsHref(line *urllex.Line) bool {
	if s.nextDot <= line.Span.Start {
		s.nextDot = DotStarts.Index(s.Text, line.Span.Start, search.Vector)
	}
	_, hasPath := line.Tokens.Span(urllex.Path)
	return hasPath && line.Tokens.Valid() && s.nextDot >= line.Span.End
}
