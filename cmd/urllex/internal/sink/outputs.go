package sink

import (
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Outputs writes each input's records in the form that they came in, and tells the
// files where the input begins and ends.
type Outputs struct {
	// Files are all that the sinks write to. They end in this order, and may be nil.
	Files []*output.File
	// Text gets the records of text, and Parquet those of such files.
	Text, Parquet []Sink

	// These are about the input in hand.
	hasBegun, isParquet bool
}

// NewPart implements [Sink].
func (s *Outputs) NewPart() Part { return &outputsPart{sink: s} }

type outputsPart struct {
	sink *Outputs
	// Each of these is made when it is first needed.
	text, parquet []Part
}

func (p *outputsPart) partsFor(isParquet bool) []Part {
	parts, sinks := &p.text, p.sink.Text
	if isParquet {
		parts, sinks = &p.parquet, p.sink.Parquet
	}
	for _, each := range sinks[len(*parts):] {
		*parts = append(*parts, each.NewPart())
	}
	return *parts
}

func (p *outputsPart) Add(b *record.Batch) {
	for _, part := range p.partsFor(b.IsColumn) {
		part.Add(b)
	}
}

func (p *outputsPart) EndBlock() { EndBlock(p.parquet) }

func (p *outputsPart) Size() (sum Size) {
	for _, parts := range [...][]Part{p.text, p.parquet} {
		for _, part := range parts {
			size := part.Size()
			sum.Used += size.Used
			sum.Held += size.Held
		}
	}
	return sum
}

func (p *outputsPart) Deliver(at Delivery) error {
	s := p.sink
	if at.First {
		s.hasBegun = at.Err == nil
		s.isParquet = at.Head.Parquet != nil
	}
	if !s.hasBegun {
		return nil
	}
	if at.First {
		if err := s.eachFile(func(f *output.File) error { return f.Begin(at.File, s.isParquet) }); err != nil {
			return err
		}
	}
	for _, part := range p.partsFor(s.isParquet) {
		if err := part.Deliver(at); err != nil {
			return err
		}
	}
	if !at.Last {
		return nil
	}
	return s.eachFile(func(f *output.File) error { return f.End(at.Err == nil) })
}

func (s *Outputs) eachFile(do func(*output.File) error) error {
	for _, f := range s.Files {
		if f == nil {
			continue
		}
		if err := do(f); err != nil {
			return err
		}
	}
	return nil
}
