package source

// A job that looks only at the rejects of a list lets CheckLines pass over the
// rest. It says nothing of single valid lines, so what lies between two rejects is
// one gap: valid lines, and perhaps blank ones.
//
//	http://a/1 LF http://a/2 LF not a url LF LF http://a/3 LF
//	|---------- gap -----------|            |----- gap ------|
//
// Most lists have no blank line. A gap's size is then a difference of line numbers,
// and its text is copied whole.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

func (l *List) commentMayBeValid() bool {
	var tokens urllex.Tokens
	l.Grammar.ScanString(&tokens, l.Comment)
	return l.Comment != "" && tokens.Offset() == len(l.Comment)
}

// checkLines is [listSource.readLines] for such a job.
func (s *listSource) checkLines(r *Reader, lines []byte, number int) int {
	for len(lines) > 0 {
		counts := s.Grammar.CheckLines(r.invalid[:], lines)
		s.addChecked(r, lines[:counts.Advance], counts, number)
		lines = lines[counts.Advance:]
		number += counts.Lines
	}
	return number
}

func (s *listSource) addChecked(r *Reader, lines []byte, counts urllex.LineCounts, number int) {
	hasBlanks := counts.Valid+counts.Invalid < counts.Lines
	readsGaps := hasBlanks || s.CopiesValid
	gapStart, gapIndex := 0, 0
	for i := range r.invalid[:counts.Invalid] {
		line := &r.invalid[i]
		start, end := wholeLine(lines, line.Span)
		r.Unlisted.Valid += int32(line.Index - gapIndex)
		if readsGaps {
			s.readGap(r, lines[gapStart:start], hasBlanks)
		}
		gapStart, gapIndex = end, line.Index+1

		url := lines[line.Span.Start:line.Span.End]
		if s.Comment != "" && s.isComment(url) {
			r.Unlisted.Skipped++
			continue
		}
		r.makeRoom()
		added := r.Add(url, lines[start:end], number+line.Index, line.Span.Start-start+1)
		added.Tokens = line.Tokens
	}
	r.Unlisted.Valid += int32(counts.Lines - gapIndex)
	s.readGap(r, lines[gapStart:], hasBlanks)
}

// readGap takes a gap's blank lines off the count of valid ones, and passes on the rest.
func (s *listSource) readGap(r *Reader, gap []byte, mayHaveBlanks bool) {
	start := 0
	for pos := 0; mayHaveBlanks && pos < len(gap); {
		length, _ := input.EndOfLine(gap[pos:])
		if gap[pos] <= ' ' && isBlank(gap[pos:pos+length]) {
			s.addStretch(r, gap[start:pos])
			start = pos + length
			r.Unlisted.Valid--
		}
		pos += length
	}
	s.addStretch(r, gap[start:])
}

func (s *listSource) addStretch(r *Reader, lines []byte) {
	if s.CopiesValid {
		r.AddStretch(lines)
	}
}
