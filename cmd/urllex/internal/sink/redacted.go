package sink

import (
	"io"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/redact"
)

// Redacted writes all text with a mask for each secret. Its job must lend its
// blocks, as most text is written from where it was read.
type Redacted struct {
	To       io.Writer
	Redactor *redact.Redactor
	// IsFolder is set if each input has an output of its own.
	IsFolder bool

	// lacksLineEnd is set if the output so far does, and isInFile if it is of the file in hand.
	lacksLineEnd, isInFile bool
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
	// A secret with an empty range has been masked already.
	secrets := b.Secrets
	var waiting record.Span
	for _, row := range b.Selected {
		raw := b.Raws[row]
		if raw.Start != waiting.End {
			p.addStretch(b, waiting)
			waiting.Start = raw.Start
		}
		for len(secrets) > 0 && secrets[0].End > 0 && secrets[0].End <= int(raw.End) {
			waiting.End = int32(secrets[0].Start)
			p.addStretch(b, waiting)
			p.copied = p.sink.Redactor.AppendMask(p.copied, secrets[0].Value)
			waiting.Start = int32(secrets[0].End)
			secrets = secrets[1:]
		}
		waiting.End = raw.End
	}
	p.addStretch(b, waiting)
}

// addStretch copies a short stretch, as that costs less than a write of its own.
func (p *redactedPart) addStretch(b *record.Batch, stretch record.Span) {
	const short = 32 << 10
	if stretch.End-stretch.Start >= short && b.IsInBlock(stretch) {
		p.lend(b.Slice(stretch))
	} else {
		p.copied = append(p.copied, b.Slice(stretch)...)
	}
}

func (p *redactedPart) lend(text []byte) {
	p.pieces = append(p.pieces, p.copied[p.listed:], text)
	p.listed = len(p.copied)
}

func (p *redactedPart) Size() Size { return sizeOf(p.copied) }

func (p *redactedPart) Deliver(at Delivery) (err error) {
	p.lend(at.Head.Text) // a delivery that has a head has nothing else
	for _, piece := range p.pieces {
		if len(piece) > 0 && err == nil {
			err = p.sink.write(piece)
		}
	}
	p.sink.isInFile = p.sink.isInFile && !at.Last
	clear(p.pieces)
	*p = redactedPart{sink: p.sink, pieces: p.pieces[:0], copied: p.copied[:0]}
	return err
}

// write keeps a file's first line apart from a last line that has no end.
func (s *Redacted) write(piece []byte) error {
	if s.lacksLineEnd && !s.isInFile && !s.IsFolder {
		if _, err := io.WriteString(s.To, "\n"); err != nil {
			return err
		}
	}
	s.isInFile = true
	s.lacksLineEnd = !lines.IsEnded(piece)
	_, err := s.To.Write(piece)
	return err
}
