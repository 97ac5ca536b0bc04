package hostset

import (
	"strings"

	"github.com/urllex/urllex"
)

// groupSize is how many lookups are under way at once.
const groupSize = 128

// probe is a lookup of src[start:end], which is an ending of some host.
type probe struct {
	start, end int
	hash       uint32
	// first is the start of the key in the slot that the hash picks.
	first uint32
	host  int // its index
}

// Match reports whether the key at a span of src, or a parent of it, is in the table.
func (t *Table) Match(src string, host urllex.Span) bool {
	if t.ranges.all != nil && t.ranges.contain(src[host.Start:host.End]) {
		return true
	}
	if t.count == 0 || t.tails.mayMatch(src, host.Start, host.End) == 0 {
		return false
	}
	p := t.shortestEnding(src, host)
	for t.widen(&p, src, host) {
		ending := src[p.start:p.end]
		if t.find(ending, hashOf(ending)).start != 0 {
			return true
		}
	}
	return false
}

// MatchAll sets matched[i] to what [Table.Match] says of hosts[i].
func (t *Table) MatchAll(matched []bool, src string, hosts []urllex.Span) {
	clear(matched[:len(hosts)])
	if t.ranges.all != nil {
		for i, host := range hosts {
			matched[i] = t.ranges.contain(src[host.Start:host.End])
		}
	}
	for t.count > 0 && len(hosts) > 0 {
		n := min(len(hosts), groupSize)
		t.matchGroup(matched, src, hosts[:n])
		matched = matched[n:]
		hosts = hosts[n:]
	}
}

// matchGroup goes in rounds. Each tries one more label of the hosts that are still open.
func (t *Table) matchGroup(matched []bool, src string, hosts []urllex.Span) {
	var passed [groupSize]uint8
	count := 0
	for i, host := range hosts { // with no branch, as none could be predicted
		passed[count%groupSize] = uint8(i)
		count += t.tails.mayMatch(src, host.Start, host.End)
	}
	if count == 0 {
		return
	}

	var group [groupSize]probe
	open := group[:0]
	for _, i := range passed[:count] {
		p := t.shortestEnding(src, hosts[i])
		p.host = int(i)
		if t.widen(&p, src, hosts[i]) {
			open = append(open, p)
		}
	}
	for len(open) > 0 {
		t.fetch(src, open)
		round := open
		open = open[:0]
		for _, p := range round {
			if p.first != 0 && t.find(src[p.start:p.end], p.hash).start != 0 {
				matched[p.host] = true
			} else if t.widen(&p, src, hosts[p.host]) {
				open = append(open, p)
			}
		}
	}
}

// shortestEnding returns the probe that [Table.widen] makes the first of a host.
func (t *Table) shortestEnding(src string, host urllex.Span) probe {
	p := probe{start: host.End + len("."), end: host.End}
	if !t.tails.hasSingles {
		p.start = labelStart(src, host.Start, host.End)
	}
	return p
}

// widen takes one more label into a probe. It fails if there is none, or no key is so long.
func (t *Table) widen(p *probe, src string, host urllex.Span) bool {
	if p.start == host.Start {
		return false
	}
	p.start = labelStart(src, host.Start, p.start-len("."))
	return p.end-p.start <= t.longest
}

// labelStart returns where the last label of src[start:end] starts.
func labelStart(src string, start, end int) int {
	return start + strings.LastIndexByte(src[start:end], '.') + 1
}

// fetch hashes the probes, and brings their slots into the cache. The loads stand
// in a loop of their own, so that none waits for another.
func (t *Table) fetch(src string, probes []probe) {
	for i := range probes {
		p := &probes[i]
		p.hash = hashOf(src[p.start:p.end])
	}
	mask := uint32(len(t.slots) - 1)
	for i := range probes {
		p := &probes[i]
		p.first = t.slots[p.hash&mask].start
	}
}
