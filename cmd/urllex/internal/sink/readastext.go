package sink

import (
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// ReadAsText remarks on each input that has records whose cells could not be told.
type ReadAsText struct {
	AnyInput
	Note func(file, note string)

	count format.LineCount // in the input in hand
}

// EndInput implements [Sink].
func (s *ReadAsText) EndInput(in *format.Input, _ error) error {
	if s.count.Count > 0 && in.Head.Unreadable != "" {
		s.Note(in.Name, fmt.Sprintf("%s: %d, the first on line %d; they are redacted as text, where a secret may take the cells after it along", in.Head.Unreadable, s.count.Count, s.count.First))
	}
	s.count = format.LineCount{}
	return nil
}

// NewPart implements [Sink].
func (s *ReadAsText) NewPart() Part { return &readAsTextPart{sink: s} }

type readAsTextPart struct {
	sink  *ReadAsText
	count format.LineCount
}

func (p *readAsTextPart) Add(b *record.Batch) {
	for _, row := range b.Selected {
		if b.Flags[row]&record.ReadAsText != 0 {
			p.count.Add(b.Origins[row].Line)
		}
	}
}

func (p *readAsTextPart) Size() Size { return Size{} }

func (p *readAsTextPart) Deliver() error {
	p.sink.count.Take(&p.count)
	return nil
}
