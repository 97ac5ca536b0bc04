package sink

import (
	"io"
	"strconv"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/escape"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/masked"
	"github.com/urllex/urllex/internal/text"
)

// Rejects prints file:line:col: and the cause for each reject.
type Rejects struct {
	To   io.Writer
	Show masked.Options
}

// NewPart implements [Sink].
func (s *Rejects) NewPart() Part {
	p := &rejectsPart{printPart: newPrintPart(s.To, s.Show)}
	p.colourOn, p.colourOff, _ = strings.Cut(placeColour.Sprint("|"), "|")
	return p
}

type rejectsPart struct {
	printPart
	// These are empty if there are no colours.
	colourOn, colourOff string
	// start is what comes before the line number.
	start   []byte
	message []byte
}

func (p *rejectsPart) Add(b *record.Batch) {
	p.start = append(p.start[:0], p.colourOn...)
	p.start = escape.AppendText(p.start, b.File)
	p.start = append(p.start, ':')
	lines := p.lines
	for i := range b.Records {
		r := &b.Records[i]
		if r.Passed() {
			continue
		}
		lines = append(lines, p.start...)
		lines = strconv.AppendInt(lines, int64(r.Line), 10)
		lines = append(lines, ':')
		lines = strconv.AppendInt(lines, int64(r.FaultCol()), 10)
		lines = append(lines, ':')
		lines = append(lines, p.colourOff...)
		lines = append(lines, ' ')
		lines = escape.AppendText(lines, p.messageOf(r, b.File))
		lines = append(lines, '\n')
	}
	p.lines = lines
}

// messageOf searches the URL for secrets only if its message could quote one.
func (p *rejectsPart) messageOf(r *record.Record, file string) string {
	if r.MayQuoteSecret() {
		r.Show(&p.subject, file)
		return field.Message(&p.subject).Text
	}
	p.message = r.AppendMessage(p.message[:0])
	return text.View(p.message)
}
