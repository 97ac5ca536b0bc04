package secret

// Nearly every '=' follows a harmless key, so that must be cheap to see. The names
// that can make a key secret are compiled into an automaton, by the method of Aho and
// Corasick. It reads back from the '=' to the key's start, and skips separators:
//
//	&user[pass_word]=      d r o w s s a p     named
//	&utm_source=           e c r u o s m t u   harmless, at the '&'
//
// It knows nothing of words, so a key that it names is then judged by the rules.

import (
	"slices"

	"github.com/urllex/urllex/internal/bytes/text"
)

// keyState is a state of the automaton. The first three are its verdicts, which it
// never leaves.
type keyState uint16

const (
	harmless keyState = iota // while next is built, also a step that is not set yet
	named                    // the key may hold a name
	escaped                  // it has an escape, or comes after one
	atKeyEnd                 // the start
	inKey                    // no name is under way
)

// The symbols that the automaton reads. The letters come first.
const (
	digitSymbol = 26 + iota
	separatorSymbol
	stopSymbol
	escapeSymbol

	numSymbols = 32
)

type keyFilter struct {
	symbols [256]uint8
	next    [][numSymbols]keyState // while it is built
	// steps has the rows of next end to end. A state is then where its row starts, and
	// any index is in range.
	steps *[1 << 16]uint16
}

// newKeyFilter compiles names that count anywhere in a key, and some that must be
// all of it. A key goes back to the first byte that is not in it.
func newKeyFilter(anywhere, whole []string, isInKey *[256]bool) keyFilter {
	f := keyFilter{next: make([][numSymbols]keyState, inKey+1)}
	for i := range f.symbols {
		f.symbols[i] = symbolOf(byte(i), isInKey)
	}
	var ends keyEnds
	for _, name := range anywhere {
		ends.anywhere = append(ends.anywhere, f.addName(inKey, name))
	}
	for _, name := range whole {
		ends.whole = append(ends.whole, f.addName(atKeyEnd, name))
	}
	f.complete(ends)
	f.steps = new([1 << 16]uint16)
	for state, row := range f.next {
		for symbol, next := range row {
			f.steps[state*numSymbols+symbol] = uint16(next) * numSymbols
		}
	}
	f.next = nil
	return f
}

func symbolOf(b byte, isInKey *[256]bool) uint8 {
	switch {
	case text.IsLetter(b):
		return text.Lower(b) - 'a'
	case text.IsDigit(b):
		return digitSymbol
	case b == '%' || b == '\\':
		return escapeSymbol
	case isInKey[b]:
		return separatorSymbol
	}
	return stopSymbol
}

// keyEnds has the states in which names have been read.
type keyEnds struct{ anywhere, whole []keyState }

// addName adds the states that read a name from a state, and returns the last. If the
// states run out, that is an earlier one, which only names more keys.
func (f *keyFilter) addName(state keyState, name string) keyState {
	const mostStates = len(f.steps) / numSymbols
	for _, b := range slices.Backward([]byte(name)) {
		symbol := f.symbols[b]
		if symbol > digitSymbol {
			continue
		}
		if f.next[state][symbol] == 0 {
			if len(f.next) == mostStates {
				break
			}
			f.next[state][symbol] = keyState(len(f.next))
			f.next = append(f.next, [numSymbols]keyState{})
		}
		state = f.next[state][symbol]
	}
	return state
}

// complete gives each state the steps that no name has given it. Those are the steps
// of its fallback: the state of the longest ending of what it has read.
func (f *keyFilter) complete(ends keyEnds) {
	fallback := make([]keyState, len(f.next))
	isNamed := make([]bool, len(f.next))
	for _, state := range ends.anywhere {
		isNamed[state] = true
	}
	fallback[inKey], fallback[atKeyEnd] = inKey, inKey
	queue := []keyState{inKey, atKeyEnd}
	for i := 0; i < len(queue); i++ {
		state := queue[i]
		row := &f.next[state]
		isNamed[state] = isNamed[state] || isNamed[fallback[state]]
		for symbol := range digitSymbol + 1 {
			otherwise := inKey
			if state != inKey {
				otherwise = f.next[fallback[state]][symbol]
			}
			if row[symbol] == 0 {
				row[symbol] = otherwise
				continue
			}
			fallback[row[symbol]] = otherwise
			queue = append(queue, row[symbol])
		}
		row[separatorSymbol], row[escapeSymbol] = state, escaped
	}

	for _, state := range ends.whole {
		f.next[state][separatorSymbol], f.next[state][stopSymbol] = named, named
	}
	for symbol := range numSymbols {
		f.next[named][symbol], f.next[escaped][symbol] = named, escaped
		for state := range f.next {
			if isNamed[state] {
				f.next[state][symbol] = named
			}
		}
	}
}

// judge returns the verdict on the key that ends s.
func (f *keyFilter) judge(s string) keyState {
	verdict, _ := f.read(s)
	return verdict
}

// read also returns where it has stopped. The loop ends by the byte and not by the
// state, so that the CPU can go on while the steps are still under way.
func (f *keyFilter) read(s string) (verdict keyState, start int) {
	steps, row := f.steps, uint16(atKeyEnd)*numSymbols
	for i := len(s) - 1; i >= 0; i-- {
		symbol := f.symbols[s[i]]
		if symbol >= stopSymbol {
			return keyState(steps[row|uint16(symbol)] / numSymbols), i + 1
		}
		row = steps[row|uint16(symbol)]
	}
	return keyState(steps[row|stopSymbol] / numSymbols), 0
}
