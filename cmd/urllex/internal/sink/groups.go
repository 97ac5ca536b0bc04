package sink

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/groups"
	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
	"github.com/urllex/urllex/cmd/urllex/internal/number"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
)

// MostGroups is the limit of [Groups], at which they take about 2 GB beside their keys.
const MostGroups = 20_000_000

// mostOwn is how many bytes of groups a worker gathers before it adds them to the sink's.
const mostOwn = 16 << 20

// Groups counts the URLs for each line that a format would print. It sees them only masked.
//
// Exact counts do not depend on the order. So each worker counts in a table of its own,
// which stays in its core's cache from block to block, and the tables are added up in the end.
type Groups struct {
	AnyInput
	Keys   *render.Format
	Show   masked.Options
	Choice record.Choice
	// Measure is the index of the cell with a number, or -1.
	Measure int
	Limit   int

	mu sync.Mutex
	// idle has the counters that no block has in hand, the one that was used last at the end.
	counters, idle []*groupCounter
	all            groups.Table
}

type groupCounter struct {
	// mu is held for a batch, as a job that is stopped does not wait for its workers.
	mu       sync.Mutex
	isClosed bool

	writer *render.Writer
	table  groups.Table
	// noNumber counts the records that could not be measured.
	noNumber int64
	// heads is nil unless the head of a URL may decide its group.
	heads *headCache

	keys    []byte
	groupOf groups.Indexes
}

// NewPart implements [Sink].
func (s *Groups) NewPart() Part { return &groupsPart{sink: s} }

type groupsPart struct {
	sink    *Groups
	counter *groupCounter
	err     error
}

func (p *groupsPart) BeginBlock(*format.Input) {}

func (p *groupsPart) EndBlock() {
	if p.counter != nil {
		p.sink.mu.Lock()
		defer p.sink.mu.Unlock()
		p.sink.idle = append(p.sink.idle, p.counter)
		p.counter = nil
	}
}

func (s *Groups) borrow() *groupCounter {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		c := &groupCounter{writer: s.Keys.NewWriter(s.Show)}
		isOfPlace := func(f field.Field) bool { return f.Origin == field.OfPlace }
		if c.writer.URLs().Options().OnlyHead && !slices.ContainsFunc(s.Keys.Fields(), isOfPlace) {
			c.heads = new(headCache)
		}
		s.counters = append(s.counters, c)
		return c
	}
	c := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return c
}

func (p *groupsPart) Add(b *record.Batch) {
	if p.counter == nil {
		p.counter = p.sink.borrow()
	}
	c := p.counter
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isClosed || p.err != nil {
		return
	}
	c.add(b, p.sink)
	if c.table.Size() > mostOwn {
		p.err = p.sink.take(c)
		if c.heads != nil {
			c.heads.forget()
		}
	}
}

func (c *groupCounter) add(b *record.Batch, s *Groups) {
	selected := b.Selected
	if c.heads != nil {
		known, unknown := c.heads.find(b, &c.groupOf)
		c.count(b, known, s.Measure)
		b.Selected = unknown
	}
	rows := c.writer.Begin(b, s.Choice)
	b.Selected = selected
	c.keys = slices.Grow(c.writer.Append(c.keys[:0], rows...), namehash.Padding)
	c.table.Find(&c.groupOf, c.keys, c.writer.LineEnds(), rows)
	c.count(b, rows, s.Measure)
	if c.heads != nil {
		c.heads.learn(c.writer.URLs(), &c.groupOf, rows)
	}
}

func (c *groupCounter) count(b *record.Batch, rows []record.Row, measure int) {
	c.table.Count(&c.groupOf, rows)
	if measure < 0 {
		return
	}
	for _, row := range rows {
		if n, ok := number.Parse(b.Cell(row, measure)); ok && math.Abs(n) <= groups.Largest {
			c.table.Measure(c.groupOf[row]).Add(n)
		} else {
			c.noNumber++
		}
	}
}

func (s *Groups) take(c *groupCounter) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.all.Len() <= s.Limit {
		s.all.Take(&c.table)
	}
	if s.all.Len() > s.Limit {
		return fmt.Errorf("--by: there are over %d groups, which is the limit; group by fewer or coarser fields, such as route for path, or select records with --where", s.Limit)
	}
	return nil
}

func (p *groupsPart) Size() Size { return Size{} }

func (p *groupsPart) Deliver() error { return p.err }

// Close returns all groups, and how many of their records have no number.
func (s *Groups) Close() (all *groups.Table, noNumber int64, err error) {
	s.mu.Lock()
	counters := slices.Clone(s.counters)
	s.mu.Unlock()
	for _, c := range counters {
		c.mu.Lock()
		c.isClosed = true
		c.mu.Unlock()
		noNumber += c.noNumber
		if err := s.take(c); err != nil {
			return nil, 0, err
		}
	}
	// A worker that has only just begun must not reach the table that is returned.
	s.mu.Lock()
	defer s.mu.Unlock()
	all = new(groups.Table)
	all.Take(&s.all)
	return all, noNumber, nil
}
