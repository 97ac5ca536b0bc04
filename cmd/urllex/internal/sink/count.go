package sink

import (
	"fmt"
	"io"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Count counts the records.
type Count struct {
	AnyInput
	// To gets the number of each file, unless it is nil.
	To        io.Writer
	FileNames bool

	Total  int64
	inFile int64
}

// NewPart implements [Sink].
func (s *Count) NewPart() Part { return &countPart{sink: s} }

type countPart struct {
	sink    *Count
	records int64
}

func (p *countPart) Add(b *record.Batch) { p.records += int64(len(b.Selected)) }

func (p *countPart) Size() Size { return Size{} }

func (p *countPart) Deliver() error {
	s := p.sink
	s.Total += p.records
	s.inFile += p.records
	p.records = 0
	return nil
}

// EndInput implements [Sink].
func (s *Count) EndInput(in *format.Input, cause error) error {
	count := s.inFile
	s.inFile = 0
	if s.To == nil || cause != nil && count == 0 {
		return nil
	}
	prefix := ""
	if s.FileNames {
		prefix = filePrefix(in.Name)
	}
	_, err := fmt.Fprintf(s.To, "%s%d\n", prefix, count)
	return err
}
