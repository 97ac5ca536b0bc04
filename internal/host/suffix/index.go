package suffix

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// PrivateHeading is the line of the rules that parts ICANN's from the private ones.
const PrivateHeading = "// ===BEGIN PRIVATE DOMAINS==="

// facts is what the list says of one ending of a name. The low four bits go by
// all the rules, and the high four by ICANN's alone.
type facts uint8

const (
	listed    facts = 1 << iota // co.uk
	wildcard                    // ck, by the rule *.ck
	exception                   // www.ck, by the rule !www.ck
	hasLonger                   // uk, by the rule co.uk

	icannShift = 4
)

// The index is a hash table with linear probing. It has an entry for each ending
// of each rule. An entry is 32 bits, little-endian, and 0 in an empty slot:
//
//	18 bits   where the ending stands in the rules
//	 6 bits   more of its hash, which spare most comparisons
//	 8 bits   its facts
const (
	slotBits    = 15
	slots       = 1 << slotBits
	offsetShift = 14
	checkMask   = 0x3f << 8
)

// Most endings that are looked up are in no rule. A Bloom filter after the slots
// turns nearly all of those away, and is small enough to stay in a core's first cache.
const (
	filterStart = 4 * slots
	filterBytes = 16 << 10
	// anyLabel stands in the filter for the * of a rule.
	anyLabel = '*' << 56
)

// filterBits returns a byte of the index, and the two bits that a hash sets in it.
func filterBits(hash uint64) (at uint64, mask byte) {
	return filterStart + hash>>50%filterBytes, 1<<(hash>>47%8) | 1<<(hash>>44%8)
}

func mayBeListed(hash uint64) bool {
	at, mask := filterBits(hash)
	return index[at]&mask == mask
}

// extendHash gives the hash of an ending that is one label longer.
func extendHash(hash, tail uint64) uint64 {
	return (hash>>7 ^ tail ^ tail>>32) * 0x9e3779b97f4a7c15
}

// place returns the first slot to probe for a hash, and the bits that its entry has.
func place(hash uint64) (slot, check uint32) {
	return uint32(hash >> (64 - slotBits)), uint32(hash>>32) & checkMask
}

// lookUp returns no facts for an ending that no rule has.
func lookUp(ending string, hash uint64) facts {
	slot, check := place(hash)
	for ; ; slot = (slot + 1) % slots {
		stored := index[4*slot : 4*slot+4]
		entry := uint32(stored[0]) | uint32(stored[1])<<8 | uint32(stored[2])<<16 | uint32(stored[3])<<24
		if entry == 0 {
			return 0
		}
		if entry&checkMask != check {
			continue
		}
		rule := rules[entry>>offsetShift:]
		if len(rule) > len(ending) && rule[len(ending)] == '\n' && rule[:len(ending)] == ending {
			return facts(entry)
		}
	}
}

// BuildIndex returns the index for a text of rules, each of whose lines ends in a line feed.
func BuildIndex(text string) ([]byte, error) {
	if len(text) >= 1<<(32-offsetShift) {
		return nil, errors.New("the rules are too long for an entry's offset")
	}
	b := indexBuilder{slotOf: map[string]uint32{}, isICANN: true}
	offset := 0
	for line := range strings.Lines(text) {
		rule := strings.TrimSuffix(line, "\n")
		if rule == PrivateHeading {
			b.isICANN = false
		}
		if rule != "" && !strings.HasPrefix(rule, "//") {
			if err := b.addRule(rule, offset); err != nil {
				return nil, err
			}
		}
		offset += len(line)
	}
	table, err := binary.Append(nil, binary.LittleEndian, b.entries[:])
	return append(table, b.filter[:]...), err
}

type indexBuilder struct {
	entries [slots]uint32
	filter  [filterBytes]byte
	slotOf  map[string]uint32
	isICANN bool
}

func (b *indexBuilder) addRule(rule string, offset int) error {
	name, own := rule, listed
	switch {
	case strings.HasPrefix(rule, "*."):
		name, own = rule[2:], wildcard|hasLonger
	case strings.HasPrefix(rule, "!"):
		name, own = rule[1:], exception
	}
	offset += len(rule) - len(name)
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || strings.Contains("."+name+".", "..") {
		return fmt.Errorf("the rule %q is of an unknown form", rule)
	}
	if len(b.slotOf) > slots/2 {
		return errors.New("there are too many rules for the index's slots")
	}
	hash := uint64(0)
	for end := len(name); end > 0; {
		start, tail := lastLabel(name, end)
		hash = extendHash(hash, tail)
		known := hasLonger
		if start == 0 {
			known = own
		}
		b.addEnding(name[start:], hash, offset+start, known)
		end = start - 1
	}
	if own&wildcard != 0 {
		b.addToFilter(extendHash(hash, anyLabel))
	}
	return nil
}

func (b *indexBuilder) addToFilter(hash uint64) {
	at, mask := filterBits(hash)
	b.filter[at-filterStart] |= mask
}

func (b *indexBuilder) addEnding(ending string, hash uint64, offset int, known facts) {
	slot, exists := b.slotOf[ending]
	if !exists {
		var check uint32
		slot, check = place(hash)
		for b.entries[slot] != 0 {
			slot = (slot + 1) % slots
		}
		b.slotOf[ending] = slot
		b.entries[slot] = uint32(offset)<<offsetShift | check
		b.addToFilter(hash)
	}
	if b.isICANN {
		known |= known << icannShift
	}
	b.entries[slot] |= uint32(known)
}
