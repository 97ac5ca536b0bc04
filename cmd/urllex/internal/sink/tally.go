package sink

import (
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
)

// Tally counts verdicts.
type Tally struct {
	// Judge and Policy are the job's. They are set to count the rejects that
	// another judge would let pass under that policy.
	Judge  judge.Judge
	Policy *step.Policy
	// HasReasons is set if the judge explains its rejects.
	HasReasons bool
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

	// others are made at the first reject.
	others [len(stats.Alternatives)]judge.Scanner
	tokens urllex.Tokens
}

type reasonCount struct {
	reason urllex.Reason
	count  int64
}

func (p *tallyPart) Add(b *record.Batch) {
	valid := 0
	for _, row := range b.Selected {
		kind := b.Kinds[row]
		if kind == record.URL {
			valid++
			continue
		}
		switch kind {
		case record.ValidLines:
			valid += int(b.Counts[row])
		case record.Empty, record.Short:
			p.Empty++
		case record.Comment, record.Directive:
			p.Skipped++
		case record.Invalid, record.Broken:
			p.addReject(b, row)
		default:
		}
	}
	p.Valid += int64(valid)
}

func (p *tallyPart) addReject(b *record.Batch, row record.Row) {
	p.Invalid++
	if p.sink.Judge == nil {
		return
	}
	p.countReason(b.Verdicts[row].Reason)
	if b.Kinds[row] == record.Invalid {
		p.tryAlternatives(b, row)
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

// triesWider has the grammars whose diagnosis tries each one that is wider.
var triesWider = []*urllex.Grammar{urllex.RFC1738, urllex.RFC3986, urllex.Reference, urllex.Lenient}

func (p *tallyPart) tryAlternatives(b *record.Batch, row record.Row) {
	s := p.sink
	isKnown := s.HasReasons && !b.Tokens[row].Valid() && slices.Contains(triesWider, s.Judge.Subset())
	// Each grammar takes all that the one before it takes, with the same tokens.
	widerPasses := false
	for i, other := range stats.Alternatives {
		if p.others[i] == nil {
			p.others[i] = other.NewScanner()
		}
		var passes bool
		switch {
		case other == s.Judge:
		case !isKnown, other.Repairs():
			passes = s.Policy.WouldPass(p.others[i], &p.tokens, b.URL(row))
		case other.Subset() == b.Verdicts[row].Fault.AcceptedBy():
			passes = s.Policy.AllowsAll() || s.Policy.WouldPass(p.others[i], &p.tokens, b.URL(row))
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

func (p *tallyPart) Deliver(at Delivery) error {
	p.Skipped += int64(at.Head.Skipped)
	for i := range p.recent {
		p.flush(&p.recent[i])
	}
	p.sink.Take(&p.Verdicts)
	return nil
}
