// Package measure times contenders in interleaved rounds, so that a machine
// whose speed drifts still gives true ratios.
package measure

import (
	"runtime"
	"slices"
	"time"
)

// Contender is one way to do a job.
type Contender struct {
	Name string
	// Pass does the whole job once, and returns how many inputs it accepted.
	Pass func() int
}

// Result holds a contender's passes.
type Result struct {
	Name     string
	Accepted int
	Allocs   uint64    // in one pass
	Nanos    []float64 // of a pass, in each round
}

// minTurn is how long a turn lasts at least. A much shorter one would time the
// refilling of caches, and not the same stretch of noise as its neighbours.
var minTurn = 40 * time.Millisecond

// Rounds runs each contender once to warm up, and then gives it a turn of one or
// more passes in each round.
func Rounds(rounds int, contenders []Contender) []Result {
	results := make([]Result, len(contenders))
	for i, c := range contenders {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		accepted := c.Pass()
		runtime.ReadMemStats(&after)
		results[i] = Result{Name: c.Name, Accepted: accepted, Allocs: after.Mallocs - before.Mallocs}
	}
	for round := range rounds {
		for turn := range contenders {
			i := (round + turn) % len(contenders)
			runtime.GC() // nobody pays for another's garbage
			start, passes := time.Now(), 0
			for passes == 0 || time.Since(start) < minTurn {
				contenders[i].Pass()
				passes++
			}
			results[i].Nanos = append(results[i].Nanos, float64(time.Since(start))/float64(passes))
		}
	}
	return results
}

// Median returns the median time of a pass, in nanoseconds.
func (r Result) Median() float64 { return quantile(r.Nanos, 0.5) }

// Spread returns half the range between the quartiles, as a share of the median.
func (r Result) Spread() float64 {
	return (quantile(r.Nanos, 0.75) - quantile(r.Nanos, 0.25)) / 2 / r.Median()
}

// Speedup returns how many times as fast as other r is: the median of the
// rounds' ratios.
func (r Result) Speedup(other Result) float64 {
	ratios := make([]float64, len(r.Nanos))
	for i := range ratios {
		ratios[i] = other.Nanos[i] / r.Nanos[i]
	}
	return quantile(ratios, 0.5)
}

func quantile(values []float64, q float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	at := q * float64(len(sorted)-1)
	below := int(at)
	return sorted[below] + (at-float64(below))*(sorted[min(below+1, len(sorted)-1)]-sorted[below])
}
