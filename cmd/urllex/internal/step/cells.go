package step

// The steps that go by a record's other cells.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// Condition holds a cell, by its index among the format's, against a pattern.
type Condition struct {
	Cell    int
	Pattern glob.Pattern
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
		if !c.Pattern.Matches(b.Cell(row, c.Cell)) {
			return false
		}
	}
	return true
}

// JoinHost puts a scheme and the host of a cell before each path.
func JoinHost(hostCell int, scheme string) Step {
	return shared(func(b *record.Batch) {
		for _, row := range b.Selected {
			path := text.View(b.URL(row))
			if !strings.HasPrefix(path, "/") {
				continue
			}
			switch host := b.Cell(row, hostCell); {
			case host == "", host == "-":
			case logformat.IsHost(host):
				b.SetURL(row, scheme, "://", host, path)
				b.Origins[row].Added += int32(len(b.URL(row)) - len(path))
			default:
				b.Break(row, record.BadRecord, logformat.ErrBadHost.Error())
			}
		}
	})
}
