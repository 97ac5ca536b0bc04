package sink

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
)

// Records writes each record to the outputs that its fate names, in the form that it came in.
type Records struct {
	Files *output.Files
	// Outputs end in this order.
	Outputs []*Output
	// Unique, unless it is nil, leaves duplicates out of the output that decides late.
	Unique *Unique
	// Note gets each remark on an input.
	Note func(file, note string)

	// name is that of the input in hand, and mark says what Unique had seen before it.
	name string
	mark seen.Mark
	// isDamaged is set once a block of that input has given its URLs back. The blocks that have
	// decided ahead of their delivery must then do so again.
	isDamaged bool
}

// Output is a file of records, or a folder of such files.
type Output struct {
	File     *output.File
	Contents format.Contents

	// writer is that of the file in hand. next is one that has looked ahead, and waits for the first input.
	writer, next format.Writer
}

// BeginInput implements [Sink].
func (s *Records) BeginInput(in *format.Input) error {
	s.name = in.Name
	s.isDamaged = false
	if s.Unique != nil {
		s.mark = s.Unique.Seen.Mark()
	}
	for _, o := range s.Outputs {
		isNew, err := o.File.Begin(in.Name, in.Container)
		if err != nil {
			return err
		}
		if isNew {
			o.writer, o.next = o.next, nil
		}
		if o.writer == nil {
			o.writer = in.Writing.NewWriter(o.File, &o.Contents)
		}
		if err := o.writer.Admit(in); err != nil {
			return aboutInput(in.Name, err)
		}
	}
	return nil
}

// aboutInput names the input that has caused an error, unless that is one in writing.
func aboutInput(name string, err error) error {
	if _, isOfOutput := errors.AsType[*output.Error](err); err == nil || isOfOutput {
		return err
	}
	return fmt.Errorf("%s: %w", input.ShownName(name), err)
}

// EndInput implements [Sink].
func (s *Records) EndInput(in *format.Input, cause error) error {
	if cause == nil {
		if err := s.Files.Start(); err != nil {
			return err
		}
	}
	for _, o := range s.Outputs {
		if err := s.endOutput(o, in, cause); err != nil {
			return err
		}
	}
	return nil
}

func (s *Records) endOutput(o *Output, in *format.Input, cause error) error {
	if cause == nil {
		notes, err := o.writer.EndInput()
		if err != nil {
			return err
		}
		for _, note := range notes {
			s.Note(in.Name, note)
		}
	}
	isDiscarded, err := o.File.End(cause == nil)
	if isDiscarded && o.Contents.DecidesLate {
		s.Unique.Seen.Forget(s.mark)
	}
	return err
}

// NewPart implements [Sink].
func (s *Records) NewPart() Part {
	return &recordsPart{sink: s, encoders: make([]format.Encoder, len(s.Outputs))}
}

type recordsPart struct {
	sink *Records
	// encoders has one for each output.
	encoders  []format.Encoder
	isInBlock bool
	// isAccepted is set once a record has shown that the input is of its format. Until then, no file is emptied.
	isAccepted bool
	// hashes has that of each valid URL, if duplicates are left out.
	hashes   []seen.Hash
	decision decision
}

func (p *recordsPart) BeginBlock(in *format.Input) {
	p.isInBlock = true
	for i, o := range p.sink.Outputs {
		p.encoders[i] = in.Writing.NewEncoder(&o.Contents, p.encoders[i])
	}
}

func (p *recordsPart) Add(b *record.Batch) {
	p.isAccepted = p.isAccepted || p.sink.accepts(b)
	for _, e := range p.encoders {
		e.Add(b)
	}
	if p.sink.Unique == nil {
		return
	}
	for _, row := range b.Selected {
		if b.Kinds[row] == record.URL && b.Fates[row]&record.ToMain != 0 {
			p.hashes = append(p.hashes, seen.HashOf(b.URL(row)))
		}
	}
}

// accepts reports whether a batch has a record to write, or one that has a URL.
func (s *Records) accepts(b *record.Batch) bool {
	var wanted record.Fate
	for _, o := range s.Outputs {
		wanted |= o.Contents.Fate
	}
	return slices.ContainsFunc(b.Selected, func(row record.Row) bool {
		kind := b.Kinds[row]
		return b.Fates[row]&wanted != 0 || kind == record.URL || kind == record.ValidLines || kind.IsRejected()
	})
}

// EndBlock does on all cores what need not wait for the delivery.
func (p *recordsPart) EndBlock() {
	p.isInBlock = false
	for i, o := range p.sink.Outputs {
		if !o.Contents.DecidesLate {
			p.encoders[i].End(nil) // the input's source reports any damage
		}
	}
}

func (p *recordsPart) Size() Size {
	const hashSize = 16
	size := Size{Held: hashSize * cap(p.hashes)}
	for _, e := range p.encoders {
		if e != nil {
			used, held := e.Size()
			size.Used += used
			size.Held += held
		}
	}
	return size
}

func (p *recordsPart) Deliver() error {
	s := p.sink
	if !p.isAccepted || p.isInBlock && p.encoders[0].NeedsWholeBlock() {
		return nil
	}
	p.isAccepted = false
	if err := s.Files.Start(); err != nil {
		return err
	}
	var overLimit error
	if s.Unique != nil {
		overLimit = p.dropDuplicates()
	}
	for i, o := range s.Outputs {
		if err := o.writer.Write(p.encoders[i]); err != nil {
			return aboutInput(s.name, err)
		}
	}
	return overLimit
}
