package sink

import (
	"cmp"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
)

// Rewritten is a [Split] whose valid records carry their URLs as the steps left
// them. The stretches, which need no change, stay in their places among those.
type Rewritten struct {
	Split
	// Seen is set to keep only the first record with each URL. The job ends
	// at a URL that would make them more than MaxUnique.
	Seen      *seen.Set
	MaxUnique int64

	// Duplicates counts the records that were left out for that.
	Duplicates int64
}

// NewPart implements [Sink].
func (s *Rewritten) NewPart() Part {
	return &rewrittenPart{splitPart: splitPart{sink: &s.Split}, rewritten: s}
}

type rewrittenPart struct {
	splitPart
	rewritten *Rewritten
	// Workers hash, but only a delivery knows what came before. These hold for each
	// record its URL's hash, and where it lies in valid.
	hashes []seen.Hash
	places []extent
}

type extent struct{ start, end int }

func (p *rewrittenPart) Add(b *record.Batch) {
	stretches := b.Stretches()
	p.hasRecords = p.hasRecords || len(b.Records) > 0 || len(stretches) > 0
	p.addOverflow(b)
	valid, copied := p.valid, 0
	for i := range b.Records {
		r := &b.Records[i]
		if !r.Passed() {
			p.addReject(r)
			continue
		}
		for ; copied < int(r.Before.Stretches); copied++ {
			valid = appendLine(valid, stretches[copied])
		}
		start := len(valid)
		valid = r.AppendRewritten(valid)
		if p.rewritten.Seen != nil {
			p.hashes = append(p.hashes, seen.HashOf(r.URL))
			p.places = append(p.places, extent{start, len(valid)})
		}
	}
	for _, lines := range stretches[copied:] {
		valid = appendLine(valid, lines)
	}
	p.valid = valid
}

func (p *rewrittenPart) Size() Size {
	const perRecord = 32 // a hash and an extent
	size := p.splitPart.Size()
	size.Used += perRecord * len(p.hashes)
	size.Held += perRecord * cap(p.hashes)
	return size
}

func (p *rewrittenPart) Deliver(at Place) error {
	overLimit := p.dropDuplicates()
	p.hashes = p.hashes[:0]
	p.places = p.places[:0]
	return cmp.Or(p.splitPart.Deliver(at), overLimit)
}

// dropDuplicates closes the gaps that they leave in valid. With an error, valid
// ends before the record that is over the limit.
func (p *rewrittenPart) dropDuplicates() (err error) {
	const group = 32
	s := p.rewritten
	// valid[:kept] is settled, and valid[from:] has not been moved yet.
	kept, from, end := 0, 0, len(p.valid)
	for i, hash := range p.hashes {
		if i%group == 0 {
			s.Seen.Prefetch(p.hashes[i:min(i+group, len(p.hashes))])
		}
		place := p.places[i]
		if !s.Seen.Add(hash) {
			s.Duplicates++
			kept += copy(p.valid[kept:], p.valid[from:place.start])
			from = place.end
		} else if s.Seen.Len() > s.MaxUnique {
			end = place.start
			err = fmt.Errorf("there are more than %d distinct URLs; raise --max-unique, at up to 40 bytes of memory for each", s.MaxUnique)
			break
		}
	}
	p.valid = append(p.valid[:kept], p.valid[from:end]...)
	return err
}
