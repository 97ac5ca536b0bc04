package groups

// Most groups are small, and keep their numbers, whose percentiles are then exact.
// A large one puts them in a DDSketch, whose size grows only with their range.

import (
	"math"
	"slices"
	"strconv"

	"github.com/DataDog/sketches-go/ddsketch"
)

const (
	mostKept = 1024
	// accuracy leaves room for the rounding of a percentile, within 1% in all.
	accuracy = 0.004
	// Largest bounds the numbers that can be measured, so that no sum overflows.
	Largest = 1e280
)

// Figures names what [Measure.Figures] returns.
var Figures = [...]string{"sum", "min", "max", "p50", "p95", "p99"}

// Measure sums up the numbers of a group. Its zero value has none.
type Measure struct {
	count int64
	// lost is what rounding has taken from sum, so that the order of the numbers does not show.
	sum, lost float64
	kept      []float64
	large     *sketch
}

type sketch struct {
	*ddsketch.DDSketch

	least, greatest float64
	hasFractions    bool
}

// Add takes a number that lies within ±[Largest].
func (m *Measure) Add(n float64) {
	m.count++
	m.addToSum(n)
	m.keep(n)
}

// addToSum is Neumaier's summation.
func (m *Measure) addToSum(n float64) {
	sum := m.sum + n
	if math.Abs(m.sum) >= math.Abs(n) {
		m.lost += m.sum - sum + n
	} else {
		m.lost += n - sum + m.sum
	}
	m.sum = sum
}

func (m *Measure) keep(n float64) {
	if m.large == nil && len(m.kept) < mostKept {
		m.kept = append(m.kept, n)
		return
	}
	m.sketched().add(n)
}

func (m *Measure) sketched() *sketch {
	if m.large == nil {
		counts, _ := ddsketch.NewDefaultDDSketch(accuracy) // that is a valid one
		m.large = &sketch{DDSketch: counts, least: math.Inf(1), greatest: math.Inf(-1)}
		for _, n := range m.kept {
			m.large.add(n)
		}
		m.kept = nil
	}
	return m.large
}

func (s *sketch) add(n float64) {
	_ = s.Add(n) // it takes all up to Largest
	s.least, s.greatest = min(s.least, n), max(s.greatest, n)
	s.hasFractions = s.hasFractions || n != math.Trunc(n)
}

func (m *Measure) take(other *Measure) {
	if m.count == 0 {
		*m = *other
		return
	}
	m.count += other.count
	m.addToSum(other.sum)
	m.lost += other.lost
	for _, n := range other.kept {
		m.keep(n)
	}
	if from := other.large; from != nil {
		s := m.sketched()
		_ = s.MergeWith(from.DDSketch) // they have one accuracy
		s.least, s.greatest = min(s.least, from.least), max(s.greatest, from.greatest)
		s.hasFractions = s.hasFractions || from.hasFractions
	}
}

// Figures returns those that the variable Figures names. There must be a number.
func (m *Measure) Figures() [len(Figures)]float64 {
	slices.Sort(m.kept)
	sum := m.sum + m.lost
	if sum != math.Trunc(sum) {
		sum = toDigits(sum, 15) // so that 0.1 and 0.2 make 0.3
	}
	return [...]float64{sum, m.atRank(0), m.atRank(m.count - 1), m.percentile(50), m.percentile(95), m.percentile(99)}
}

// percentile returns the least number that so many in a hundred do not exceed.
func (m *Measure) percentile(percent int64) float64 { return m.atRank((percent*m.count+99)/100 - 1) }

func (m *Measure) atRank(rank int64) float64 {
	s := m.large
	switch {
	case s == nil:
		return m.kept[rank]
	case rank == 0:
		return s.least
	case rank == m.count-1:
		return s.greatest
	}
	// The sketch rounds a rank down among positive numbers, and up among negative ones.
	middle := float64(rank) + 0.5
	if float64(rank) < s.GetNegativeValueStore().TotalCount() {
		middle--
	}
	n, _ := s.GetValueAtQuantile(middle / float64(m.count-1)) // that lies between 0 and 1
	if !s.hasFractions {
		n = math.Round(n)
	}
	return min(max(toDigits(n, 4), s.least), s.greatest)
}

// toDigits rounds to so many significant digits.
func toDigits(n float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'e', digits-1, 64), 64) // it is finite
	return rounded
}
