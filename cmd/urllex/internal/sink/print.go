package sink

import (
	"io"
	"strconv"

	"github.com/fatih/color"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/secret/masked"
)

var placeColour = color.New(color.FgMagenta)

// printPart is what the parts of the sinks that print lines share.
type printPart struct {
	to    io.Writer
	lines []byte
}

func (p *printPart) Size() Size { return sizeOf(p.lines) }

func (p *printPart) Deliver(Delivery) (err error) {
	if len(p.lines) > 0 {
		_, err = p.to.Write(p.lines)
	}
	p.lines = p.lines[:0]
	return err
}

// Print prints a line for each record, in a format.
type Print struct {
	To     io.Writer
	Format *render.Format
	Show   masked.Options
	// ValidOnly leaves out the rejects.
	ValidOnly bool
	// FileNames and LineNumbers put those before each line, as grep does.
	FileNames, LineNumbers bool

	// Masked counts the lines in which a secret was masked.
	Masked int64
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
	p.writer.Begin(b)
	lines := p.lines
	for _, row := range b.Selected {
		if kind := b.Kinds[row]; kind != record.URL && (p.sink.ValidOnly || !kind.IsRejected()) {
			continue
		}
		if prefix != "" {
			lines = append(lines, prefix...)
		}
		if p.sink.LineNumbers {
			lines = strconv.AppendInt(lines, int64(b.Origins[row].Line), 10)
			lines = append(lines, ':')
		}
		var hasMask bool
		lines, hasMask = p.writer.Append(lines, b, row)
		if hasMask {
			p.masked++
		}
	}
	p.lines = lines
}

func (p *formatPart) Deliver(at Delivery) error {
	p.sink.Masked += p.masked
	p.masked = 0
	return p.printPart.Deliver(at)
}

func filePrefix(file string) string { return placeColour.Sprint(escape.Text(file) + ":") }
