package sink

import (
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/seen"
)

// Unique keeps only the first record with each URL, across all inputs. Workers hash, and
// the blocks then decide one at a time. Text does so in its delivery. A row group takes long to
// encode, so it decides ahead of that, and is then encoded beside the others.
type Unique struct {
	Seen *seen.Set
	// Max is the number of distinct URLs past which the job ends.
	Max        int64
	Duplicates int64
}

// decision says which URLs of a block are the first of their kind.
type decision struct {
	isMade bool
	// mark says what had been seen before.
	mark seen.Mark
	// isFirst has a flag for each URL. With an error, it ends before the one that is over the limit.
	isFirst    []bool
	duplicates int64
	overLimit  error
	// isEncoded is false if the block has turned out to be damaged.
	isEncoded bool
}

func (u *Unique) decide(d *decision, hashes []seen.Hash) {
	const group = 32
	*d = decision{isMade: true, mark: u.Seen.Mark(), isFirst: d.isFirst[:0]}
	for i, hash := range hashes {
		if i%group == 0 {
			u.Seen.Prefetch(hashes[i:min(i+group, len(hashes))])
		}
		isNew := u.Seen.Add(hash)
		if !isNew {
			d.duplicates++
		} else if u.Seen.Len() > u.Max {
			d.overLimit = fmt.Errorf("there are more than %d distinct URLs; raise --max-unique, at up to 40 bytes of memory for each, "+
				"or share the job among machines with Spark, as examples/spark does", u.Max)
			return
		}
		d.isFirst = append(d.isFirst, isNew)
	}
}

// NeedsTurn implements [TurnPart].
func (p *recordsPart) NeedsTurn() bool {
	return p.sink.Unique != nil && p.isAccepted && p.encoders[0].NeedsWholeBlock()
}

// Decide implements [TurnPart].
func (p *recordsPart) Decide() {
	if p.sink.isDamaged { // no row is kept for now, as the delivery will decide
		p.decision = decision{isFirst: p.decision.isFirst[:0]}
		return
	}
	p.sink.Unique.decide(&p.decision, p.hashes)
}

// Complete implements [TurnPart].
func (p *recordsPart) Complete() {
	for i, o := range p.sink.Outputs {
		if o.Contents.DecidesLate {
			p.decision.isEncoded = p.encoders[i].End(p.decision.isFirst)
		}
	}
}

// dropDuplicates settles the part's decision, in its delivery.
func (p *recordsPart) dropDuplicates() (overLimit error) {
	s, d := p.sink, &p.decision
	if !d.isMade || s.isDamaged {
		s.Unique.decide(d, p.hashes)
		p.Complete()
	}
	if !d.isEncoded {
		s.Unique.Seen.Forget(d.mark)
		s.isDamaged = true
	}
	s.Unique.Duplicates += d.duplicates
	p.hashes = p.hashes[:0]
	d.isMade = false
	return d.overLimit
}
