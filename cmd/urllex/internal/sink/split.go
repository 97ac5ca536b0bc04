package sink

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Split copies each record, as it is written, to one file or another.
type Split struct {
	Files *output.Files
	// Valid and Invalid are nil if those records are not wanted.
	Valid, Invalid *output.File

	header    []byte // the first file's
	hasHeader bool   // it has been written
}

// NewPart implements [Sink].
func (s *Split) NewPart() Part { return &splitPart{sink: s} }

type splitPart struct {
	sink           *Split
	valid, invalid []byte
	hasRecords     bool
	// unfinished is how much of invalid's end is an unfinished record.
	unfinished int
}

func (p *splitPart) Add(b *record.Batch) {
	p.hasRecords = p.hasRecords || len(b.Records) > 0 || b.Unlisted.Valid > 0
	p.addOverflow(b)
	if b.Directive != nil && p.sink.Valid != nil {
		p.valid = appendLine(p.valid, b.Directive)
	}
	stretches, copied := b.Stretches(), int32(0)
	for i := range b.Records {
		switch r := &b.Records[i]; {
		case r.Passed() && p.sink.Valid != nil:
			p.copyValid(stretches[copied:r.Before.Stretches])
			copied = r.Before.Stretches
			p.valid = appendLine(p.valid, r.Raw)
		case !r.Passed():
			p.addReject(r)
		}
	}
	p.copyValid(stretches[copied:])
}

// addOverflow adds what the invalid records need beyond their Raw.
func (p *splitPart) addOverflow(b *record.Batch) {
	if b.Directive != nil && p.sink.Invalid != nil {
		p.invalid = appendLine(p.invalid, b.Directive)
	}
	if p.sink.Invalid != nil {
		p.invalid = append(p.invalid, b.Overflow...)
		p.unfinished += len(b.Overflow)
	}
}

func (p *splitPart) addReject(r *record.Record) {
	if p.sink.Invalid != nil {
		p.invalid = appendLine(p.invalid, r.Raw)
		p.unfinished = 0
	}
}

func (p *splitPart) copyValid(stretches [][]byte) {
	if p.sink.Valid == nil {
		return
	}
	for _, lines := range stretches {
		p.valid = appendLine(p.valid, lines)
	}
}

// appendLine adds a line end where a file stops without one, so that the next
// file's first record stays apart.
func appendLine(dst, raw []byte) []byte {
	dst = append(dst, raw...)
	if !bytes.HasSuffix(raw, []byte("\n")) {
		dst = append(dst, '\n')
	}
	return dst
}

func (p *splitPart) Size() Size { return sizeOf(p.valid, p.invalid) }

func (p *splitPart) Deliver(at Place) error {
	s := p.sink
	if err := s.noteHeader(at); err != nil {
		return err
	}
	isAccepted := p.hasRecords || len(p.invalid) > 0 || at.Last && at.Err == nil
	if !isAccepted {
		return nil
	}
	err := s.start()
	if err == nil {
		err = errors.Join(s.Valid.WriteRecords(p.valid, 0), s.Invalid.WriteRecords(p.invalid, p.unfinished))
	}
	*p = splitPart{sink: s, valid: p.valid[:0], invalid: p.invalid[:0]}
	return err
}

// noteHeader sees to it that several files of one kind get one header.
func (s *Split) noteHeader(at Place) error {
	plain := func(row []byte) []byte { return bytes.ReplaceAll(bytes.TrimSpace(row), []byte(`"`), nil) }
	switch header := at.Head.Header; {
	case header == nil:
	case s.header == nil:
		s.header = appendLine(nil, header)
	case !bytes.EqualFold(plain(header), plain(s.header)):
		return fmt.Errorf("%s: its header differs from the earlier files', so their rows cannot share an output", at.File)
	}
	return nil
}

func (s *Split) start() error {
	if err := s.Files.Start(); err != nil || s.hasHeader || s.header == nil {
		return err
	}
	s.hasHeader = true
	return errors.Join(s.Valid.WriteRecords(s.header, 0), s.Invalid.WriteRecords(s.header, 0))
}
