package wrapped

// A format that searches free text needs no unwrapping, but would find the halves of what is
// split. So it gets the file as it is, but for the pieces of a line, which it gets in one envelope.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/envelope"
)

// longestMended bounds a joined line.
const longestMended = 64 << 20

// Mending is for such a format, whose reader must be a [format.LongSplitter].
func Mending(plain format.Format) *Watched {
	return &Watched{plain, envelope.DetectSurely, func(_ *input.File, kind envelope.Kind, s format.Source) format.Source {
		m := &mending{Source: s, kind: kind, turn: make(chan *joiner, 1)}
		m.turn <- &joiner{maxLine: longestMended}
		return m
	}}
}

type mending struct {
	format.Source
	kind envelope.Kind
	// turn gets the joiner after the last block that has been cut.
	turn chan *joiner
	// hasLeftOut is set during a turn.
	hasLeftOut bool
}

func (m *mending) Finish() (notes []string, err error) {
	if m.hasLeftOut {
		return []string{"a line that the runtime has split lacks its last piece, so the word at the cut is left out"}, nil
	}
	return m.Source.Finish()
}

func (m *mending) Reader(block *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[mender](spare)
	r.source = m
	r.Reader = m.Source.Reader(block, r.Reader)
	if len(block.Data) > 0 || block.Last {
		r.before = m.turn
		r.after = make(chan *joiner, 1)
		m.turn = r.after
	}
	return r
}

type mender struct {
	format.Reader
	source        *mending
	before, after chan *joiner
	envelopes     envelope.Reader
	// parts are the stretches of the block and the joined lines, in order.
	parts []input.Block
}

// HoldsBack implements [format.HoldingReader].
func (r *mender) HoldsBack() {}

// SplitLong implements [format.LongSplitter]. No runtime writes such a line, so it is no piece.
func (r *mender) SplitLong(block *input.Block, b *record.Batch) {
	if long, ok := r.Reader.(format.LongSplitter); ok {
		long.SplitLong(block, b)
	}
}

func (r *mender) Split(block *input.Block, b *record.Batch) {
	hasPieces := r.envelopes.FirstPiece(r.source.kind, text.View(block.Data)) < len(block.Data)
	j := <-r.before
	if !hasPieces && j.isIdle() {
		r.after <- j
		r.Reader.Split(block, b)
		return
	}
	r.join(j, block)
	r.after <- j
	for i := 0; i < len(r.parts) && !b.IsStopped(); i++ {
		b.Begin(b.File, r.parts[i].Data, r.Reader)
		r.Reader.Split(&r.parts[i], b)
		b.Flush()
	}
}

func (r *mender) join(j *joiner, block *input.Block) {
	r.parts = r.parts[:0]
	start, startLine := 0, block.FirstLine
	addStretch := func(end int) {
		if end > start { // it is clipped, or kept text would overwrite the later lines
			r.parts = append(r.parts, input.Block{Data: slices.Clip(block.Data[start:end]), FirstLine: startLine})
		}
	}
	outer := &r.envelopes
	outer.Reset(r.source.kind, text.View(block.Data))
	for number := block.FirstLine; outer.Next(); number++ {
		l, raw := outerLine{Content: outer.Content, isEnvelope: outer.IsEnvelope}, block.Data[outer.LineStart:outer.LineEnd]
		if j.takes(&l, raw) {
			addStretch(outer.LineStart)
			start, startLine = outer.LineEnd, number+1
			r.addJoined(j.add(&l, raw, raw[l.Start:l.End], number))
		}
	}
	addStretch(len(block.Data))
	if block.Last {
		for _, held := range j.releaseAll(true) {
			r.addJoined(held)
		}
	}
}

// addJoined puts the pieces, as they are written, between the start of the first envelope and the end of the last.
func (r *mender) addJoined(held *bundle) {
	if held == nil {
		return
	}
	line, cut := held.lines[0], held.lines[0].cutWord()
	r.source.hasLeftOut = r.source.hasLeftOut || strings.ContainsAny(cut, ".:")
	whole := slices.Concat(held.raw[:held.written[0].Start], line.text[:len(line.text)-len(cut)], held.raw[held.written[len(held.written)-1].End:])
	r.parts = append(r.parts, input.Block{Data: whole, FirstLine: held.number})
}
