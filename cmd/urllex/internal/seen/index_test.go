package seen

import (
	"strconv"
	"testing"
)

func TestIndexFindsJustWhatWasAdded(t *testing.T) {
	for _, size := range []int{0, 1, groupSize + 1, 10 * pageSlots} {
		set := NewSet()
		texts := make([]string, 3*size+1)
		isAdded := func(i int) bool { return i%3 == 1 }
		for i := range texts {
			texts[i] = strconv.Itoa(i)
			if isAdded(i) {
				set.Add(HashOf([]byte(texts[i])))
			}
		}
		found := make([]bool, len(texts))
		found[0] = true
		set.Index().HasAll(found, texts)
		for i := range texts {
			if found[i] != isAdded(i) {
				t.Fatalf("among %d texts, found[%d] = %v", size, i, found[i])
			}
		}
	}
}
