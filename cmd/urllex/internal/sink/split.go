package sink

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// Split copies each record, as it is written, to one file or another.
type Split struct {
	Files *output.Files
	// Valid and Invalid are nil if those records are not wanted.
	Valid, Invalid *output.File
	// KeepsEmpty counts the records with no URL among the valid ones.
	KeepsEmpty bool

	header    []byte // the first file's
	hasHeader bool   // it has been written
}

// NewPart implements [Sink].
func (s *Split) NewPart() Part { return &splitPart{sink: s} }

type splitPart struct {
	sink           *Split
	valid, invalid copied
	hasRecords     bool
	// unfinished is how much of invalid's end is an unfinished record.
	unfinished int
}

func (p *splitPart) Add(b *record.Batch) {
	wantsValid := p.sink.Valid != nil
	for _, row := range b.Selected {
		kind := b.Kinds[row]
		if kind == record.URL || kind == record.ValidLines || kind == record.Empty && p.sink.KeepsEmpty {
			p.hasRecords = true
			if wantsValid {
				p.valid.add(b, b.Raws[row])
			}
			continue
		}
		if kind == record.Directive && wantsValid {
			p.valid.add(b, withoutMark(b, row))
		}
		p.addIfInvalid(b, row)
	}
	p.valid.flush(b)
	p.invalid.flush(b)
}

// addIfInvalid takes a record if the file of invalid ones needs it.
func (p *splitPart) addIfInvalid(b *record.Batch, row record.Row) {
	kind := b.Kinds[row]
	p.hasRecords = p.hasRecords || kind.IsRejected()
	switch {
	case p.sink.Invalid == nil:
	case kind == record.Directive:
		p.invalid.add(b, withoutMark(b, row))
	case kind == record.Piece:
		p.invalid.text = append(p.invalid.text, b.Raw(row)...)
		p.unfinished += len(b.Raw(row))
	case kind.IsRejected():
		p.invalid.add(b, b.Raws[row])
		p.unfinished = 0
	}
}

// withoutMark is for the directive that starts a log which was joined to another.
func withoutMark(b *record.Batch, row record.Row) record.Span {
	raw := b.Raws[row]
	if bytes.HasPrefix(b.Raw(row), []byte(byteOrderMark)) {
		raw.Start += int32(len(byteOrderMark))
	}
	return raw
}

func (p *splitPart) Size() Size { return sizeOf(p.valid.text, p.invalid.text) }

func (p *splitPart) Deliver(at Delivery) error {
	s := p.sink
	if err := s.noteHeader(at); err != nil {
		return err
	}
	isAccepted := p.hasRecords || len(p.invalid.text) > 0 || at.Last && at.Err == nil
	if !isAccepted {
		return nil
	}
	err := s.start()
	if err == nil {
		err = errors.Join(s.Valid.WriteRecords(p.valid.text, 0), s.Invalid.WriteRecords(p.invalid.text, p.unfinished))
	}
	*p = splitPart{sink: s, valid: copied{text: p.valid.text[:0]}, invalid: copied{text: p.invalid.text[:0]}}
	return err
}

// noteHeader sees to it that several files of one kind get one header.
func (s *Split) noteHeader(at Delivery) error {
	plain := func(row []byte) []byte { return bytes.ReplaceAll(bytes.TrimSpace(row), []byte(`"`), nil) }
	switch header := at.Head.Header; {
	case header == nil:
	case s.header == nil:
		s.header = lines.AppendWithLF(nil, header)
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
