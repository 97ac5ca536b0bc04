package benchmark

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Stored is a report and the name of its file.
type Stored struct {
	File string
	*Report
}

// Comparison sets reports side by side. It pairs results by grammar and call,
// and takes each machine's fastest kernel, whatever its name.
type Comparison struct {
	machines []machine
	rows     []*row
}

type machine struct {
	Stored
	// number is like "[2]". It tells machines apart even if their labels do not.
	number string
	label  string
}

// name is short enough for a column.
func (m machine) name() string { return m.number + " " + shorten(m.label, nameWidth) }

// details describes the machine in one line.
func (m machine) details() string {
	return fmt.Sprintf("%s, %s, %s/%s", shorten(m.Machine.CPU, detailWidth), m.cores(), shorten(m.Machine.OS, nameWidth), shorten(m.Machine.Arch, nameWidth))
}

// job is what results must share to be compared.
type job struct {
	grammar string
	call    Call
	// name is that of the call, with its cores if those are part of it.
	name string
}

type row struct {
	job
	// best has a place for each machine, which is nil if that has no such result.
	best []*Result
}

// Compare compares one or more reports, with the first as the reference.
func Compare(reports []Stored) *Comparison {
	c := &Comparison{}
	rows := map[job]*row{}
	for i, report := range reports {
		fileName := strings.TrimSuffix(filepath.Base(report.File), ".json")
		c.machines = append(c.machines, machine{report, fmt.Sprintf("[%d]", i+1), cmp.Or(strings.TrimSpace(report.Label), fileName)})
		for _, result := range report.Results {
			key := job{grammarName(result.Grammar), result.Call, result.callName()}
			if rows[key] == nil {
				rows[key] = &row{key, make([]*Result, len(reports))}
				c.rows = append(c.rows, rows[key])
			}
			if best := rows[key].best; best[i] == nil || result.NanosPerURL < best[i].NanosPerURL {
				best[i] = &result
			}
		}
	}
	c.groupRows()
	return c
}

// grammarName drops the folder of a grammar's file, which differs between machines.
func grammarName(name string) string {
	if name == baseline {
		return name
	}
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

// groupRows brings each grammar's rows together, and otherwise keeps their order.
func (c *Comparison) groupRows() {
	firstRow := map[string]int{}
	for i, r := range slices.Backward(c.rows) {
		firstRow[r.grammar] = i
	}
	slices.SortStableFunc(c.rows, func(a, b *row) int { return cmp.Compare(firstRow[a.grammar], firstRow[b.grammar]) })
}
