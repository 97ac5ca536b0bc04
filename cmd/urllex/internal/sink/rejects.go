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
	p := &rejectsPart{printPart: newPrintPart(s.To, s.Show), sink: s}
	p.colourOn, p.colourOff, _ = strings.Cut(placeColour.Sprint("|"), "|")
	return p
}

type rejectsPart struct {
	printPart
	sink *Rejects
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
	for i := range b.Records {
		r := &b.Records[i]
		if r.Passed() {
			continue
		}
		lines = p.appendPlace(lines, r)
		if p.isInSecret(r) {
			lines = p.appendEnding(lines, field.Message(&p.subject).Text)
		} else {
			lines = append(lines, p.endingOf(r)...)
		}
	}
	p.lines = lines
}

func (p *rejectsPart) appendPlace(dst []byte, r *record.Record) []byte {
	hundreds, rest := r.Line/100, r.Line%100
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
	return appendNumber(dst, r.FaultCol())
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
func (p *rejectsPart) isInSecret(r *record.Record) bool {
	if !r.QuotesCharacter() || !p.sink.Show.HasOwnPolicy() && libraryHasHidden(r) {
		return false
	}
	r.Show(&p.subject, p.file)
	return field.FaultIsInSecret(&p.subject)
}

// libraryHasHidden reports whether the diagnosis has held the character at the
// offset against the default policy. It does not for a delimiter, and in a host it
// may have blamed an earlier one.
func libraryHasHidden(r *record.Record) bool {
	if r.Reason == urllex.BadHost || len(r.Secrets) > 0 {
		return false
	}
	switch r.URL[r.Offset] {
	case ':', '/', '?', '#', '@':
		return false
	}
	return true
}

func (p *rejectsPart) endingOf(r *record.Record) []byte {
	if p.endings == nil {
		p.endings = make([]ending, endingSlots)
	}
	e := &p.endings[slotOf(r)]
	if r.Problem != "" {
		if e.problem != r.Problem {
			*e = ending{problem: r.Problem, text: p.appendEnding(e.text[:0], r.Problem)}
		}
		return e.text
	}
	e.fault.Offset = r.Fault.Offset
	if e.fault != r.Fault {
		p.message = r.Fault.AppendMessage(p.message[:0])
		*e = ending{fault: r.Fault, text: p.appendEnding(e.text[:0], text.View(p.message))}
	}
	return e.text
}

// slotOf hashes most of what decides a message. A clash costs time only.
func slotOf(r *record.Record) uint {
	hash := uint(len(r.Reason))
	if r.Problem != "" {
		return hash
	}
	hash += 32 * uint(r.Fault.Part)
	if r.Fault.AcceptedBy() != nil {
		hash += 256
	}
	if r.QuotesCharacter() {
		char, _ := utf8.DecodeRune(r.URL[r.Offset:])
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
