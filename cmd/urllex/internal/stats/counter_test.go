package stats

import (
	"strconv"
	"testing"
)

func TestCounterIsBoundedAndSaysHowWrongItIs(t *testing.T) {
	var c Counter
	const rounds = 5 * capacity
	for i := range rounds {
		c.Add([]byte("common"))
		c.Add([]byte(strconv.Itoa(i)))
		if i == capacity-2 && c.Error != 0 {
			t.Errorf("approximate with only %d names", capacity)
		}
	}
	top := c.Top(1)[0]
	if len(c.counts) > capacity || c.Error == 0 || top.Name != "common" || top.Count > rounds || top.Count < rounds-c.Error {
		t.Errorf("%d names, error %d, top %v", len(c.counts), c.Error, top)
	}
}
