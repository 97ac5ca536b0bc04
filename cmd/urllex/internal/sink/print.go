package sink

import (
	"io"

	"github.com/fatih/color"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
)

var placeColour = color.New(color.FgMagenta)

// printPart is what the parts of the sinks that print lines share.
type printPart struct {
	to    io.Writer
	lines []byte
}

func (p *printPart) Size() Size { return sizeOf(p.lines) }

func (p *printPart) Deliver() (err error) {
	if len(p.lines) > 0 {
		_, err = p.to.Write(p.lines)
	}
	p.lines = p.lines[:0]
	return err
}

// Print prints a line for each record, in a format.
type Print struct {
	AnyInput
	To     io.Writer
	Format *render.Format
	Show   masked.Options
	// ValidOnly leaves out the rejects.
	ValidOnly bool
	// FileNames and LineNumbers put those before each line, as grep does.
	FileNames, LineNumbers bool

	// Masked counts the lines in which a secret was masked, and Guarded the cells that got an apostrophe.
	Masked, Guarded int64
}

// NewPart implements [Sink].
func (s *Print) NewPart() Part {
	return &formatPart{printPart: printPart{to: s.To}, sink: s, writer: s.Format.NewWriter(s.Show)}
}

type formatPart struct {
	printPart
	sink   *Print
	writer *render.Writer
	masked int64
}

func (p *formatPart) Add(b *record.Batch) {
	prefix := ""
	if p.sink.FileNames {
		prefix = filePrefix(b.File)
	}
	choice := record.Judged
	if p.sink.ValidOnly {
		choice = record.Passed
	}
	lines, rows := p.lines, p.writer.Begin(b, choice)
	for ; len(rows) > 0 && (prefix != "" || p.sink.LineNumbers); rows = rows[1:] {
		lines = append(lines, prefix...)
		if p.sink.LineNumbers {
			lines = append(text.AppendNumber(lines, b.Origins[rows[0]].Line), ':')
		}
		lines = p.writer.Append(lines, rows[0])
	}
	lines = p.writer.Append(lines, rows...)
	p.masked += p.writer.CountMasked()
	p.lines = lines
}

func (p *formatPart) Deliver() error {
	p.sink.Masked += p.masked
	p.masked = 0
	p.sink.Guarded += p.writer.TakeGuarded()
	return p.printPart.Deliver()
}

func filePrefix(file string) string { return placeColour.Sprint(escape.Text(file) + ":") }
