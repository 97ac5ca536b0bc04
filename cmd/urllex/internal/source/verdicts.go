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

// needsOnlyVerdicts reports whether a valid line needs no look of its own.
func (l *List) needsOnlyVerdicts() bool {
	return l.RejectsOnly && l.Clears == nil && !l.commentMayBeValid()
}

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
	gapStart, gapIndex := 0, 0
	for i := range r.invalid[:counts.Invalid] {
		line := &r.invalid[i]
		start, end := wholeLine(lines, line.Span)
		s.addGap(r, lines[gapStart:start], line.Index-gapIndex, hasBlanks)
		gapStart, gapIndex = end, line.Index+1
		if s.Comment != "" && s.isComment(lines[line.Span.Start:line.Span.End]) {
			r.Unlisted.Skipped++
		} else {
			addLine(r, lines, &line.Line, number+line.Index)
		}
	}
	s.addGap(r, lines[gapStart:], counts.Lines-gapIndex, hasBlanks)
}

// addGap adds the valid ones of so many lines, none of which is invalid.
func (s *listSource) addGap(r *Reader, gap []byte, count int, mayHaveBlanks bool) {
	start := 0
	for pos := 0; mayHaveBlanks && pos < len(gap); {
		length, _ := input.EndOfLine(gap[pos:])
		if gap[pos] <= ' ' && isBlank(gap[pos:pos+length]) {
			s.addStretch(r, gap[start:pos])
			start = pos + length
			count--
		}
		pos += length
	}
	s.addStretch(r, gap[start:])
	r.Unlisted.Valid += int32(count)
}

func (s *listSource) addStretch(r *Reader, lines []byte) {
	if s.CopiesValid {
		r.AddStretch(lines)
	}
}
