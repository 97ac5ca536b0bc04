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
	// Each of these is nil if those records are not wanted.
	Valid, Invalid, Dropped *output.File
	// KeepsEmpty counts the records with no URL among the valid ones.
	KeepsEmpty bool

	headers [3]header
}

func (s *Split) outputs() [3]*output.File { return [...]*output.File{s.Valid, s.Invalid, s.Dropped} }

// header is the one that the records in an output share.
type header struct {
	row       []byte
	isWritten bool
}

// NewPart implements [Sink].
func (s *Split) NewPart() Part { return &splitPart{sink: s} }

type splitPart struct {
	sink                    *Split
	valid, invalid, dropped copied
	hasRecords              bool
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
	if p.sink.Dropped != nil {
		p.addDropped(b)
	}
}

func (p *splitPart) addDropped(b *record.Batch) {
	for _, row := range b.Dropped {
		switch {
		case b.Kinds[row] == record.Directive:
			p.dropped.add(b, withoutMark(b, row))
		case len(b.Raw(row)) > 0:
			p.hasRecords = true
			p.dropped.add(b, b.Raws[row])
		}
	}
	p.dropped.flush(b)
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

func (p *splitPart) Size() Size { return sizeOf(p.valid.text, p.invalid.text, p.dropped.text) }

func (p *splitPart) Deliver(at Delivery) error {
	s := p.sink
	if err := s.noteHeader(at); err != nil {
		return err
	}
	isAccepted := p.hasRecords || len(p.valid.text)+len(p.invalid.text)+len(p.dropped.text) > 0 || at.Last && at.Err == nil
	if !isAccepted {
		return nil
	}
	err := p.write()
	p.valid.text = p.valid.text[:0]
	p.invalid.text = p.invalid.text[:0]
	p.dropped.text = p.dropped.text[:0]
	p.hasRecords = false
	p.unfinished = 0
	return err
}

func (p *splitPart) write() error {
	s := p.sink
	if err := s.start(); err != nil {
		return err
	}
	return errors.Join(
		s.Valid.WriteRecords(p.valid.text, 0),
		s.Invalid.WriteRecords(p.invalid.text, p.unfinished),
		s.Dropped.WriteRecords(p.dropped.text, 0))
}

// noteHeader sees to it that several files of one kind get one header.
func (s *Split) noteHeader(at Delivery) error {
	plain := func(row []byte) []byte { return bytes.ReplaceAll(bytes.TrimSpace(row), []byte(`"`), nil) }
	for i, file := range s.outputs() {
		own := &s.headers[i]
		if at.First && file.IsFolder() {
			*own = header{}
		}
		switch row := at.Head.Header; {
		case file == nil, row == nil:
		case own.row == nil:
			own.row = lines.AppendWithLF(nil, row)
		case !bytes.EqualFold(plain(row), plain(own.row)):
			return fmt.Errorf("%s: its header differs from the earlier files', so their rows cannot share an output", at.File)
		}
	}
	return nil
}

func (s *Split) start() error {
	err := s.Files.Start()
	for i, file := range s.outputs() {
		if own := &s.headers[i]; err == nil && own.row != nil && !own.isWritten {
			own.isWritten = true
			err = file.WriteRecords(own.row, 0)
		}
	}
	return err
}
