package sink

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
)

// Tally counts verdicts.
type Tally struct {
	// Grammar and Policy are the job's. They are set to count the reasons too, and
	// the rejects that another grammar would let pass under that policy.
	Grammar *urllex.Grammar
	Policy  *step.Policy
	stats.Verdicts
}

// NewPart implements [Sink].
func (s *Tally) NewPart() Part { return &tallyPart{sink: s} }

type tallyPart struct {
	sink *Tally
	stats.Verdicts
	// recent counts reasons by their length and two letters, which tell the common
	// ones apart and cost less than a map's hash.
	recent [32]reasonCount
}

type reasonCount struct {
	reason urllex.Reason
	count  int64
}

func (p *tallyPart) Add(b *record.Batch) {
	p.Valid += int64(b.Unlisted.Valid)
	p.Empty += int64(b.Unlisted.Empty)
	p.Skipped += int64(b.Unlisted.Skipped)
	for i := range b.Records {
		r := &b.Records[i]
		if r.Passed() {
			p.Valid++
			continue
		}
		p.Invalid++
		if p.sink.Policy != nil {
			p.countReason(r.Reason)
			p.tryAlternatives(r)
		}
	}
}

func (p *tallyPart) countReason(reason urllex.Reason) {
	slot := &p.recent[(len(reason)+int(reason[0])+int(reason[len(reason)/2]))%len(p.recent)]
	if slot.reason != reason {
		p.flush(slot)
		slot.reason = reason
	}
	slot.count++
}

func (p *tallyPart) flush(slot *reasonCount) {
	if slot.count > 0 {
		p.AddReason(slot.reason, slot.count)
		slot.count = 0
	}
}

func (p *tallyPart) tryAlternatives(r *record.Record) {
	g, policy := p.sink.Grammar, p.sink.Policy
	if len(r.URL) == 0 {
		return
	}
	// The diagnosis under these has already tried each grammar that is wider.
	isKnown := !r.Tokens.Valid() && (g == urllex.RFC1738 || g == urllex.RFC3986 || g == urllex.Reference || g == urllex.Lenient)
	// Each grammar takes all that the one before it takes, with the same tokens.
	widerPasses := false
	for i, other := range stats.Alternatives {
		var passes bool
		switch {
		case other == g:
		case !isKnown, other == step.Browser:
			passes = policy.WouldPass(other, r.URL)
		case other == r.Fault.AcceptedBy():
			passes = policy.AllowsAll() || policy.WouldPass(other, r.URL)
			widerPasses = passes
		default:
			passes = widerPasses
		}
		if passes {
			p.WouldPass[i]++
		}
	}
}

func (p *tallyPart) Size() Size { return Size{} }

func (p *tallyPart) Deliver(at Place) error {
	p.Skipped += int64(at.Head.Skipped)
	for i := range p.recent {
		p.flush(&p.recent[i])
	}
	p.sink.Take(&p.Verdicts)
	return nil
}
