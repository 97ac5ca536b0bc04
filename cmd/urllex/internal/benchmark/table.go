package benchmark

import (
	"fmt"
	"strings"
)

// machinesAcross is how many machines fit side by side on a wide terminal.
// Further ones get a table of their own.
const machinesAcross = 3

// Table returns the comparison for people to read, and with all set every grammar and call.
func (c *Comparison) Table(all bool) string {
	var out strings.Builder
	views := c.views()
	for _, v := range views {
		c.writeView(&out, v)
	}
	for _, m := range c.machines {
		indent := strings.Repeat(" ", len(m.number))
		fmt.Fprintf(&out, "%s %s: %s\n", m.number, shorten(m.label, detailWidth), m.details())
		fmt.Fprintf(&out, "%s %s: urllex %s, %s, %s on %s\n", indent, shorten(m.File, detailWidth), shorten(m.URLLexVersion, detailWidth),
			shorten(m.GoVersion, nameWidth), counted(m.Rounds, "round"), shorten(m.Data.Name, detailWidth))
	}
	if all || len(views) == 0 {
		c.writeAll(&out)
	} else {
		out.WriteString("\n--all shows every grammar and call.\n")
	}
	return out.String()
}

func (c *Comparison) writeView(out *strings.Builder, v view) {
	var cells [][]string
	for _, l := range v.lines {
		row := []string{c.machines[l.machine].name(), l.what, "-", "", "not measured"}
		if l.result != nil {
			row = append(row[:2], figure(l.result.millions()), l.result.spreadText(), l.remark)
		}
		cells = append(cells, row)
	}
	out.WriteString(v.title + ": million URLs a second\n")
	for _, line := range align(cells, []bool{true, true, false, false, true}) {
		out.WriteString("  " + strings.TrimRight(line, " ") + "\n")
	}
	out.WriteString("\n")
}

func (c *Comparison) writeAll(out *strings.Builder) {
	out.WriteString("\nNanoseconds a URL and their spread, on each machine's fastest kernel")
	if len(c.machines) > 1 {
		out.WriteString("; then how many times as fast as [1]")
	}
	out.WriteString(".\n")

	for first := 0; first < len(c.machines); first += machinesAcross {
		lines := c.jobLines()
		for i := first; i < min(first+machinesAcross, len(c.machines)); i++ {
			for line, text := range c.machineLines(i) {
				lines[line] += "  |  " + text
			}
		}
		out.WriteString("\n")
		for _, line := range lines {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
}

// jobLines returns the table's first columns: a heading, and a line for each row.
func (c *Comparison) jobLines() []string {
	cells := [][]string{{"grammar", "call"}}
	for _, r := range c.rows {
		cells = append(cells, []string{shorten(r.grammar, nameWidth), shorten(r.name, nameWidth)})
	}
	return align(cells, []bool{true, true})
}

// machineLines is like jobLines for the columns of one machine.
func (c *Comparison) machineLines(i int) []string {
	var cells [][]string
	for _, r := range c.rows {
		result, reference := r.best[i], r.best[0]
		line := []string{"-", "", ""}
		if result != nil {
			line = []string{figure(result.NanosPerURL), result.spreadText(), shorten(result.Kernel, nameWidth)}
		}
		if i > 0 {
			line = append(line, speedup(result, reference))
		}
		cells = append(cells, line)
	}
	column := [][]string{{c.machines[i].name()}}
	for _, line := range align(cells, []bool{false, false, true}) {
		column = append(column, []string{line})
	}
	return align(column, []bool{true})
}

func speedup(result, reference *Result) string {
	if result == nil || reference == nil {
		return ""
	}
	return figure(reference.NanosPerURL/result.NanosPerURL) + "x"
}
