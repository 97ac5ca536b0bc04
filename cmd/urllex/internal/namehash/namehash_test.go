package namehash

import (
	"strings"
	"testing"
)

func TestEveryByteAndTheLengthCountInAHash(t *testing.T) {
	names := map[uint64]string{}
	slots := map[uint16]bool{}
	for _, filler := range []string{"a", "\x00"} {
		for length := range 254 {
			for place := range length {
				for _, other := range []string{"b", "\x80"} {
					name := strings.Repeat(filler, place) + other + strings.Repeat(filler, length-place-1)
					hash := Of([]byte(name + strings.Repeat("\x00", pieceBytes))[:length])
					if hash != Of([]byte(name + strings.Repeat("z", pieceBytes))[:length]) {
						t.Fatalf("what follows %q changes its hash", name)
					}
					if known, isKnown := names[hash]; isKnown && known != name {
						t.Fatalf("%q and %q have one hash", known, name)
					}
					names[hash] = name
					slots[uint16(hash)] = true
				}
			}
		}
	}
	// Chance would fill 86 in 100.
	if len(slots) < 1<<16*8/10 {
		t.Errorf("%d names take only %d slots", len(names), len(slots))
	}
}
