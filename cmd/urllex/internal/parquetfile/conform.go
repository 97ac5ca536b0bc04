package parquetfile

import (
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// source is where a group has the values of one of the output's columns.
type source struct {
	leaf *node
	// levels has the output's definition level for each of the leaf's own.
	levels []byte
}

// appendSources appends one for each leaf under out, a node of the output, whose counterpart in a file is in.
// The levels are those of their ancestors, of which so many may be absent in the output.
func appendSources(sources []source, out, in *node, levels []byte, depth byte) []source {
	if in.element.Repetition.V != format.Required {
		levels = append(slices.Clip(levels), depth)
	}
	if out.element.Repetition.V != format.Required {
		depth++
	}
	if in.column != nil {
		// A column of NULLs stands for all of the leaves.
		for range out.leaves() {
			sources = append(sources, source{in, append(slices.Clip(levels), depth)})
		}
		return sources
	}
	for i, child := range out.counterparts(in) {
		sources = appendSources(sources, out.children[i], child, levels, depth)
	}
	return sources
}

// conform returns a chunk as the output's column stores it. Its data is the old chunk's, unless that had to be made anew.
func (c Chunk) conform(to Column, levels []byte) (conformed Chunk, isNew bool, err error) {
	from := c.Column
	if from.isStoredLike(&to) && from.maxDefinition == to.maxDefinition && from.maxRepetition == to.maxRepetition && (from.Kind() == Null) == (to.Kind() == Null) {
		c.about.Path = to.Path
		return c, false, nil
	}
	s := selectors.Get().(*selector)
	defer selectors.Put(s)
	to.arrow = from.arrow
	what := selection{isKept: slices.Repeat([]bool{true}, c.rows), rows: c.rows, to: &to, levels: levels}
	conformed, err = s.applyAsCategories(&c, what, func([]byte) bool { return true })
	return conformed, true, err
}

func (c *Column) isStoredLike(other *Column) bool {
	return c.element.Type == other.element.Type && c.width() == other.width()
}

// appendDecimal appends a decimal as another column stores it, which is no narrower.
func appendDecimal(dst, value []byte, from, to *Column) []byte {
	start := len(dst)
	dst = append(dst, value...)
	if from.element.sortOrder() == signedOrder {
		slices.Reverse(dst[start:])
	}
	for sign := signExtension(dst[start:]); len(dst)-start < to.width(); {
		dst = slices.Insert(dst, start, sign)
	}
	if to.element.sortOrder() == signedOrder {
		slices.Reverse(dst[start:])
	}
	return dst
}
