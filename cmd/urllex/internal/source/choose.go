package source

// In a job that selects lines of a list, most are decided at a glance and make no
// records. Each run of selected ones is passed on as one stretch.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// addChosen is [listSource.addLines] for such a job.
func (s *listSource) addChosen(r *Reader, lines []byte, scanned []urllex.Line, number int) {
	choices := r.choices[:len(scanned)]
	s.Choose(choices, lines, scanned)
	var stretch urllex.Span
	for i, choice := range choices {
		if choice == record.Dropped {
			continue
		}
		line := &scanned[i]
		url := lines[line.Span.Start:line.Span.End]
		if len(url) == 0 {
			continue
		}
		if s.Comment != "" && s.isComment(url) {
			r.Unlisted.Skipped++
			continue
		}
		start, end := wholeLine(lines, line.Span)
		if start != stretch.End || choice == record.Undecided {
			r.AddStretch(lines[stretch.Start:stretch.End])
			stretch = urllex.Span{Start: start, End: start}
		}
		if choice == record.Selected {
			r.Unlisted.Valid++
			stretch.End = end
			continue
		}
		r.makeRoom()
		added := r.Add(url, lines[start:end], number+i, line.Span.Start-start+1)
		added.Tokens = line.Tokens
	}
	r.AddStretch(lines[stretch.Start:stretch.End])
}

// chooseEmpty passes on a record of any format that has no URL, if those are selected.
func (r *Reader) chooseEmpty(o *Options, raw []byte) {
	if o.SelectsEmpty {
		r.AddStretch(raw)
		r.Unlisted.Valid++
	}
}
