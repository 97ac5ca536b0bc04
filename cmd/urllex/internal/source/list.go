package source

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
)

// List is a file of one URL a line.
type List struct {
	Options
	// Plain takes the file for a list whatever it looks like.
	Plain bool
}

// Open implements [Format].
func (l *List) Open(f *input.File) (Source, Head, error) {
	head := Head{Skipped: l.skipRows(f)}
	if l.Header == HasHeader {
		if err := l.takeHeader(f, &head); err != nil {
			return nil, head, err
		}
	}
	if !l.Plain {
		if err := l.refuseOtherKinds(f); err != nil {
			return nil, head, err
		}
	}
	// A comment that is also a valid URL would be counted as one.
	skipsValid := l.RejectsOnly && !l.commentMayBeValid()
	return &listSource{
		List: l, file: f,
		checks:  skipsValid && l.Screen == nil,
		screens: skipsValid && l.Screen != nil && !l.CopiesValid,
	}, head, nil
}

func (l *List) takeHeader(f *input.File, head *Head) error {
	for {
		line, err := f.HeadLine(0)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		f.Skip(len(line))
		switch {
		case isBlank(line):
		case l.isComment(line):
			head.Skipped++
		default:
			head.Header = bytes.Clone(line)
			return nil
		}
	}
}

type listSource struct {
	byLine
	*List
	file *input.File
	// checks is set if verdicts suffice, and screens if the Screen may be used.
	checks, screens bool
}

func (s *listSource) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		r.readLong(&s.Options, b)
		return
	}
	number := b.FirstLine
	for rest := b.Data; len(rest) > 0; {
		end := shortLines(rest, s.MaxLine)
		switch {
		case end > 0 && s.checks:
			number = s.checkLines(r, rest[:end], number)
		case end > 0:
			number = s.readLines(r, rest[:end], number)
		default:
			end, _ = input.EndOfLine(rest)
			r.addTooLong(&s.Options, rest[:end], number, 0)
			number++
		}
		rest = rest[end:]
	}
}

// shortLines returns the length of the lines before the first that is over the limit.
func shortLines(lines []byte, limit int) (end int) {
	for len(lines)-end > limit {
		n := bytes.LastIndexByte(lines[end:end+limit+1], '\n') + 1
		if n == 0 {
			n, _ = input.EndOfLine(lines[end:])
			if input.LineLength(lines[end:end+n]) > limit {
				return end
			}
		}
		end += n
	}
	return len(lines)
}

// readLines returns the number of the line after them.
func (s *listSource) readLines(r *Reader, lines []byte, number int) int {
	for len(lines) > 0 {
		count, advance := s.Grammar.ScanLines(r.lines[:], lines)
		switch {
		case s.Rewrites:
			s.addRewritten(r, lines[:advance], r.lines[:count], number)
		case s.Choose != nil:
			s.addChosen(r, lines[:advance], r.lines[:count], number)
		default:
			s.addLines(r, lines[:advance], r.lines[:count], number)
		}
		lines = lines[advance:]
		number += count
	}
	return number
}

func (s *listSource) addLines(r *Reader, lines []byte, scanned []urllex.Line, number int) {
	sieve := masked.Sieve{Text: text.View(lines)}
	for i := 0; i < len(scanned); i++ {
		if s.screens {
			cleared := s.Screen(lines, scanned[i:])
			r.Unlisted.Valid += int32(cleared)
			i += cleared
			if i == len(scanned) {
				break
			}
		}
		line := &scanned[i]
		url := lines[line.Span.Start:line.Span.End]
		switch {
		case len(url) == 0:
			start, end := wholeLine(lines, line.Span)
			r.addBlank(lines[start:end])
		case s.Comment != "" && s.isComment(url):
			start, end := wholeLine(lines, line.Span)
			r.addComment(lines[start:end])
		case line.Tokens.Valid() && s.countsValid():
			r.Unlisted.Valid++
		default:
			start, end := wholeLine(lines, line.Span)
			r.makeRoom()
			added := r.Add(url, lines[start:end], number+i, line.Span.Start-start+1)
			added.Tokens = line.Tokens
			if s.Printed {
				added.IsDull = sieve.IsDull(line.Span.Start, line.Span.End)
			}
		}
	}
}

// wholeLine widens the span of a URL to take in the blanks around it, and the line end.
func wholeLine(lines []byte, url urllex.Span) (start, end int) {
	start, end = url.Start, url.End
	for start > 0 && lines[start-1] != '\n' {
		start--
	}
	for end < len(lines) && lines[end] != '\n' {
		end++
	}
	return start, min(end+1, len(lines))
}

func (s *listSource) Finish() (note string, err error) {
	if s.Plain {
		return "", nil
	}
	return doubtList(s.sampleLines(s.file.Sample())), nil
}
