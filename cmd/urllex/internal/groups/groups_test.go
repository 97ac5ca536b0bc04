package groups

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
)

func add(t *Table, key string) (index int) {
	var groupOf Indexes
	t.Find(&groupOf, slices.Grow([]byte(key), namehash.Padding), &Indexes{len(key)}, []uint8{0})
	t.Count(&groupOf, []uint8{0})
	return groupOf[0]
}

func TestTablesAddUpToExactCountsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	want := map[string]int64{}
	var all Table
	var parts [3]Table
	for i := range 50_000 {
		// Long keys differ only at their ends.
		key := strings.Repeat("a", 150*random.IntN(3)) + strconv.Itoa(random.IntN(1 + random.IntN(9000)))[1:]
		want[key]++
		add(&parts[random.IntN(len(parts))], key)
		if i%7000 == 0 {
			all.Take(&parts[0])
		}
	}
	for i := range parts {
		all.Take(&parts[i])
	}
	order := slices.SortedFunc(maps.Keys(want), func(a, b string) int { return cmp.Or(cmp.Compare(want[b], want[a]), cmp.Compare(a, b)) })
	for _, top := range []int{0, 1, 7, 1000, len(order), len(order) + 1} {
		ranking := all.Rank(top)
		if ranking.Len() != min(cmp.Or(top, len(order)), len(order)) || ranking.Total != 50_000 {
			t.Fatalf("top %d: %d groups of %d records", top, ranking.Len(), ranking.Total)
		}
		for rank := range ranking.Len() {
			if g := ranking.At(rank); string(g.Key) != order[rank] || g.Count != want[order[rank]] {
				t.Fatalf("top %d: rank %d is %+v, want %q", top, rank, g, order[rank])
			}
		}
	}
}

func TestFiguresAreWithinAHundredth(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, draw := range map[string]func() float64{
		"sizes":     func() float64 { return math.Floor(math.Exp(15 * random.Float64())) },
		"durations": func() float64 { return math.Round(1e6*random.ExpFloat64()) / 1e9 },
		"signed":    func() float64 { return math.Round(100 * random.NormFloat64()) },
		"negative":  func() float64 { return -math.Exp(200 * random.Float64()) },
		"statuses":  func() float64 { return []float64{0, 200, 503}[random.IntN(3)] },
		"extremes":  func() float64 { return []float64{Largest, 1e-200}[random.IntN(2)] },
	} {
		for _, count := range []int{1, 2, 20, mostKept, mostKept + 1, 5 * mostKept} {
			var parts [3]Table
			var numbers []float64
			exact := new(big.Float).SetPrec(4000)
			for range count {
				n, part := draw(), &parts[min(random.IntN(5), 2)]
				part.Measure(add(part, "k")).Add(n)
				numbers = append(numbers, n)
				exact.Add(exact, big.NewFloat(n))
			}
			parts[0].Take(&parts[2])
			parts[0].Take(&parts[1])
			slices.Sort(numbers)
			sum, _ := exact.Float64()
			at := func(percent float64) float64 { return numbers[int(math.Ceil(percent*float64(count)/100))-1] }
			want := []float64{sum, numbers[0], numbers[count-1], at(50), at(95), at(99)}
			for i, got := range parts[0].Rank(1).At(0).Measure.Figures() {
				tolerance := 1e-14
				if i >= 3 && count > mostKept {
					tolerance = 0.01
				}
				if math.Abs(got-want[i]) > tolerance*math.Abs(want[i]) {
					t.Errorf("%d %s: %s is %v, want %v", count, name, Figures[i], got, want[i])
				}
			}
		}
	}
}
