package sink

import (
	"bytes"
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// ErrFull ends a job whose [Collect] has enough.
var ErrFull = errors.New("sink: enough URLs")

// Collect keeps the first URLs in memory, less those that hold a line feed.
type Collect struct {
	AnyInput
	MaxURLs, MaxBytes int
	URLs              []string
	size              int
}

// NewPart implements [Sink].
func (s *Collect) NewPart() Part { return &collectPart{sink: s} }

type collectPart struct {
	sink  *Collect
	lines []byte
}

func (p *collectPart) Add(b *record.Batch) {
	for _, row := range b.Selected {
		if url := b.URL(row); len(url) > 0 && bytes.IndexByte(url, '\n') < 0 {
			p.lines = append(p.lines, url...)
			p.lines = append(p.lines, '\n')
		}
	}
}

func (p *collectPart) Size() Size { return sizeOf(p.lines) }

func (p *collectPart) Deliver() error {
	s := p.sink
	for line := range bytes.Lines(p.lines) {
		if len(s.URLs) == s.MaxURLs || s.size >= s.MaxBytes {
			return ErrFull
		}
		s.URLs = append(s.URLs, string(line[:len(line)-1]))
		s.size += len(line)
	}
	p.lines = p.lines[:0]
	return nil
}
