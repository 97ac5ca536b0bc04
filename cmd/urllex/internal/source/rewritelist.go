package source

// In a job that rewrites a list as a browser would, most lines stay as they are.
// Each run of those is passed on as one stretch, and makes no records.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/whatwg"
)

// addRewritten is [listSource.addLines] for such a job.
func (s *listSource) addRewritten(r *Reader, lines []byte, scanned []urllex.Line, number int) {
	sieve := browser.Sieve{Text: text.View(lines)}
	var stretch urllex.Span // it ends where the line in hand starts
	for i := range scanned {
		line := &scanned[i]
		url := lines[line.Span.Start:line.Span.End]
		isHref := sieve.IsHref(line) && len(url) <= whatwg.MaxLength
		isComment := s.Comment != "" && s.isComment(url)
		fillsLine := line.Span.Start == stretch.End && line.Span.End < len(lines) && lines[line.Span.End] == '\n'
		if isHref && fillsLine && !isComment && s.Untouched != nil && s.Untouched(url, &line.Tokens) {
			r.Unlisted.Valid++
			stretch.End = line.Span.End + len("\n")
			continue
		}

		r.AddStretch(lines[stretch.Start:stretch.End])
		start := stretch.End
		_, end := wholeLine(lines, line.Span)
		stretch = urllex.Span{Start: end, End: end}
		switch {
		case len(url) == 0:
		case isComment:
			r.Unlisted.Skipped++
		default:
			r.makeRoom()
			added := r.Add(url, lines[start:end], number+i, line.Span.Start-start+1)
			added.Tokens = line.Tokens
			added.IsHref = isHref
		}
	}
	r.AddStretch(lines[stretch.Start:stretch.End])
}
