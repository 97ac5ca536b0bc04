package sink

import (
	"io"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/redact"
)

// Redacted writes the text of each batch with a mask for each secret. Its job
// must lend its blocks, as most text is written from where it was read.
type Redacted struct {
	To       io.Writer
	Redactor *redact.Redactor
}

// NewPart implements [Sink].
func (s *Redacted) NewPart() Part { return &redactedPart{sink: s} }

type redactedPart struct {
	sink *Redacted
	// pieces are to be written in order, and then copied[listed:]. Each is a long
	// stretch of the block, or the masks and short stretches between two of those.
	pieces [][]byte
	copied []byte
	listed int
}

func (p *redactedPart) Add(b *record.Batch) {
	p.copied = append(p.copied, b.Overflow...)
	if len(b.Text) == 0 {
		return
	}
	pos := 0
	for i := range b.Secrets {
		secret := &b.Secrets[i]
		p.addStretch(b.Text[pos:secret.Start])
		p.copied = p.sink.Redactor.AppendMask(p.copied, secret.Value)
		pos = secret.End
	}
	if pos == 0 {
		p.lend(b.Text)
	} else {
		p.addStretch(b.Text[pos:])
	}
}

// addStretch copies a short stretch, as that costs less than a write of its own.
func (p *redactedPart) addStretch(text []byte) {
	const short = 32 << 10
	if len(text) < short {
		p.copied = append(p.copied, text...)
	} else {
		p.lend(text)
	}
}

func (p *redactedPart) lend(text []byte) {
	p.pieces = append(p.pieces, p.copied[p.listed:], text)
	p.listed = len(p.copied)
}

func (p *redactedPart) Size() Size { return sizeOf(p.copied) }

func (p *redactedPart) Deliver(at Place) (err error) {
	p.lend(at.Head.Text) // a delivery that has a head has nothing else
	for _, piece := range p.pieces {
		if len(piece) > 0 && err == nil {
			_, err = p.sink.To.Write(piece)
		}
	}
	clear(p.pieces)
	*p = redactedPart{sink: p.sink, pieces: p.pieces[:0], copied: p.copied[:0]}
	return err
}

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
		p.lines = appendNumber(p.lines, secret.Line)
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

func (p *secretCountPart) Deliver(Place) error {
	for rest := p.names; len(rest) > 0; {
		kindEnd := 1 + int(rest[0])
		keyEnd := kindEnd + 1 + int(rest[kindEnd])
		p.sink.Add(rest[1:kindEnd], rest[kindEnd+1:keyEnd])
		rest = rest[keyEnd:]
	}
	p.names = p.names[:0]
	return nil
}
