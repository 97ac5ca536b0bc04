package field

// The fields that say where a URL stands, and what its verdict is.

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
)

func (s *Subject) keepNumber(n int) urllex.Span {
	start := len(s.Text)
	s.Text = text.AppendNumber(s.Text, n)
	return s.From(start)
}

func file(s *Subject, out *Values) {
	name := s.Keep(s.file)
	for _, row := range s.placed {
		out.Add(row, name)
	}
}

func line(s *Subject, out *Values) {
	s.Records.Lines(&s.lines, s.placed)
	for _, row := range s.placed {
		out.Add(row, s.keepNumber(s.lines[row]))
	}
}

func valid(s *Subject, out *Values) {
	yes, no := s.Keep("true"), s.Keep("false")
	for _, row := range s.All {
		out.Add(row, yes)
	}
	for _, row := range s.Rejects {
		out.Spans[row] = no
	}
}

func col(s *Subject, out *Values) {
	for _, row := range s.Rejects {
		out.Add(row, s.keepNumber(s.Records.FaultCol(row)))
	}
}

func offset(s *Subject, out *Values) {
	for _, row := range s.Rejects {
		out.Add(row, s.keepNumber(s.Verdicts[row].Offset))
	}
}

func reason(s *Subject, out *Values) {
	for _, row := range s.Rejects {
		out.Add(row, s.Keep(string(s.Verdicts[row].Reason)))
	}
}

func message(s *Subject, out *Values) {
	for _, row := range s.Rejects {
		start := len(s.Text)
		s.Text = s.Verdicts[row].AppendMessage(s.Text, s.Changed(row))
		out.Add(row, s.From(start))
	}
}

// AppendMessage says why a URL was rejected. The library quotes no secret that it knows of, but
// it knows neither the user's keys nor the text around the URL. The URL may be nil if it has no secret.
func (v *Verdict) AppendMessage(dst []byte, u *masked.URL) []byte {
	if v.Problem != "" {
		return append(dst, v.Problem...)
	}
	start := len(dst)
	dst = v.Fault.AppendMessage(dst)
	isInSecret := u != nil && v.QuotesCharacter() && u.HidesWritten(v.Offset)
	if isInSecret && !strings.HasPrefix(text.View(dst[start:]), "a character") {
		clear(dst[start:])
		return append(dst[:start], "a character in a secret must be written as %HH"...)
	}
	return dst
}
