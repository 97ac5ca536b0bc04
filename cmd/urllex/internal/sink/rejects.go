package sink

import (
	"io"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Rejects prints file:line:col: and the cause for each reject.
type Rejects struct {
	AnyInput
	To   io.Writer
	Show masked.Options
}

// NewPart implements [Sink].
func (s *Rejects) NewPart() Part {
	p := &rejectsPart{printPart: printPart{to: s.To}, sink: s, url: masked.New(s.Show)}
	p.colourOn, p.colourOff, _ = strings.Cut(placeColour.Sprint("|"), "|")
	return p
}

type rejectsPart struct {
	printPart
	sink *Rejects
	url  *masked.URL
	// These are empty if there are no colours.
	colourOn, colourOff string

	// start is how each line for file begins.
	start, file string
	message     []byte
}

func (p *rejectsPart) Add(b *record.Batch) {
	if b.File != p.file || p.start == "" {
		p.file = b.File
		p.start = p.colourOn + escape.Text(b.File) + ":"
	}
	lines := p.lines
	for _, row := range b.Selected {
		if !b.Kinds[row].IsRejected() {
			continue
		}
		lines = append(lines, p.start...)
		lines = strconv.AppendInt(lines, int64(b.Origins[row].Line), 10)
		lines = append(lines, ':')
		lines = strconv.AppendInt(lines, int64(b.FaultCol(row)), 10)
		lines = append(lines, ':')
		lines = append(lines, p.colourOff...)
		lines = append(lines, ' ')
		lines = escape.AppendText(lines, p.messageOf(b, row))
		lines = append(lines, '\n')
	}
	p.lines = lines
}

// messageOf searches the URL only if its message could quote a secret.
func (p *rejectsPart) messageOf(b *record.Batch, row record.Row) string {
	v := &b.Verdicts[row]
	var url *masked.URL
	if v.QuotesCharacter() && (p.sink.Show.HasOwnPolicy() || !libraryHasHidden(b, row)) {
		url = p.url
		b.Show(url, row)
	}
	p.message = v.AppendMessage(p.message[:0], url)
	return text.View(p.message)
}

// libraryHasHidden reports whether the diagnosis has held the character at the
// offset against the default policy. It does not for a delimiter, and in a host it
// may have blamed an earlier one.
func libraryHasHidden(b *record.Batch, row record.Row) bool {
	v := &b.Verdicts[row]
	if v.Reason == urllex.BadHost || b.Flags[row]&record.HasKnown != 0 {
		return false
	}
	switch b.URL(row)[v.Offset] {
	case ':', '/', '?', '#', '@':
		return false
	}
	return true
}
