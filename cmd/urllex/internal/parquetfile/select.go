package parquetfile

import (
	"bytes"
	"errors"
	"slices"
	"sync"
)

// selection says how to make a chunk of another.
type selection struct {
	// isKept has a flag for each row, and rows counts those that are set.
	isKept  []bool
	rows    int
	changes *Changes
	// to is the new chunk's column. If its definition levels differ, levels has the new one for each old one.
	to     *Column
	levels []byte
}

// selector makes a chunk of some rows of another. No trace of the other rows is left in
// it, nor of a value that was changed: not in its statistics, and not in its dictionary.
// It works on runs of kept entries, whose levels and plain values are copied at once.
type selector struct {
	selection
	pages   Pages
	builder Builder

	// ordinal counts the values of the earlier pages.
	ordinal int
	// These have, for each entry of the old dictionary and for each new value, one more than
	// its index in the new dictionary, or 0.
	placeOfEntry, placeOfChange []int32
	// changeOfEntry has, for an entry of a dictionary of ordered categories, what it was changed to.
	changeOfEntry map[int32]int32
	isEntryKept   []bool
	// converts is set if the new column stores values in another way. Only decimals then have any.
	converts  bool
	converted []byte
}

var selectors = sync.Pool{New: func() any { return new(selector) }}

// apply returns a chunk whose data is the caller's to recycle. Its dictionary starts with the pinned values.
func (s *selector) apply(c *Chunk, what selection, pinned *valueList) (Chunk, error) {
	s.selection = what
	s.ordinal = 0
	s.converts = !c.Column.isStoredLike(what.to)
	s.placeOfEntry = s.placeOfEntry[:0]
	s.placeOfChange = s.placeOfChange[:0]
	s.changeOfEntry = map[int32]int32{}
	if what.changes != nil {
		s.placeOfChange = append(s.placeOfChange, make([]int32, what.changes.values.count())...)
	}
	s.builder.Reset(what.to, c)
	s.builder.values = withRoom(s.builder.values, pageSize+pageSize/8) // as a page ends after a whole run
	for i := int32(0); pinned != nil && i < pinned.count(); i++ {
		s.builder.place(s.builder.Intern(pinned.at(i)))
	}
	row := -1
	for s.pages.Reset(c); s.pages.Next(); {
		if s.pages.present > 0 && c.Column.Kind() == Null && what.to.Kind() != Null {
			return Chunk{}, c.Column.corrupt(errors.New("it has values, though its type allows none"))
		}
		row = s.addPage(&s.pages.Page, row)
	}
	return s.builder.Finish(), s.pages.Err
}

// applyAsCategories is like apply, but knows that the dictionary of ordered categories is part of their type. That keeps
// its order, and the unused entries that may outlast their rows. Only a first pass can tell which are used.
func (s *selector) applyAsCategories(c *Chunk, what selection, outlasts func([]byte) bool) (Chunk, error) {
	first, err := s.apply(c, what, nil)
	if err != nil || !c.Column.hasOrderedCategories() || !s.pages.hasDictionary {
		return first, err
	}
	var pinned valueList
	for i := range s.pages.dictionary.Count {
		if entry := s.pages.dictionary.At(i); s.builder.interned.has(entry) || outlasts(entry) {
			pinned.add(entry)
		}
		if change, isChanged := s.changeOfEntry[int32(i)]; isChanged {
			pinned.add(what.changes.values.at(change))
		}
	}
	recycle(first.Data)
	second, err := s.apply(c, what, &pinned)
	second.about.Statistics = first.about.Statistics // which are of the used entries alone
	return second, err
}

// longestRun lets a page end near its size, however large the old one is.
const longestRun = 512

// addPage takes the row of the entry before the page, and returns that of its last.
func (s *selector) addPage(p *Page, row int) int {
	b := &s.builder
	// A column of NULLs may be given any type, and not all can have a dictionary.
	if isIndexed := p.IsIndexed && (p.Values.Count > 0 || !s.converts); isIndexed != b.isIndexed && (p.present > 0 || len(b.definition) == 0) {
		b.endPage()
		b.isIndexed = isIndexed
	}
	if p.IsIndexed && len(s.placeOfEntry) == 0 {
		s.placeOfEntry = append(s.placeOfEntry, make([]int32, p.Values.Count)...)
	}
	isKept, row := s.keptEntries(p, row)
	nth := 0
	for from, to := 0, 0; from < len(isKept); from = to {
		limit := min(from+longestRun, len(isKept))
		for to = from + 1; to < limit && isKept[to] == isKept[from]; {
			to++
		}
		for to < len(isKept) && !p.StartsRow(to) {
			to++
		}
		values := to - from
		if p.present < p.Entries {
			values = bytes.Count(p.definition[from:to], []byte{p.maxDefinition})
		}
		if isKept[from] {
			s.addLevels(p, from, to)
			b.nulls += int64(to - from - values)
			s.addValues(p, nth, nth+values)
		}
		nth += values
	}
	s.ordinal += nth
	return row
}

// keptEntries returns a flag for each entry of a page, and the row of the last.
func (s *selector) keptEntries(p *Page, row int) (isKept []bool, last int) {
	if len(p.repetition) == 0 {
		return s.isKept[row+1:][:p.Entries], row + p.Entries
	}
	s.isEntryKept = slices.Grow(s.isEntryKept[:0], p.Entries)[:p.Entries]
	for entry, level := range p.repetition {
		if level == 0 {
			row++
		}
		s.isEntryKept[entry] = s.isKept[row]
	}
	return s.isEntryKept, row
}

func (s *selector) addLevels(p *Page, from, to int) {
	b := &s.builder
	if p.StartsRow(from) {
		b.startRow()
	}
	if len(p.repetition) > 0 {
		b.repetition = append(b.repetition, p.repetition[from:to]...)
	} else if s.to.IsInList() {
		b.repetition = append(b.repetition, make([]byte, to-from)...)
	}
	start := len(b.definition)
	if len(p.definition) > 0 {
		b.definition = append(b.definition, p.definition[from:to]...)
	} else {
		b.definition = append(b.definition, make([]byte, to-from)...)
	}
	for i := start; s.levels != nil && i < len(b.definition); i++ {
		b.definition[i] = s.levels[b.definition[i]]
	}
}

// addValues takes a range of the page's values.
func (s *selector) addValues(p *Page, from, to int) {
	changes := s.changes.of(s.ordinal+from, to-from)
	if p.IsIndexed {
		s.addIndexes(p.Indexes[from:to], p.Values, changes)
		return
	}
	b := &s.builder
	if s.converts {
		for i := from; i < to; i++ {
			b.values = b.appendPlain(b.values, s.convert(p.Values.At(i)))
		}
		return
	}
	start, next := len(b.values), from
	for i, change := range changes {
		if change != unchanged {
			b.values = p.Values.appendPlain(b.values, next, from+i)
			b.values = b.appendPlain(b.values, s.changes.values.at(change))
			next = from + i + 1
		}
	}
	b.values = p.Values.appendPlain(b.values, next, to)
	for added := b.values[start:]; s.to.isCategorical() && len(added) > 0; {
		var value []byte
		value, added = cutByLength(added)
		b.Intern(value)
	}
}

func (s *selector) addIndexes(entries []int32, dictionary *Values, changes []int32) {
	b := &s.builder
	for i, entry := range entries {
		place := &s.placeOfEntry[entry]
		if i < len(changes) && changes[i] != unchanged {
			place = &s.placeOfChange[changes[i]]
			if *place == 0 {
				*place = s.place(s.changes.values.at(changes[i])) + 1
				if s.to.hasOrderedCategories() {
					s.changeOfEntry[entry] = changes[i]
				}
			}
		} else if *place == 0 {
			*place = s.place(dictionary.At(int(entry))) + 1
		}
		b.indexes = append(b.indexes, *place-1)
	}
}

// place returns a value's index in the new dictionary.
func (s *selector) place(value []byte) int32 {
	b := &s.builder
	if s.converts {
		value = s.convert(value)
	}
	if s.changes.isEmpty() && !s.to.isCategorical() {
		return b.addEntry(value)
	}
	// A change may equal any value, and some readers refuse a dictionary that has one twice.
	return b.place(b.Intern(value))
}

func (s *selector) convert(decimal []byte) []byte {
	s.converted = appendDecimal(s.converted[:0], decimal, s.pages.chunk.Column, s.to)
	return s.converted
}
