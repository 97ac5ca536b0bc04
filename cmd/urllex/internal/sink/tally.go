package sink

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
)

// Tally counts verdicts.
type Tally struct {
	// Policy is set to count the reasons too, and the rejects that another grammar
	// would let pass under it.
	Policy *step.Policy
	stats.Verdicts
}

// NewPart implements [Sink].
func (s *Tally) NewPart() Part { return &tallyPart{sink: s} }

type tallyPart struct {
	sink *Tally
	stats.Verdicts
}

func (p *tallyPart) Add(b *record.Batch) {
	p.Valid += int64(b.Unlisted.Valid)
	p.Empty += int64(b.Unlisted.Empty)
	p.Skipped += int64(b.Unlisted.Skipped)
	for i := range b.Records {
		if r := &b.Records[i]; r.Passed() {
			p.Valid++
		} else {
			p.addReject(r.Reason, r.URL)
		}
	}
}

func (p *tallyPart) addReject(reason urllex.Reason, url []byte) {
	p.Invalid++
	policy := p.sink.Policy
	if policy == nil {
		return
	}
	p.AddReason(reason, 1)
	for i, g := range stats.Alternatives {
		if policy.WouldPass(g, url) {
			p.WouldPass[i]++
		}
	}
}

func (p *tallyPart) Size() Size { return Size{} }

func (p *tallyPart) Deliver(at Place) error {
	p.Skipped += int64(at.Head.Skipped)
	p.sink.Take(&p.Verdicts)
	return nil
}
