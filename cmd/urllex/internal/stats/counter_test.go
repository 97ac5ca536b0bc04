package stats

import (
	"maps"
	"math/rand/v2"
	"slices"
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
	if len(c.entries) > capacity || c.Error == 0 || top.Name != "common" || top.Count > rounds || top.Count < rounds-c.Error {
		t.Errorf("%d names, error %d, top %v", len(c.entries), c.Error, top)
	}
}

func TestCountsThatAreAddedAtOnceAreThoseThatAreAddedSingly(t *testing.T) {
	var atOnce, singly Counter
	random := rand.New(rand.NewPCG(3, 4))
	for range 3 * capacity {
		name, count := []byte(strconv.Itoa(random.IntN(2*capacity))), 1+random.Int64N(4)
		atOnce.addMany(name, count)
		for range count {
			singly.Add(name)
		}
	}
	if !slices.Equal(atOnce.Top(capacity), singly.Top(capacity)) || atOnce.Error != singly.Error || singly.Error == 0 {
		t.Errorf("the counts differ, with errors of %d and %d", atOnce.Error, singly.Error)
	}
}

func TestCounterIsMisraAndGries(t *testing.T) {
	var c Counter
	want, wantError := map[string]int64{}, int64(0)
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 * capacity {
		name := strconv.Itoa(random.IntN(1 + random.IntN(5*capacity)))
		c.Add([]byte(name))
		if want[name] > 0 || len(want) < capacity {
			want[name]++
			continue
		}
		wantError++
		for known := range want {
			want[known]--
		}
		maps.DeleteFunc(want, func(_ string, count int64) bool { return count == 0 })
	}
	got := map[string]int64{}
	for _, count := range c.Top(capacity) {
		got[count.Name] = count.Count
	}
	if !maps.Equal(got, want) || c.Error != wantError || wantError == 0 {
		t.Errorf("%d names and an error of %d, want %d and %d", len(got), c.Error, len(want), wantError)
	}
}
