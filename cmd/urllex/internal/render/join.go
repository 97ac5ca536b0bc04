package render

import (
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/join"
	"github.com/urllex/urllex/internal/field"
)

// joiner writes the rows of a table in a style. It serves one goroutine.
type joiner struct {
	encoder

	lines *join.Joiner
	end   string
	all   []join.Column
	// inUse leaves out the columns that write nothing for any row of the table in hand.
	inUse []join.Column
	text  []byte
	// isAlone is set for a table of one column, whose readers would skip the blank line of an empty cell.
	isAlone bool
}

func newJoiner(s *style, columns []column, end string) *joiner {
	j := &joiner{encoder: newEncoder(s), end: end, isAlone: s.notation == asCell && len(columns) == 1 && columns[0].before == ""}
	j.lines = join.New(j.plain, func(b byte) bool { return s.mindsStart() && escape.StartsFormula(b) })
	j.lines.Encode = j.encode
	for _, c := range columns {
		joined := join.Column{Before: c.before}
		switch {
		case s.notation == asJSON && c.Type != field.TextType:
			joined.Test = join.Never
		case s.notation == asZeek && c.Type == field.BooleanType:
			joined.Test = join.Always
		case s.quotes():
			joined.Before, joined.IsQuoted = c.before+`"`, true
		}
		if j.isAlone {
			joined.IfAbsent = `""`
		} else if !s.omitsAbsent {
			joined.IfAbsent = c.before + s.absent
		}
		j.all = append(j.all, joined)
	}
	return j
}

// prepare must come before the rows of a table are written.
func (j *joiner) prepare(t *field.Table) {
	j.inUse = j.inUse[:0]
	for i, c := range j.all {
		if c.IfAbsent != "" || len(t.Columns[i].Rows()) > 0 {
			c.Spans = join.Spans(&t.Columns[i].Spans)
			j.inUse = append(j.inUse, c)
		}
	}
	j.lines.Use(j.inUse, j.end)
	j.text = t.Text
}

func (j *joiner) appendRows(dst []byte, rows []field.Row) []byte {
	return j.lines.Append(dst, j.text, rows)
}

// encode writes a value that cannot be copied as it is.
func (j *joiner) encode(dst []byte, column int, _ field.Row, value string) []byte {
	switch c := &j.inUse[column]; {
	case c.Test == join.Always: // Zeek writes T and F
		return append(dst, value[0]-'a'+'A')
	case c.IsQuoted: // appendText writes both quotes too
		dst = j.appendText(dst[:len(dst)-1], value)
		return dst[:len(dst)-1]
	case j.isAlone && value == "":
		return append(dst, `""`...)
	}
	return j.appendText(dst, value)
}
