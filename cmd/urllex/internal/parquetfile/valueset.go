package parquetfile

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// valueList holds copies of values, end to end.
type valueList struct {
	text []byte
	ends []int
}

func (l *valueList) count() int32 { return int32(len(l.ends)) }

func (l *valueList) add(value []byte) (index int32) {
	l.text = append(l.text, value...)
	l.ends = append(l.ends, len(l.text))
	return l.count() - 1
}

func (l *valueList) at(index int32) []byte {
	if index == 0 {
		return l.text[:l.ends[0]]
	}
	return l.text[l.ends[index-1]:l.ends[index]]
}

func (l *valueList) reset() { *l = valueList{l.text[:0], l.ends[:0]} }

func (l *valueList) clone() *valueList { return &valueList{slices.Clone(l.text), slices.Clone(l.ends)} }

// valueSet is a list that has each value once. Unlike a map, it allocates nothing for a value.
type valueSet struct {
	valueList
	// slots is a hash table of indexes plus one, at most half full.
	slots []int32
}

var seed = maphash.MakeSeed()

// slot returns the one that has a value, or else the empty one that would get it.
func (s *valueSet) slot(value []byte) *int32 {
	for at := maphash.Bytes(seed, value); ; at++ {
		slot := &s.slots[at&uint64(len(s.slots)-1)]
		if *slot == 0 || bytes.Equal(s.at(*slot-1), value) {
			return slot
		}
	}
}

func (s *valueSet) has(value []byte) bool { return len(s.slots) > 0 && *s.slot(value) != 0 }

func (s *valueSet) intern(value []byte) (index int32) {
	if 2*len(s.ends) >= len(s.slots) {
		s.slots = append(s.slots[:0], make([]int32, max(4*len(s.slots), 64))...)
		for i := range s.count() {
			*s.slot(s.at(i)) = i + 1
		}
	}
	slot := s.slot(value)
	if *slot == 0 {
		*slot = s.add(value) + 1
	}
	return *slot - 1
}

func (s *valueSet) reset() {
	s.valueList.reset()
	s.slots = s.slots[:0]
}
