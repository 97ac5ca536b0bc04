// Package wrapped reads a format whose lines a container runtime has put in envelopes.
//
// Each block is unwrapped line for line, and the inner format reads the result. Its records
// then become those of the outer lines, so that a record is copied with its envelope.
package wrapped

import (
	"bytes"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/envelope"
)

// LeastMaxLine holds any piece of a split line, with its escapes.
const LeastMaxLine = 128 << 10

// Format is a [format.Format].
type Format struct {
	// Inner must give one record for each line, and skip none.
	Inner    format.Format
	Envelope envelope.Kind
	SkipRows int
}

// Settings implements [format.Format].
func (w *Format) Settings() *format.Options { return w.Inner.Settings() }

// Open implements [format.Format].
func (w *Format) Open(f *input.File) (format.Source, format.Head, error) {
	skipped := (&format.Options{SkipRows: w.SkipRows}).Skip(f)
	if err := w.checkHead(f); err != nil {
		return nil, format.Head{}, err
	}
	inner, head, err := w.Inner.Open(f.Derive(&headReader{file: f, envelope: w.Envelope}))
	if err != nil {
		return nil, head, err
	}
	head.Skipped += skipped
	head.Unreadable = "lines that the runtime has split, or that cannot be read"
	s := &source{Format: w, inner: inner, turn: make(chan unfinished, 1)}
	s.turn <- unfinished{}
	return s, head, nil
}

// checkHead reads up to the first envelope.
func (w *Format) checkHead(f *input.File) error {
	if w.Settings().Mixed {
		return nil
	}
	head := format.HeadLines{File: f}
	advice := ""
	for count := range format.MaxHeadRows {
		line, ok := head.Next(&format.Options{})
		if !ok && (count == 0 || !head.AtEOF()) {
			return nil
		}
		kind, isEnvelope := envelope.Detect(string(line))
		switch {
		case isEnvelope && kind == w.Envelope:
			return nil
		case isEnvelope:
			advice = "; try --envelope " + kind.Name()
		}
	}
	return fmt.Errorf("the first lines have no envelope of the kind %s%s%s", w.Envelope.Name(), advice, format.OrMixed)
}

// headReader gives the inner lines of a file's head, one at a time, and leaves the outer ones for the blocks.
type headReader struct {
	file     *input.File
	envelope envelope.Kind
	outer    envelope.Reader
	end      int
	open     unfinished
	waiting  bytes.Buffer
}

func (h *headReader) Read(p []byte) (int, error) {
	if h.waiting.Len() == 0 {
		head, err := h.file.HeadLine(h.end)
		if err != nil {
			return 0, err
		}
		h.outer.Reset(h.envelope, text.View(head[h.end:]), true)
		h.outer.Next()
		inner, l := unwrap(h.waiting.AvailableBuffer(), &h.outer)
		if h.open.follow(l) {
			inner = []byte("\n")
		}
		h.waiting.Write(inner)
		h.end = len(head)
	}
	return h.waiting.Read(p)
}

type source struct {
	format.ByLine
	*Format
	inner format.Source
	// turn gets what is unfinished after the last block that has been cut.
	turn chan unfinished
}

func (s *source) Shape(header []byte) *record.Shape   { return s.inner.Shape(header) }
func (s *source) Finish() (notes []string, err error) { return s.inner.Finish() }

// Reader lines the blocks up. All are unwrapped at once, but each must then wait to learn
// what the one before it has left unfinished.
func (s *source) Reader(block *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	r.lines = r.lines[:0]
	if len(block.Data) > 0 {
		r.before = s.turn
		r.after = make(chan unfinished, 1)
		s.turn = r.after
	}
	return r
}
