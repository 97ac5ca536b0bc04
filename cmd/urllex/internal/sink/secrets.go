package sink

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/escape"
)

// SecretPlaces prints file:line: and the kind of each secret, but nothing of the text.
type SecretPlaces struct{ To io.Writer }

// NewPart implements [Sink].
func (s *SecretPlaces) NewPart() Part { return &secretPlacesPart{printPart: printPart{to: s.To}} }

type secretPlacesPart struct {
	printPart
	file, prefix string
}

func (p *secretPlacesPart) Add(b *record.Batch) {
	if b.File != p.file {
		p.file = b.File
		p.prefix = filePrefix(b.File)
	}
	for i := range b.Secrets {
		secret := &b.Secrets[i]
		p.lines = append(p.lines, p.prefix...)
		p.lines = strconv.AppendInt(p.lines, int64(secret.Line), 10)
		p.lines = append(p.lines, ": "...)
		p.lines = append(p.lines, secret.Kind...)
		if secret.Key != "" {
			p.lines = append(p.lines, " of "...)
			p.lines = escape.AppendText(p.lines, secret.Key)
		}
		p.lines = append(p.lines, '\n')
	}
}

// SecretCount counts the secrets. It does so in order, so that approximate counts
// do not depend on the number of jobs.
type SecretCount struct{ stats.Secrets }

// NewPart implements [Sink].
func (s *SecretCount) NewPart() Part { return &secretCountPart{sink: s} }

type secretCountPart struct {
	sink *SecretCount
	// names holds each secret's kind and then its key, each after its length.
	names []byte
}

func (p *secretCountPart) Add(b *record.Batch) {
	for i := range b.Secrets {
		p.addName(string(b.Secrets[i].Kind))
		p.addName(b.Secrets[i].Key)
	}
}

func (p *secretCountPart) addName(name string) {
	const longest = 255
	name = name[:min(len(name), longest)]
	p.names = append(p.names, byte(len(name)))
	p.names = append(p.names, name...)
}

func (p *secretCountPart) Size() Size { return sizeOf(p.names) }

func (p *secretCountPart) Deliver(Delivery) error {
	for rest := p.names; len(rest) > 0; {
		kindEnd := 1 + int(rest[0])
		keyEnd := kindEnd + 1 + int(rest[kindEnd])
		p.sink.Add(rest[1:kindEnd], rest[kindEnd+1:keyEnd])
		rest = rest[keyEnd:]
	}
	p.names = p.names[:0]
	return nil
}

// ReadAsText remarks on each file that has records whose cells could not be told.
type ReadAsText struct {
	Note func(file, note string)

	// These are about the file in hand.
	which string
	count lineCount
}

// NewPart implements [Sink].
func (s *ReadAsText) NewPart() Part { return &readAsTextPart{sink: s} }

type readAsTextPart struct {
	sink  *ReadAsText
	count lineCount
}

func (p *readAsTextPart) Add(b *record.Batch) {
	for _, row := range b.Selected {
		if b.Flags[row]&record.ReadAsText != 0 {
			p.count.add(lineCount{1, b.Origins[row].Line})
		}
	}
}

func (p *readAsTextPart) Size() Size { return Size{} }

func (p *readAsTextPart) Deliver(at Delivery) error {
	s := p.sink
	s.which = cmp.Or(at.Head.Unreadable, s.which)
	s.count.add(p.count)
	p.count = lineCount{}
	if !at.Last {
		return nil
	}
	if s.count.count > 0 && s.which != "" {
		s.Note(at.File, fmt.Sprintf("%s: %d, the first on line %d; they are redacted as text", s.which, s.count.count, s.count.first))
	}
	s.which, s.count = "", lineCount{}
	return nil
}
