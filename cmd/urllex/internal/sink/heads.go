package sink

// Hosts repeat in any list. So if the fields of a group are made of nothing but a URL's
// head, they are derived once for each distinct head, and the other URLs only look that up.

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/groups"
	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/masked"
)

const mostHeads = 1 << 15

// headCache has the groups of some heads. It starts anew when it is full.
type headCache struct {
	entries [mostHeads]headEntry
	// slots are probed in turn. Each has an index of entries, whose first stands for none.
	slots [2 * mostHeads]uint16
	taken uint16
	// These are of the batch in hand. The length is 0 for a head that cannot be cached.
	heads           [record.Capacity]namehash.Short
	lengths         [record.Capacity]uint8
	firsts, guesses [record.Capacity]uint16
	known, missed   [record.Capacity]record.Row
}

// headEntry fills a cache line.
type headEntry struct {
	head  namehash.Short
	group int
	_     [8]byte
}

func (h *headCache) forget() { h.slots, h.taken = [len(h.slots)]uint16{}, 0 }

// find sets the group of each selected record whose head is known. It returns a list of those and one of
// the others, which are good until the next call. Each stage is a loop of its own, so that its loads wait for memory together.
func (h *headCache) find(b *record.Batch, groupOf *groups.Indexes) (known, unknown []record.Row) {
	h.measure(b)
	for _, row := range b.Selected {
		if length := h.lengths[row]; length > 0 {
			h.firsts[row] = uint16(h.heads[row].Set((*namehash.ShortBytes)(b.Text[b.Starts[row]:cap(b.Text)]), int(length)))
		}
	}
	for _, row := range b.Selected {
		h.guesses[row] = h.slots[h.firsts[row]]
	}
	known, missed := h.tryGuesses(b.Selected, groupOf)
	unknown = missed[:0]
	for _, row := range missed {
		if slot := h.slotOf(row); h.lengths[row] > 0 && *slot > 0 {
			groupOf[row], known = h.entries[*slot%mostHeads].group, append(known, row)
		} else {
			unknown = append(unknown, row)
		}
	}
	return known, unknown
}

func (h *headCache) measure(b *record.Batch) {
	src, lastStart := text.View(b.Text), cap(b.Text)-len(namehash.ShortBytes{})
	for _, row := range b.Selected {
		start := int(b.Starts[row])
		host, _ := b.Tokens[row].Span(urllex.Host)
		h.lengths[row] = 0
		if b.Kinds[row] == record.URL && b.Flags[row]&(record.HasKnown|record.Lenient) == 0 &&
			host.End <= len(namehash.ShortBytes{}) && start <= lastStart && masked.EndsHead(src[start:b.Ends[row]], host) {
			h.lengths[row] = uint8(host.End)
		}
	}
}

// tryGuesses looks at each row's first slot only, and takes no branch on what is there.
func (h *headCache) tryGuesses(rows []record.Row, groupOf *groups.Indexes) (known, missed []record.Row) {
	hits := 0
	for i, row := range rows {
		entry := &h.entries[h.guesses[row]%mostHeads]
		groupOf[row] = entry.group
		h.known[record.Row(hits)], h.missed[record.Row(i-hits)] = row, row
		// A row with no head has an earlier row's in its place.
		if entry.head.Differences(&h.heads[row])|uint64(int(h.lengths[row])-1)>>63 == 0 {
			hits++
		}
	}
	return h.known[:hits], h.missed[:len(rows)-hits]
}

// slotOf returns the slot that has a record's head, or else the free one that would get it.
func (h *headCache) slotOf(row record.Row) *uint16 {
	for at := h.firsts[row]; ; at++ {
		if slot := &h.slots[at]; *slot == 0 || h.entries[*slot%mostHeads].head.Differences(&h.heads[row]) == 0 {
			return slot
		}
	}
}

// learn takes some records that find has not known, and whose groups have been derived since.
func (h *headCache) learn(urls *masked.Column, groupOf *groups.Indexes, rows []record.Row) {
	if int(h.taken)+len(rows) >= mostHeads {
		h.forget()
	}
	for _, row := range rows {
		if h.lengths[row] > 0 && urls.IsDecidedByHead(row) {
			h.taken++
			h.entries[h.taken], *h.slotOf(row) = headEntry{head: h.heads[row], group: groupOf[row]}, h.taken
		}
	}
}
