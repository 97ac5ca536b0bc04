package sink

import "github.com/urllex/urllex/cmd/urllex/internal/record"

// Wanted sees whether --where has kept any record.
type Wanted struct {
	AnyInput
	wanted
}

type wanted struct{ keptAny, skippedAny bool }

// SkippedAll reports whether there were records, and none was kept.
func (s *Wanted) SkippedAll() bool { return s.skippedAny && !s.keptAny }

// NewPart implements [Sink].
func (s *Wanted) NewPart() Part { return &wantedPart{sink: s} }

type wantedPart struct {
	sink *Wanted
	wanted
}

func (p *wantedPart) Add(b *record.Batch) {
	for i := 0; i < len(b.Selected) && !p.keptAny; i++ {
		kind := b.Kinds[b.Selected[i]]
		p.keptAny = kind.IsCounted()
		p.skippedAny = p.skippedAny || kind == record.Unwanted
	}
}

func (p *wantedPart) Size() Size { return Size{} }

func (p *wantedPart) Deliver() error {
	p.sink.keptAny = p.sink.keptAny || p.keptAny
	p.sink.skippedAny = p.sink.skippedAny || p.skippedAny
	return nil
}
