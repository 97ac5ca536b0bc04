package source

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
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
	return &listSource{List: l, file: f}, head, nil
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
}

func (s *listSource) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		r.readLong(&s.Options, b)
		return
	}
	number := b.FirstLine
	for rest := b.Data; len(rest) > 0; {
		end := shortLines(rest, s.MaxLine)
		if end > 0 {
			number = s.readLines(r, rest[:end], number)
		} else {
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
	countsValid := s.RejectsOnly && s.Comment == ""
	for len(lines) > 0 {
		count, advance := s.Grammar.ScanLines(r.lines[:], lines)
		for i := range r.lines[:count] {
			switch line := &r.lines[i]; {
			case line.Span.Start == line.Span.End:
			case countsValid && line.Tokens.Valid():
				r.Unlisted.Valid++
			default:
				s.addLine(r, lines, line, number+i)
			}
		}
		lines = lines[advance:]
		number += count
	}
	return number
}

func (s *listSource) addLine(r *Reader, lines []byte, line *urllex.Line, number int) {
	start, end := line.Span.Start, line.Span.End
	url := lines[start:end]
	if s.isComment(url) {
		r.Unlisted.Skipped++
		return
	}
	for start > 0 && lines[start-1] != '\n' {
		start--
	}
	for end < len(lines) && lines[end-1] != '\n' {
		end++
	}
	r.makeRoom()
	r.Add(url, lines[start:end], number, line.Span.Start-start+1).Tokens = line.Tokens
}

func (s *listSource) Finish() (note string, err error) {
	if s.Plain {
		return "", nil
	}
	return doubtList(s.sampleLines(s.file.Sample())), nil
}
