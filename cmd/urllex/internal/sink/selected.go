package sink

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Selection counts what a filter leaves: the selected records, and the rejects.
type Selection struct {
	Count

	Rejects     int64
	FirstReject Reject
}

// Reject says where a reject is, and nothing of its URL.
type Reject struct {
	File   string
	Line   int
	Reason urllex.Reason
}

// NewPart implements [Sink].
func (s *Selection) NewPart() Part {
	return &selectionPart{countPart: countPart{sink: &s.Count}, selection: s}
}

type selectionPart struct {
	countPart
	selection   *Selection
	rejects     int64
	firstReject Reject
}

func (p *selectionPart) Add(b *record.Batch) {
	selected := 0
	for _, row := range b.Selected {
		switch kind := b.Kinds[row]; {
		case kind == record.URL, kind == record.Empty:
			selected += int(b.Fates[row] & record.ToMain / record.ToMain)
		case kind.IsRejected():
			if p.rejects == 0 {
				p.firstReject = Reject{b.File, b.Origins[row].Line, b.Verdicts[row].Reason}
			}
			p.rejects++
		}
	}
	p.records += int64(selected)
}

func (p *selectionPart) Deliver() error {
	s := p.selection
	if s.Rejects == 0 && p.rejects > 0 {
		s.FirstReject = p.firstReject
	}
	s.Rejects += p.rejects
	p.rejects = 0
	return p.countPart.Deliver()
}
