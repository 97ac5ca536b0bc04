// Package wrapped reads a format whose lines a container runtime or a log shipper has put in envelopes.
//
// Each block is unwrapped line for line, and the inner format reads the result. Its records
// then become those of the outer lines, so that a record is copied with its envelope.
package wrapped

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/envelope"
)

// Format is a [format.Format].
type Format struct {
	format.Options

	// Inner gives one record for each line, and skips none.
	Inner    format.Format
	Envelope envelope.Kind
	// ReadsMessages is set if an inner line is any text, in which a line end may count as a blank.
	ReadsMessages bool
	// takesBareLines gives the inner format the lines that have no envelope too.
	takesBareLines bool
	// goesByClues leaves the lines that have no clue to a secret in their envelopes.
	goesByClues bool
}

// New returns the format of some inner lines in envelopes. It skips so many outer lines at the top.
func New(inner format.Format, kind envelope.Kind, skipRows int) *Format {
	const longestPiece = 128 << 10 // with its escapes
	outer := *inner.Settings()
	outer.SkipRows = skipRows
	outer.MaxLine = max(outer.MaxLine, longestPiece)
	outer.IsFreeText = true // CRI writes a program's CR as it is
	return &Format{Options: outer, Inner: inner, Envelope: kind}
}

func (w *Format) keepsOrder() bool { return w.Need == format.EveryByte }

// Open implements [format.Format].
func (w *Format) Open(f *input.File) (format.Source, format.Head, error) {
	skipped := w.Skip(f)
	if err := w.checkHead(f); err != nil {
		return nil, format.Head{}, err
	}
	maxLine := w.Inner.Settings().MaxLine
	inner, head, err := w.Inner.Open(f.Derive(&headReader{Format: w, file: f, joiner: joiner{maxLine: maxLine}}))
	if err != nil {
		return nil, head, err
	}
	head.Skipped += skipped
	if !w.Mixed {
		head.Unreadable = "lines that cannot be read, or are over --max-line"
	}
	return w.around(f, inner), head, nil
}

// around returns the source of a file whose inner format is open.
func (w *Format) around(f *input.File, inner format.Source) *source {
	s := &source{Format: w, file: f, inner: inner, turn: make(chan *joiner, 1)}
	s.turn <- &joiner{maxLine: w.Inner.Settings().MaxLine, keepsOrder: w.keepsOrder()}
	return s
}

// checkHead reads up to the first envelope.
func (w *Format) checkHead(f *input.File) error {
	if w.Mixed {
		return nil
	}
	head := format.HeadLines{File: f}
	advice := ""
	var outer envelope.Reader
	for count := range format.MaxHeadRows {
		line, ok := head.Next(&format.Options{})
		if !ok && (count == 0 || !head.AtEOF()) {
			return nil
		}
		outer.Reset(w.Envelope, string(line))
		if outer.Next() && outer.IsEnvelope {
			return nil
		}
		if kind, isEnvelope := envelope.Detect(string(line)); isEnvelope {
			advice = "; try --envelope " + kind.Name()
		}
	}
	return fmt.Errorf("the first lines have no envelope of the kind %s%s%s", w.Envelope.Name(), advice, format.OrMixed)
}

// headReader gives the inner lines of a file's head, one at a time, and leaves the outer ones for the blocks.
type headReader struct {
	*Format
	file    *input.File
	outer   envelope.Reader
	joiner  joiner
	end     int
	waiting bytes.Buffer
}

func (h *headReader) Read(p []byte) (int, error) {
	if h.waiting.Len() > 0 {
		return h.waiting.Read(p)
	}
	head, err := h.file.HeadLine(h.end)
	if errors.Is(err, io.EOF) {
		h.addWhole(h.joiner.releaseAll(true)...)
		return h.waiting.Read(p)
	}
	if err != nil {
		return 0, err
	}
	raw := head[h.end:]
	h.end = len(head)
	h.outer.Reset(h.Envelope, text.View(raw))
	h.outer.Next()
	inner, l := h.unwrap(nil, raw, &h.outer)
	if h.joiner.takes(&l, raw) {
		h.addWhole(h.joiner.add(&l, raw, inner[:l.text.End], 0))
	} else if !l.hasLineEnd {
		h.waiting.Write(inner)
	}
	if h.waiting.Len() == 0 {
		h.waiting.WriteByte('\n')
	}
	return h.waiting.Read(p)
}

func (h *headReader) addWhole(bundles ...*bundle) {
	for _, b := range bundles {
		if b != nil && b.lines[0].isWhole() {
			h.waiting.Write(append(b.lines[0].text, '\n'))
		}
	}
}

type source struct {
	format.ByLF
	*Format
	file  *input.File
	inner format.Source
	// turn gets the joiner after the last block that has been cut.
	turn chan *joiner
	// endsInWord is set in the last turn, if the next file may start with the rest of a secret.
	endsInWord bool
}

func (s *source) Writing(in *format.Input) (format.Writing, error) { return s.inner.Writing(in) }

func (s *source) Finish() (notes []string, err error) {
	if s.endsInWord && s.keepsOrder() && s.IsOneOfSeveral {
		return nil, fmt.Errorf("the file ends in a piece of a split line, so another may start with the rest of a secret, and %w; "+
			"give each container's files as one input, the oldest first, as in: cat OLD NEW | urllex redact", format.ErrEndsJob)
	}
	return s.inner.Finish()
}

// noteCuts takes a bundle that the file's end has released.
func (s *source) noteCuts(b *bundle) {
	for _, line := range b.lines {
		s.endsInWord = s.endsInWord || strings.ContainsAny(line.cutWord(), "/?=:&")
	}
}

// Reader lines the blocks up. All are unwrapped at once, but each must then wait for the
// pieces that the one before it has left.
func (s *source) Reader(block *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	r.isTrueEnd = s.file.Err() == nil
	if len(block.Data) > 0 || block.Long != nil || block.Last {
		r.before = s.turn
		r.after = make(chan *joiner, 1)
		s.turn = r.after
	}
	return r
}
