package sink

import (
	"io"
	"strconv"

	"github.com/fatih/color"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
)

var placeColour = color.New(color.FgMagenta)

// printPart is what the parts of the sinks that print lines share.
type printPart struct {
	to      io.Writer
	lines   []byte
	subject field.Subject
}

func newPrintPart(to io.Writer, show masked.Options) printPart {
	return printPart{to: to, subject: field.Subject{URL: masked.New(show)}}
}

func (p *printPart) Size() Size { return sizeOf(p.lines) }

func (p *printPart) Deliver(Place) (err error) {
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
}

// NewPart implements [Sink].
func (s *Print) NewPart() Part {
	return &formatPart{newPrintPart(s.To, s.Show), s, s.Format.NewWriter()}
}

type formatPart struct {
	printPart
	sink   *Print
	writer *render.Writer
}

func (p *formatPart) Add(b *record.Batch) {
	prefix := ""
	if p.sink.FileNames {
		prefix = filePrefix(b.File)
	}
	lines := p.lines
	for i := range b.Records {
		r := &b.Records[i]
		if p.sink.ValidOnly && !r.Passed() {
			continue
		}
		if prefix != "" {
			lines = append(lines, prefix...)
		}
		if p.sink.LineNumbers {
			lines = strconv.AppendInt(lines, int64(r.Line), 10)
			lines = append(lines, ':')
		}
		r.Show(&p.subject, b.File)
		lines = p.writer.Append(lines, &p.subject)
	}
	p.lines = lines
}

func filePrefix(file string) string { return placeColour.Sprint(escape.Text(file) + ":") }
