package sink

import (
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
)

// Tally counts verdicts.
type Tally struct {
	AnyInput
	// Judge and Policy are the job's. They are set to count the rejects that
	// another judge would let pass under that policy.
	Judge  judge.Judge
	Policy *step.Policy
	// HasReasons is set if the judge explains its rejects.
	HasReasons bool
	stats.Verdicts
}

// BeginInput implements [Sink].
func (s *Tally) BeginInput(in *format.Input) error {
	s.Skipped += int64(in.Head.Skipped)
	return nil
}

// NewPart implements [Sink].
func (s *Tally) NewPart() Part { return &tallyPart{sink: s} }

type tallyPart struct {
	sink *Tally
	stats.Verdicts

	// others are made at the first reject.
	others [len(stats.Alternatives)]judge.Scanner
	tokens urllex.Tokens
}

func (p *tallyPart) Add(b *record.Batch) {
	var room [record.Capacity]record.Row
	unusual := b.AppendUnusual(room[:0], record.FilteredOut|record.AddsMask)
	valid := len(b.Selected) - len(unusual)
	for _, row := range unusual {
		if b.Flags[row]&record.AddsMask != 0 {
			p.Masked++
		}
		switch b.Kinds[row] {
		case record.URL:
			valid++
			if b.Flags[row]&record.FilteredOut != 0 {
				p.Dropped++
			}
		case record.ValidLines:
			valid += int(b.Counts[row])
		case record.Empty, record.Short:
			p.Empty++
		case record.Comment, record.Directive:
			p.Skipped++
		case record.Foreign, record.Unwanted:
			p.Skipped++
			p.SkippedOnRequest++
		case record.Invalid, record.Broken:
			p.addReject(b, row)
		default:
		}
	}
	p.Valid += int64(valid)
}

func (p *tallyPart) addReject(b *record.Batch, row record.Row) {
	p.Invalid++
	if p.sink.HasReasons {
		p.AddReason(b.Verdicts[row].Reason, 1)
	}
	if p.sink.Judge != nil && b.Kinds[row] == record.Invalid {
		p.tryAlternatives(b, row)
	}
}

// triesWider has the grammars whose diagnosis tries each one that is wider.
var triesWider = []*urllex.Grammar{urllex.RFC1738, urllex.RFC3986, urllex.Reference, urllex.Lenient}

func (p *tallyPart) tryAlternatives(b *record.Batch, row record.Row) {
	s := p.sink
	isKnown := s.HasReasons && (!b.Tokens[row].Valid() || b.Flags[row]&record.Lenient != 0) && slices.Contains(triesWider, s.Judge.Subset())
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

func (p *tallyPart) Deliver() error {
	p.sink.Take(&p.Verdicts)
	return nil
}
