// Package list reads files of one URL a line.
package list

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Format is a [format.Format].
type Format struct {
	format.Options

	// Plain takes the file for a list whatever it looks like.
	Plain bool
	// PassesOver may be set if nothing is needed of the lines that are valid under
	// a grammar. They may then come as [record.ValidLines].
	PassesOver *urllex.Grammar
}

// Open implements [format.Format].
func (l *Format) Open(f *input.File) (format.Source, format.Head, error) {
	head := format.Head{Skipped: l.Skip(f)}
	if l.Header == format.HasHeader {
		if err := l.takeHeader(f, &head); err != nil {
			return nil, head, err
		}
	}
	if !l.Plain {
		if err := l.refuseOtherKinds(f); err != nil {
			return nil, head, err
		}
	}
	return &source{Format: l, file: f}, head, nil
}

func (l *Format) takeHeader(f *input.File, head *format.Head) error {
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
		case lines.IsBlank(line):
		case l.IsComment(line):
			head.Skipped++
		default:
			head.Header = bytes.Clone(line)
			return nil
		}
	}
}

type source struct {
	format.ByLine
	*Format
	file *input.File
}

func (s *source) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, func() *record.Shape { return shapeUnder(in.Head.Header) })
}

func shapeUnder(header []byte) *record.Shape {
	shape := &record.Shape{Style: record.OneColumn, Delimiter: '\t'}
	if header != nil {
		shape.Width = 1
		shape.Names = []string{string(bytes.TrimSpace(header))}
	}
	return shape
}

func (s *source) Reader(_ *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.Format = s.Format
	return r
}

func (s *source) Finish() (notes []string, err error) {
	if s.Plain {
		return nil, nil
	}
	return []string{doubt(s.sampleLines(s.file.Sample()))}, nil
}

type reader struct {
	format.PlainSyntax
	*Format
	lineFeeds []int32
	invalid   []urllex.InvalidLine
}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	switch {
	case block.MayHaveLoneCR:
		r.splitAtAnyEnd(b, block.Data, 0, block.FirstLine)
	case r.mayPassOver(block.Data):
		r.splitAtRejects(b, block.Data, block.FirstLine)
	default:
		r.splitAtLF(b, block.Data, 0, block.FirstLine)
	}
}

// splitAtAnyEnd adds the lines of data from start on, the first of which has a number.
func (r *reader) splitAtAnyEnd(b *record.Batch, data []byte, start, number int) {
	for line := range lines.All(data[start:]) {
		r.addLine(b, start, start+len(line), number)
		start += len(line)
		number++
	}
}

var lineFeed = search.NewSet(func(b byte) bool { return b == '\n' })

// splitAtLF is splitAtAnyEnd for lines that end in LF or CRLF.
func (r *reader) splitAtLF(b *record.Batch, data []byte, start, number int) {
	const pieceSize = 16 << 10 // it stays in the first cache for the judge
	// A comment or a long line may look like any other.
	isSimple := r.Comment == "" && len(data) <= r.MaxLine
	for piece := start; piece < len(data); piece += pieceSize {
		r.lineFeeds = lineFeed.Positions(r.lineFeeds[:0], text.View(data[piece:min(piece+pieceSize, len(data))]), search.Vector)
		for rest := r.lineFeeds; len(rest) > 0; {
			end, count := piece+int(rest[0]), 0
			if isSimple && end > start && data[end-1] > ' ' {
				count = b.AddLines(start, piece, rest, number)
			}
			if count == 0 {
				r.addLine(b, start, end+1, number)
				count = 1
			}
			start = piece + int(rest[count-1]) + 1
			number += count
			rest = rest[count:]
		}
	}
	r.splitAtAnyEnd(b, data, start, number)
}

func (r *reader) addLine(b *record.Batch, start, end, number int) {
	row := b.Add(record.URL, start, end, number)
	if !r.Classify(b, row) {
		return
	}
	// The cell takes in the CR of a CRLF, which a rewritten list does not keep.
	length := end - start
	if lines.IsEnded(b.Raw(row)) {
		length--
	}
	b.SetCell(row, 0, length)
}
