package benchmark

import (
	"fmt"
	"slices"
	"strings"
)

// earlierList was the default in the first release.
const earlierList = "generated web"

// Warnings returns each way in which the reports differ by more than their machines.
func (c *Comparison) Warnings() (warnings []string) {
	warn := func(problem string, of func(i int, m machine) fact) bool {
		list, differs := c.differences(of)
		if differs {
			warnings = append(warnings, problem+": "+list)
		}
		return differs
	}
	warn("the urllex versions differ", func(_ int, m machine) fact { return plainFact(m.URLLexVersion) })
	warn("the Go versions differ", func(_ int, m machine) fact { return plainFact(m.GoVersion) })
	if warn("the data differ, so the times are not comparable", func(_ int, m machine) fact { return m.Data.fact() }) {
		if slices.ContainsFunc(c.machines, func(m machine) bool { return m.Data.Name == earlierList }) {
			warnings[len(warnings)-1] += "; urllex bench --list web measures on " + earlierList
		}
		return warnings // all that follows would differ too
	}

	warnedOfSize := false
	warnedOfRules := map[string]bool{}
	for _, r := range c.rows {
		if r.call.isCheck() && !warnedOfSize {
			warnedOfSize = warn("check read files of different sizes", func(i int, _ machine) fact { return r.best[i].sizeFact() })
		}
		if !r.call.isCheck() && !warnedOfRules[r.grammar] {
			problem := shorten(r.grammar, nameWidth) + " accepted different URLs, so its rules differ"
			warnedOfRules[r.grammar] = warn(problem, func(i int, _ machine) fact { return r.best[i].validFact() })
		}
	}
	return warnings
}

// fact is something that reports should agree on. It is zero if a report does not say.
type fact struct{ value, shown string }

func plainFact(value string) fact { return fact{value, shorten(value, detailWidth)} }

func (d Data) fact() fact {
	const shownDigits = 8
	digits := shorten(d.SHA256[:min(len(d.SHA256), shownDigits)], nameWidth)
	return fact{d.SHA256, fmt.Sprintf("%s (%s, SHA-256 %s)", shorten(d.Name, detailWidth), counted(d.Lines, "line"), digits)}
}

func (r *Result) sizeFact() fact {
	if r == nil {
		return fact{}
	}
	return plainFact(counted(r.Lines, "line"))
}

func (r *Result) validFact() fact {
	if r == nil {
		return fact{}
	}
	return plainFact(fmt.Sprintf("%d valid", r.Valid))
}

// differences lists each value with its machines, as "go1.26 in [1] [3]; go1.27 in [2]".
func (c *Comparison) differences(of func(i int, m machine) fact) (list string, differs bool) {
	var groups []string
	groupOf := map[string]int{}
	for i, m := range c.machines {
		f := of(i, m)
		if f.value == "" {
			continue
		}
		if _, isKnown := groupOf[f.value]; !isKnown {
			groupOf[f.value] = len(groups)
			groups = append(groups, f.shown+" in")
		}
		groups[groupOf[f.value]] += " " + m.number
	}
	return strings.Join(groups, "; "), len(groups) > 1
}
