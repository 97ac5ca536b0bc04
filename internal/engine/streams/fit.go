package streams

// Fitting narrows an outline to what the automaton allows. It follows the
// outline with all the states that a line can be in at each part. A part keeps
// the bytes that every one of those states takes, and a line may end only where
// all of them accept. Parts from which no end can be reached are dropped.
//
// Under rfc3986 the loop after "/" keeps '?', as a query takes all that a path
// does, so the outline's query is dropped. Under rfc1738 a query takes no '/',
// so the loop loses '?' and the query stays.
//
// A loop cannot hold the automaton's longer cycles, which are escapes and labels.
// Both are rules about the last byte or two, and become streams of their own. So
// a place here is a state together with that much of the past.

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// pattern is a fitted outline. Equal patterns are one value, so branches that go
// on alike share their instructions.
type pattern struct {
	id   int // greater than that of every pattern that follows it
	kind kind
	rule
	next []*pattern
}

// rule says which bytes a part takes.
type rule struct {
	bytes set
	// joining are those that count only after a letter or digit.
	joining set
	// escapes is set if a loop takes the escape byte only with its hex digits.
	escapes bool
}

// place is where a line may have got to.
type place struct {
	row               uint32
	owed              uint8 // digits that an escape still lacks
	afterAlphanumeric bool
}

// maxFitSteps bounds the time that a grammar with very many states takes.
const maxFitSteps = 10_000_000

// byCommonness is the order in which a loop tries bytes; the rest follow.
const byCommonness = lowerLetters + decimals + upperLetters + "/.-_=&%+,:"

type fitter struct {
	machine  *automaton.Machine
	steps    int
	patterns map[string]*pattern
	fitted   map[attempt]*pattern
	loops    map[loopAttempt]fittedLoop
	seen     []bool // by a place's number; all false between closures
}

type attempt struct {
	outline *outline
	places  string
	looped  set
}

type loopAttempt struct {
	bytes, joining set
	places         string
}

type fittedLoop struct {
	rule
	exits []place
}

func newFitter(m *automaton.Machine) *fitter {
	return &fitter{
		machine:  m,
		patterns: map[string]*pattern{},
		fitted:   map[attempt]*pattern{},
		loops:    map[loopAttempt]fittedLoop{},
		seen:     make([]bool, place{row: uint32(len(m.Steps))}.number()),
	}
}

// fit returns what o can take from all of the places, or nil if that is nothing.
// Looped holds the bytes of a loop just before, which need no part of their own.
func (f *fitter) fit(o *outline, from []place, looped set) *pattern {
	if f.steps > maxFitSteps {
		return nil
	}
	key := attempt{o, keyOf(from), looped}
	p, known := f.fitted[key]
	if known {
		return p
	}
	switch o.kind {
	case lineEnd:
		if f.allAccept(from) {
			p = f.intern(pattern{kind: lineEnd})
		}
	case oneByte:
		p = f.fitByte(o, from, looped)
	case loop:
		p = f.fitLoop(o, from)
	case anyOf, firstOf:
		p = f.fitBranches(o, from, looped)
	}
	f.fitted[key] = p
	return p
}

func (f *fitter) fitByte(o *outline, from []place, looped set) *pattern {
	r := rule{joining: o.joining}
	var to []place
	// Only a loop can take an escape.
	for b := range o.bytes.minus(looped.minus(o.joining)).minus(setOf(string(escapeByte))).all {
		var ok bool
		to, ok = f.move(to[:0], from, b, &r)
		if ok {
			r.bytes.add(b)
		}
	}
	if o.alike {
		r.bytes = f.mostAlike(from, &r)
	}
	r.bytes = testable(r.bytes)
	r.joining = r.joining.and(r.bytes)

	to = nil
	for b := range r.bytes.all {
		to, _ = f.move(to, from, b, &r)
	}
	if len(to) == 0 {
		return nil
	}
	next := f.fit(o.next, tidy(to), set{})
	if next == nil {
		return nil
	}
	return f.intern(pattern{kind: oneByte, rule: r, next: []*pattern{next}})
}

// mostAlike returns the most bytes of r that all lead to the same places.
func (f *fitter) mostAlike(from []place, r *rule) (most set) {
	byPlaces := map[string]set{}
	for b := range r.bytes.all {
		to, _ := f.move(nil, from, b, r)
		key := keyOf(tidy(to))
		alike := byPlaces[key]
		alike.add(b)
		byPlaces[key] = alike
		if alike.size() > most.size() {
			most = alike
		}
	}
	return most
}

func (f *fitter) fitLoop(o *outline, from []place) *pattern {
	key := loopAttempt{o.bytes, o.joining, keyOf(from)}
	l, known := f.loops[key]
	if !known {
		l = f.widestLoop(o, from)
		f.loops[key] = l
	}
	if !o.needs.within(l.bytes) {
		return nil
	}
	next := f.fit(o.next, l.exits, l.bytes)
	if next == nil || l.bytes.empty() {
		return next
	}
	return f.intern(pattern{kind: loop, rule: l.rule, next: []*pattern{next}})
}

// widestLoop takes one byte after another into a loop, unless that lets a line
// die in it, or keeps it from ending where it could before.
func (f *fitter) widestLoop(o *outline, reached []place) fittedLoop {
	r := rule{joining: o.joining}
	var distinct []byte // one byte of each sort that the loop has
	try := func(b byte) bool {
		wider, ok := f.closure(reached, append(distinct, b), &r)
		if !ok || f.allAccept(reached) && !f.allAccept(wider) && !r.joining.has(b) {
			return false
		}
		reached = wider
		distinct = append(distinct, b)
		return true
	}

	verdicts := map[byteSort]bool{}
	for _, b := range slices.AppendSeq([]byte(byCommonness), o.bytes.all) {
		if !o.bytes.has(b) {
			continue
		}
		sort := f.sortOf(b, o.joining)
		taken, tried := verdicts[sort]
		if !tried {
			taken = try(b)
			if !taken && b == escapeByte {
				r.escapes = true
				taken = try(b)
				r.escapes = taken
			}
			verdicts[sort] = taken
		}
		if taken {
			r.bytes.add(b)
		}
	}
	r.bytes = testable(r.bytes)
	r.joining = r.joining.and(r.bytes)
	inEscape := func(p place) bool { return p.owed > 0 }
	return fittedLoop{r, slices.DeleteFunc(slices.Clone(reached), inEscape)}
}

func (f *fitter) fitBranches(o *outline, from []place, looped set) *pattern {
	all := pattern{kind: anyOf}
	for _, branch := range o.branches {
		if branch.unless != "" && all.takes(branch.unless) {
			continue
		}
		p := f.fit(branch, from, looped)
		if p == nil || slices.Contains(all.next, p) {
			continue
		}
		all.next = append(all.next, p)
		if o.kind == firstOf {
			break
		}
	}
	switch len(all.next) {
	case 0:
		return nil
	case 1:
		return all.next[0]
	}
	return f.intern(all)
}

// testable keeps the bytes beyond ASCII only if it has them all, as no kernel
// tells them apart.
func testable(bytes set) set {
	if bytes.not().within(ascii) {
		return bytes
	}
	return bytes.and(ascii)
}

// byteSort is the same for bytes that fitting cannot tell apart.
type byteSort struct {
	class                              uint8
	escape, hex, alphanumeric, joining bool
}

func (f *fitter) sortOf(b byte, joining set) byteSort {
	return byteSort{f.machine.Class[b], b == escapeByte, hexDigits.has(b), alphanumeric.has(b), joining.has(b)}
}

// move appends where b leads from each place, and reports whether all take it.
// It leaves out a place from which the program would not go on with b.
func (f *fitter) move(to, from []place, b byte, r *rule) (_ []place, ok bool) {
	f.steps += len(from)
	for _, p := range from {
		if p.owed > 0 && !hexDigits.has(b) || r.joining.has(b) && !p.afterAlphanumeric {
			continue
		}
		step := f.machine.Step(p.row, b)
		if step == 0 {
			return to, false
		}
		next := place{row: step.Row(), afterAlphanumeric: alphanumeric.has(b)}
		if r.escapes && b == escapeByte {
			next.owed = escapeDigits
		} else if p.owed > 0 {
			next.owed = p.owed - 1
		}
		to = append(to, next)
	}
	return to, true
}

// closure returns where any number of the bytes lead, unless one can be refused.
func (f *fitter) closure(from []place, bytes []byte, r *rule) (_ []place, ok bool) {
	var reached []place
	reach := func(places []place) {
		for _, p := range places {
			if !f.seen[p.number()] {
				f.seen[p.number()] = true
				reached = append(reached, p)
			}
		}
	}
	defer func() {
		for _, p := range reached {
			f.seen[p.number()] = false
		}
	}()

	reach(from)
	var to []place
	for i := 0; i < len(reached); i++ {
		for _, b := range bytes {
			to, ok = f.move(to[:0], reached[i:i+1], b, r)
			if !ok || f.steps > maxFitSteps {
				return nil, false
			}
			reach(to)
		}
	}
	return tidy(reached), true
}

// allAccept ignores places inside an escape, as no marker leaves a loop there.
func (f *fitter) allAccept(places []place) bool {
	return !slices.ContainsFunc(places, func(p place) bool {
		return p.owed == 0 && !f.machine.Outcome(p.row, true).Valid
	})
}

func (f *fitter) intern(p pattern) *pattern {
	key := fmt.Sprint(p.kind, p.rule)
	for _, next := range p.next {
		key += fmt.Sprint(" ", next.id)
	}
	if f.patterns[key] == nil {
		p.id = len(f.patterns)
		f.patterns[key] = &p
	}
	return f.patterns[key]
}

// takes reports whether the pattern matches a short line, joining bytes aside.
func (p *pattern) takes(line string) bool {
	canMove := line != "" && p.bytes.has(line[0])
	switch p.kind {
	case lineEnd:
		return line == ""
	case oneByte:
		return canMove && p.next[0].takes(line[1:])
	case loop:
		return canMove && p.takes(line[1:]) || p.next[0].takes(line)
	default:
		return slices.ContainsFunc(p.next, func(branch *pattern) bool { return branch.takes(line) })
	}
}

func (p place) number() uint32 {
	n := p.row<<3 | uint32(p.owed)<<1
	if p.afterAlphanumeric {
		n++
	}
	return n
}

// tidy sorts places, and drops the repeats.
func tidy(places []place) []place {
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(a.number(), b.number()) })
	return slices.Compact(places)
}

func keyOf(places []place) string {
	var key []byte
	for _, p := range places {
		key = binary.LittleEndian.AppendUint32(key, p.number())
	}
	return string(key)
}
