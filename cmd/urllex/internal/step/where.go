package step

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/number"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/glob"
)

// Condition is a test of one cell.
type Condition struct {
	// Name is the cell's as it was typed, and Cell its index among the format's.
	Name  string
	Cell  int
	holds func(cell string) bool
}

// comparisons say for which results of [number.Compare] each operator holds.
var comparisons = map[string][]int{"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

// ParseCondition reads NAME=PATTERN, NAME!=PATTERN, or a comparison such as NAME>=NUMBER. It leaves Cell to the caller.
func ParseCondition(typed string) (Condition, error) {
	name, operator, operand := splitCondition(typed)
	c := Condition{Name: strings.TrimPrefix(strings.TrimSpace(name), "cell:")}
	if c.Name == "" {
		return c, fmt.Errorf("%q is not NAME=PATTERN, NAME!=PATTERN or a comparison, such as 'status=5*' or 'status>=500'", typed)
	}
	orders := comparisons[operator]
	if orders == nil {
		pattern, wants := glob.New(operand), operator == "="
		c.holds = func(cell string) bool { return pattern.Matches(cell) == wants }
		return c, nil
	}
	bound, ok := number.Parse(operand)
	if !ok {
		return c, fmt.Errorf("%q needs a number after %s", typed, operator)
	}
	c.holds = func(cell string) bool {
		n, ok := number.Parse(cell)
		return ok && slices.Contains(orders, number.Compare(n, bound, cell, operand))
	}
	return c, nil
}

// splitCondition looks for '=' first, as a name such as Apache's %>s may hold a '>'.
func splitCondition(typed string) (name, operator, operand string) {
	end := strings.IndexByte(typed, '=')
	if end < 0 {
		end = strings.LastIndexAny(typed, "<>")
	}
	if end < 0 {
		return "", "", ""
	}
	start := end
	if typed[end] == '=' && end > 0 && strings.ContainsAny(typed[end-1:end], "!<>") {
		start--
	}
	return typed[:start], typed[start : end+1], typed[end+1:]
}

// Where makes a record Unwanted unless it meets all conditions. One that cannot be read has empty cells.
func Where(conditions []Condition) Step {
	return shared(func(b *record.Batch) {
		b.Selected = slices.DeleteFunc(b.Selected, func(row record.Row) bool {
			switch b.Kinds[row] {
			case record.Comment, record.Directive, record.Other:
			case record.Piece: // its record is counted by its last part
				return !meetsAll(b, row, conditions)
			default:
				if !meetsAll(b, row, conditions) {
					b.Kinds[row] = record.Unwanted
					b.Ends[row] = b.Starts[row]
				}
			}
			return false
		})
	})
}

func meetsAll(b *record.Batch, row record.Row, conditions []Condition) bool {
	for _, c := range conditions {
		if !c.holds(b.Cell(row, c.Cell)) {
			return false
		}
	}
	return true
}
