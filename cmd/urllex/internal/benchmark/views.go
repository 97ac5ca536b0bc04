package benchmark

// What a comparison shows first, in words and in its chart alike.

import (
	"cmp"
	"fmt"
	"slices"
)

// view is some results that answer one question.
type view struct {
	title string
	lines []line
}

type line struct {
	machine int
	// what tells the lines of a machine apart.
	what string
	// result is nil if the machine lacks it.
	result *Result
	remark string
}

var callTitles = map[Call]string{
	checkAllCores: "A whole check on all cores",
	checkOneCore:  "A whole check on one core",
	column:        "Tokens in bulk (ScanColumn) on one core",
	batch:         "Tokens in bulk (ScanLines) on one core",
	single:        "One call a URL, on one core",
}

// usualGrammar is shown first, as today's links are written by it.
const usualGrammar = "rfc3986"

// pick returns the row that most machines have, of some calls in order of preference, or nil.
func (c *Comparison) pick(calls ...Call) *row {
	rows := slices.DeleteFunc(slices.Clone(c.rows), func(r *row) bool { return r.grammar == baseline || !slices.Contains(calls, r.call) })
	if len(rows) == 0 {
		return nil
	}
	rank := func(r *row) []int {
		lacking := 0
		for _, result := range r.best {
			if result == nil {
				lacking++
			}
		}
		unusual := 1
		if r.grammar == usualGrammar {
			unusual = 0
		}
		return []int{lacking, unusual, slices.Index(calls, r.call)}
	}
	return slices.MinFunc(rows, func(a, b *row) int { return slices.Compare(rank(a), rank(b)) })
}

func (r *row) title() string { return callTitles[r.call] + ", " + shorten(r.grammar, nameWidth) }

// views leaves out those for which there are no results.
func (c *Comparison) views() []view {
	return slices.DeleteFunc([]view{c.headline(), c.byKernel(), c.byCores()}, func(v view) bool { return len(v.lines) == 0 })
}

// headline has one line for each machine.
func (c *Comparison) headline() (v view) {
	r := c.pick(checkAllCores, checkOneCore, column, batch, single)
	if r == nil {
		return v
	}
	v.title = r.title()
	for i, result := range r.best {
		next := line{machine: i, result: result}
		if result != nil {
			next.what = counted(result.Cores, "core") + ", " + shorten(result.Kernel, nameWidth)
			next.remark = c.gigabytes(i, result)
		}
		hasSameData := c.machines[i].Data.SHA256 == c.machines[0].Data.SHA256
		if times := speedup(result, r.best[0]); i > 0 && times != "" && hasSameData {
			next.remark += ", " + times + " [1]"
		}
		v.lines = append(v.lines, next)
	}
	return v
}

func (c *Comparison) gigabytes(machine int, result *Result) string {
	data := c.machines[machine].Data
	if data.Lines < 1 || data.Bytes < 1 {
		return "? GB/s"
	}
	return figure(data.lineBytes()/result.NanosPerURL) + " GB/s"
}

// resultsOf returns a machine's results for a grammar and some calls.
func (c *Comparison) resultsOf(machine int, grammar string, calls ...Call) (results []*Result) {
	all := c.machines[machine].Results
	for i := range all {
		if grammarName(all[i].Grammar) == grammar && slices.Contains(calls, all[i].Call) {
			results = append(results, &all[i])
		}
	}
	return results
}

// byKernel shows what each machine's vector code gains over the portable one.
func (c *Comparison) byKernel() (v view) {
	r := c.pick(column, batch, single)
	if r == nil {
		return v
	}
	v.title = r.title() + ", by kernel"
	for i := range c.machines {
		results := c.resultsOf(i, r.grammar, r.call)
		portable := slices.IndexFunc(results, func(result *Result) bool { return result.Kernel == "generic" })
		for at, result := range results {
			remark := c.gigabytes(i, result)
			if portable >= 0 && at != portable {
				remark += ", " + speedup(result, results[portable]) + " generic"
			}
			v.lines = append(v.lines, line{i, shorten(result.Kernel, nameWidth), result, remark})
		}
		if results == nil {
			v.lines = append(v.lines, line{machine: i})
		}
	}
	return v
}

// byCores shows how a whole check scales.
func (c *Comparison) byCores() (v view) {
	r := c.pick(checkOneCore)
	if r == nil {
		return v
	}
	v.title = "A whole check from one core to all, " + shorten(r.grammar, nameWidth)
	for i := range c.machines {
		results := c.resultsOf(i, r.grammar, checkOneCore, checkSomeCores, checkAllCores)
		slices.SortStableFunc(results, func(a, b *Result) int { return cmp.Compare(a.Cores, b.Cores) })
		for _, result := range slices.CompactFunc(results, func(a, b *Result) bool { return a.Cores == b.Cores }) {
			remark := c.gigabytes(i, result)
			if result.Cores > 1 && r.best[i] != nil {
				remark += ", " + speedup(result, r.best[i]) + " one core"
			}
			v.lines = append(v.lines, line{i, counted(result.Cores, "core"), result, remark})
		}
		if results == nil {
			v.lines = append(v.lines, line{machine: i})
		}
	}
	return v
}

// allViews has one for each grammar and call, on each machine's fastest kernel.
func (c *Comparison) allViews() (views []view) {
	for _, r := range c.rows {
		v := view{title: fmt.Sprintf("%s: %s", shorten(r.grammar, nameWidth), shorten(r.name, nameWidth))}
		for i, result := range r.best {
			next := line{machine: i, result: result}
			if result != nil {
				next.what = shorten(result.Kernel, nameWidth)
				next.remark = c.gigabytes(i, result)
			}
			v.lines = append(v.lines, next)
		}
		views = append(views, v)
	}
	return views
}
