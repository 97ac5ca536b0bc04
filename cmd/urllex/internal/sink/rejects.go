package sink

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Rejects prints file:line:col: and the cause for each reject.
type Rejects struct {
	To   io.Writer
	Show masked.Options
}

// NewPart implements [Sink].
func (s *Rejects) NewPart() Part {
	p := &rejectsPart{printPart: printPart{to: s.To}, sink: s, subject: field.Subject{URL: masked.New(s.Show)}}
	p.colourOn, p.colourOff, _ = strings.Cut(placeColour.Sprint("|"), "|")
	return p
}

type rejectsPart struct {
	printPart
	sink    *Rejects
	subject field.Subject
	// These are empty if there are no colours.
	colourOn, colourOff string

	// start is how a line begins, up to the last two digits of its number. It serves
	// for a hundred lines of file.
	start    []byte
	file     string
	hundreds int

	endings []ending // made at the first reject
	message []byte
}

// ending is how the line for a verdict goes on after the column. A dirty list has
// the same few over and over, so each is kept until another takes its slot.
type ending struct {
	problem string
	fault   urllex.Fault // less its offset
	text    []byte
}

const (
	endingSlots = 128
	// endingSize is roughly the memory that one holds.
	endingSize = 256
)

func (p *rejectsPart) Size() Size {
	return Size{Used: len(p.lines), Held: cap(p.lines) + len(p.endings)*endingSize}
}

func (p *rejectsPart) Add(b *record.Batch) {
	if b.File != p.file {
		p.file = b.File
		p.start = nil
	}
	lines := p.lines
	for _, row := range b.Selected {
		if !b.Kinds[row].IsRejected() {
			continue
		}
		lines = p.appendPlace(lines, b.Origins[row].Line, b.FaultCol(row))
		if p.isInSecret(b, row) {
			lines = p.appendEnding(lines, field.Message(&p.subject).Text)
		} else {
			lines = append(lines, p.endingOf(&b.Verdicts[row], b.URL(row))...)
		}
	}
	p.lines = lines
}

func (p *rejectsPart) appendPlace(dst []byte, line, col int) []byte {
	hundreds, rest := line/100, line%100
	if hundreds != p.hundreds || p.start == nil {
		p.hundreds = hundreds
		p.start = append(p.start[:0], p.colourOn...)
		p.start = escape.AppendText(p.start, p.file)
		p.start = append(p.start, ':')
		if hundreds > 0 {
			p.start = appendNumber(p.start, hundreds)
		}
	}
	dst = append(dst, p.start...)
	if hundreds > 0 {
		dst = append(dst, '0'+byte(rest/10), '0'+byte(rest%10))
	} else {
		dst = appendNumber(dst, rest)
	}
	dst = append(dst, ':')
	return appendNumber(dst, col)
}

// appendNumber spares most columns the calls that strconv makes.
func appendNumber(dst []byte, n int) []byte {
	if n >= 10 && n < 100 {
		return append(dst, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

// isInSecret searches the URL only if its message could quote a secret. If it
// returns true, the record is the part's subject.
func (p *rejectsPart) isInSecret(b *record.Batch, row record.Row) bool {
	if !b.Verdicts[row].QuotesCharacter() || !p.sink.Show.HasOwnPolicy() && libraryHasHidden(b, row) {
		return false
	}
	b.ShowAlone(&p.subject, row)
	return field.FaultIsInSecret(&p.subject)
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

func (p *rejectsPart) endingOf(v *field.Verdict, url []byte) []byte {
	if p.endings == nil {
		p.endings = make([]ending, endingSlots)
	}
	e := &p.endings[slotOf(v, url)]
	if v.Problem != "" {
		if e.problem != v.Problem {
			*e = ending{problem: v.Problem, text: p.appendEnding(e.text[:0], v.Problem)}
		}
		return e.text
	}
	e.fault.Offset = v.Fault.Offset
	if e.fault != v.Fault {
		p.message = v.Fault.AppendMessage(p.message[:0])
		*e = ending{fault: v.Fault, text: p.appendEnding(e.text[:0], text.View(p.message))}
	}
	return e.text
}

// slotOf hashes most of what decides a message. A clash costs time only.
func slotOf(v *field.Verdict, url []byte) uint {
	hash := uint(len(v.Reason))
	if v.Problem != "" {
		return hash
	}
	hash += 32 * uint(v.Fault.Part)
	if v.Fault.AcceptedBy() != nil {
		hash += 256
	}
	if v.QuotesCharacter() {
		char, _ := utf8.DecodeRune(url[v.Offset:])
		hash += 512 * uint(char)
	}
	const goldenRatio = 0x9e3779b1 // of 2^32; it spreads near numbers apart
	return uint(uint32(hash)*goldenRatio>>16) % endingSlots
}

func (p *rejectsPart) appendEnding(dst []byte, message string) []byte {
	dst = append(dst, ':')
	dst = append(dst, p.colourOff...)
	dst = append(dst, ' ')
	dst = escape.AppendText(dst, message)
	return append(dst, '\n')
}
