package parquetfile

import "slices"

// Changes are new values for some rows of a column that is in no list.
type Changes struct {
	rows []int
	ends []int
	text []byte
}

// Add takes the rows in order, and only those that have a value.
func (c *Changes) Add(row int, value []byte) {
	c.rows = append(c.rows, row)
	c.text = append(c.text, value...)
	c.ends = append(c.ends, len(c.text))
}

// IsEmpty reports whether there are none.
func (c *Changes) IsEmpty() bool { return len(c.rows) == 0 }

// Reset keeps the memory.
func (c *Changes) Reset() { *c = Changes{c.rows[:0], c.ends[:0], c.text[:0]} }

func (c *Changes) value(i int) []byte {
	if i == 0 {
		return c.text[:c.ends[0]]
	}
	return c.text[c.ends[i-1]:c.ends[i]]
}

// Selector makes a chunk of some rows of another. No trace of the other rows is left in
// it, nor of a value that was changed: not in its statistics, and not in its dictionary,
// unless that lists ordered categories.
type Selector struct {
	pages   Pages
	builder Builder

	changes *Changes
	// nextChange is the first that is not of an earlier row.
	nextChange int
	// newIndexes has, for each value of the old dictionary, one more than its index in the new
	// one, or 0. In a chunk with changes, indexesByValue serves instead.
	newIndexes     []int32
	indexesByValue map[string]int32
}

// Select takes a flag for each row.
func (s *Selector) Select(c *Chunk, isKept []bool, changes *Changes) (Chunk, error) {
	s.changes = changes
	s.nextChange = 0
	s.newIndexes = s.newIndexes[:0]
	s.indexesByValue = map[string]int32{}
	s.builder.Reset(c.Column, c)
	row := -1
	for s.pages.Reset(c); s.pages.Next(); {
		row = s.addPage(&s.pages.Page, row, isKept)
	}
	selected := s.builder.Finish()
	selected.Data = slices.Clone(selected.Data)
	return selected, s.pages.Err
}

// addPage takes the row of the entry before the page, and returns that of its last.
func (s *Selector) addPage(p *Page, row int, isKept []bool) int {
	b := &s.builder
	if p.IsIndexed != b.isIndexed {
		b.endPage()
		b.isIndexed = p.IsIndexed
	}
	if p.IsIndexed && len(s.newIndexes) == 0 {
		s.newIndexes = append(s.newIndexes, make([]int32, p.Values.Count)...)
		s.keepOrder(p.Values)
	}
	nth := -1
	for entry := range p.Entries {
		if p.StartsRow(entry) {
			row++
			b.startRow()
		}
		hasValue := p.HasValue(entry)
		if hasValue {
			nth++
		}
		if !isKept[row] {
			continue
		}
		if len(p.repetition) > 0 {
			b.repetition = append(b.repetition, p.repetition[entry])
		}
		if hasValue {
			b.definition = append(b.definition, p.maxDefinition)
			s.addValue(p, nth, row)
		} else {
			b.definition = append(b.definition, p.definition[entry])
			b.nulls++
		}
	}
	return row
}

// keepOrder copies all of a dictionary that is part of its column's type.
func (s *Selector) keepOrder(dictionary *Values) {
	if !s.builder.column.arrow.isOrdered || !s.changes.IsEmpty() {
		return
	}
	for i := range dictionary.Count {
		s.newIndexes[i] = s.addToDictionary(dictionary.At(i)) + 1
	}
}

func (s *Selector) addValue(p *Page, nth, row int) {
	b, changed := &s.builder, s.changes.rows
	for s.nextChange < len(changed) && changed[s.nextChange] < row {
		s.nextChange++
	}
	switch isChanged := s.nextChange < len(changed) && changed[s.nextChange] == row; {
	case !p.IsIndexed && !isChanged:
		b.values = b.appendPlain(b.values, p.Values.At(nth))
	case !p.IsIndexed:
		b.values = b.appendPlain(b.values, s.changes.value(s.nextChange))
	case len(changed) > 0:
		// A change may equal any value, and some readers refuse a dictionary that has one twice.
		value := p.Values.At(p.Index(nth))
		if isChanged {
			value = s.changes.value(s.nextChange)
		}
		b.indexes = append(b.indexes, s.indexByValue(value))
	default:
		old := p.Index(nth)
		if s.newIndexes[old] == 0 {
			s.newIndexes[old] = s.addToDictionary(p.Values.At(old)) + 1
		}
		b.indexes = append(b.indexes, s.newIndexes[old]-1)
	}
}

func (s *Selector) indexByValue(value []byte) int32 {
	index, isKnown := s.indexesByValue[string(value)]
	if !isKnown {
		index = s.addToDictionary(value)
		s.indexesByValue[string(value)] = index
	}
	return index
}

func (s *Selector) addToDictionary(value []byte) (index int32) {
	b := &s.builder
	b.dictionary = b.appendPlain(b.dictionary, value)
	b.dictionarySize++
	return int32(b.dictionarySize - 1)
}
