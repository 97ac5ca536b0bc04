package measure

import (
	"slices"
	"testing"
)

func TestRoundsInterleave(t *testing.T) {
	minTurn = 0
	var order []int
	pass := func(id int) func() int {
		return func() int { order = append(order, id); return id }
	}
	results := Rounds(2, []Contender{{"a", pass(1)}, {"b", pass(2)}})
	if !slices.Equal(order, []int{1, 2, 1, 2, 2, 1}) || results[1].Accepted != 2 || len(results[0].Nanos) != 2 {
		t.Errorf("order %v, results %+v", order, results)
	}
}

func TestStatistics(t *testing.T) {
	fast, slow := Result{Nanos: []float64{10, 30, 20}}, Result{Nanos: []float64{50, 60, 200}}
	if fast.Median() != 20 || fast.Spread() != 0.25 || fast.Speedup(slow) != 5 {
		t.Errorf("median %v, spread %v, speedup %v", fast.Median(), fast.Spread(), fast.Speedup(slow))
	}
}
