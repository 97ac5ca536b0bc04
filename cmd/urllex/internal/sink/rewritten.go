package sink

import (
	"cmp"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
)

// Rewritten is a [Split] whose valid records carry their URLs as the steps left
// them. Those with no URL stay in their places, if their format can be rewritten.
type Rewritten struct {
	Split
	// Unique is nil if all are kept.
	Unique *Unique
}

// NewPart implements [Sink].
func (s *Rewritten) NewPart() Part {
	return &rewrittenPart{splitPart: splitPart{sink: &s.Split}, rewritten: s}
}

type rewrittenPart struct {
	splitPart
	rewritten *Rewritten
	// These hold for each record its URL's hash, and where it lies in valid.
	hashes []seen.Hash
	places []extent
}

type extent struct{ start, end int }

func (p *rewrittenPart) Add(b *record.Batch) {
	valid, hashes := &p.valid, p.rewritten.Unique != nil
	for _, row := range b.Selected {
		kind := b.Kinds[row]
		switch {
		case kind == record.URL && !hashes && b.IsAsWritten(row) && valid.follows(b, b.Raws[row]): // by far the most
			valid.waiting.End = b.Raws[row].End
		case kind == record.URL && hashes:
			start := valid.length()
			p.addURL(b, row)
			p.hashes = append(p.hashes, seen.HashOf(b.URL(row)))
			p.places = append(p.places, extent{start, valid.length()})
		case kind == record.URL:
			p.addURL(b, row)
		case kind == record.Empty, kind == record.Short:
			p.addRewritten(b, row)
		default:
			p.addIfInvalid(b, row)
		}
	}
	valid.flush(b)
	p.invalid.flush(b)
	p.hasRecords = p.hasRecords || len(valid.text) > 0
}

func (p *rewrittenPart) addURL(b *record.Batch, row record.Row) {
	if b.IsAsWritten(row) {
		p.valid.add(b, b.Raws[row])
	} else {
		p.addRewritten(b, row)
	}
}

func (p *rewrittenPart) addRewritten(b *record.Batch, row record.Row) {
	p.valid.flush(b)
	p.valid.text = b.Syntax.AppendRewritten(p.valid.text, b, row)
}

func (p *rewrittenPart) Size() Size {
	const perRecord = 32 // a hash and an extent
	size := p.splitPart.Size()
	size.Used += perRecord * len(p.hashes)
	size.Held += perRecord * cap(p.hashes)
	return size
}

func (p *rewrittenPart) Deliver(at Delivery) error {
	overLimit := p.dropDuplicates()
	p.hashes = p.hashes[:0]
	p.places = p.places[:0]
	return cmp.Or(p.splitPart.Deliver(at), overLimit)
}

// dropDuplicates closes the gaps that they leave in valid. With an error, valid
// ends before the record that is over the limit.
func (p *rewrittenPart) dropDuplicates() error {
	if len(p.hashes) == 0 {
		return nil
	}
	// valid[:kept] is settled, and valid[from:] has not been moved yet.
	kept, from, end := 0, 0, len(p.valid.text)
	taken, err := p.rewritten.Unique.Visit(p.hashes, func(i int) {
		kept += copy(p.valid.text[kept:], p.valid.text[from:p.places[i].start])
		from = p.places[i].end
	})
	if err != nil {
		end = p.places[taken].start
	}
	p.valid.text = append(p.valid.text[:kept], p.valid.text[from:end]...)
	return err
}
