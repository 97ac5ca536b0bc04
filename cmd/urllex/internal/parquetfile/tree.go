package parquetfile

import (
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"
)

// node is a part of a schema, with all that the file says of it. Merging makes new nodes, and changes none.
type node struct {
	element  element
	children []*node
	// isInner is set for the parts of a list or a map, which writers name as they please.
	isInner bool
	// arrow is nil without Arrow's schema, and for the middle level of a list. It has no children of its own.
	arrow *arrowField
	// meanings has what only metadata says of the values, by what it is about, such as "calendar".
	meanings map[string]string

	// These are of a leaf. Its chunk is the place of its values in a [Group].
	column   *Column
	chunk    int
	isJudged bool
	// index is set if no file stores the column, but pandas' metadata gives its values as a range.
	index *rangeIndex
}

// treeOf takes a schema that has these columns.
func treeOf(schema []element, columns []*Column) *node {
	var next func(isRoot bool) *node
	next = func(isRoot bool) *node {
		n := &node{element: schema[0]}
		schema = schema[1:]
		if n.element.isLeaf() && !isRoot {
			n.column, n.chunk = columns[0], columns[0].index
			columns = columns[1:]
		}
		for range n.element.Children.V {
			n.children = append(n.children, next(false))
		}
		n.markInner()
		return n
	}
	return next(true)
}

// markInner follows the format's rules for lists, of which old ones have no middle level.
func (n *node) markInner() {
	if len(n.children) != 1 || n.children[0].element.Repetition.V != format.Repeated || n.element.Repetition.V == format.Repeated && n.element.annotation() == "MAP" {
		return
	}
	middle := n.children[0]
	switch n.element.annotation() {
	case "LIST":
		middle.isInner = true
		if name := middle.element.Name; len(middle.children) == 1 && name != "array" && !strings.HasSuffix(name, "_tuple") {
			middle.children[0].isInner = true
		}
	case "MAP":
		middle.isInner = true
		for _, part := range middle.children {
			part.isInner = true
		}
	}
}

func (n *node) isNull() bool {
	return n.column != nil && n.column.Kind() == Null && n.element.Repetition.V == format.Optional
}

// leaves returns those under a node, in the order of their chunks in a file.
func (n *node) leaves() (leaves []*node) {
	if n.column != nil {
		return []*node{n}
	}
	for _, child := range n.children {
		leaves = append(leaves, child.leaves()...)
	}
	return leaves
}

func (n *node) appendElements(schema []element) []element {
	schema = append(schema, n.element)
	if n.column == nil {
		schema[len(schema)-1].Children.Set(int32(len(n.children)))
	}
	for _, child := range n.children {
		schema = child.appendElements(schema)
	}
	return schema
}

// clone copies the nodes under n too.
func (n *node) clone() *node {
	c := *n
	c.children = nil
	for _, child := range n.children {
		c.children = append(c.children, child.clone())
	}
	return &c
}

// arrowChildren returns the nodes that Arrow has as the children of this one.
func (n *node) arrowChildren() []*node {
	if len(n.children) == 1 && n.element.annotation() == "LIST" {
		if middle := n.children[0]; len(middle.children) == 1 && middle.children[0].isInner {
			return middle.children
		}
	}
	return n.children
}

// fitsArrow reports whether the fields are those of the node's children.
func (n *node) fitsArrow(fields []arrowField) bool {
	return slices.EqualFunc(n.arrowChildren(), fields, func(child *node, f arrowField) bool { return child.fitsArrow(f.children) })
}

// attachArrow takes fields that fit.
func (n *node) attachArrow(fields []arrowField) {
	for i, child := range n.arrowChildren() {
		field := fields[i]
		child.attachArrow(field.children)
		field.children = nil
		child.arrow = &field
		if child.column != nil {
			child.column.arrow = &field
		}
	}
}

// arrowFields returns those of the node's children. It fails if there is one whose type only Parquet's schema can tell.
func (n *node) arrowFields(mend func(*node, *arrowField)) (fields []arrowField, ok bool) {
	for _, child := range n.arrowChildren() {
		field := arrowField{name: child.element.Name, valueType: child.plainArrowType()}
		if child.arrow != nil {
			field = *child.arrow
		}
		field.isNullable = field.isNullable || child.element.Repetition.V == format.Optional
		field.children, ok = child.arrowFields(mend)
		if !ok || field.valueType.id == 0 {
			return nil, false
		}
		mend(child, &field)
		fields = append(fields, field)
	}
	return fields, true
}

// plainArrowType returns the type that Arrow gives a node of the usual kinds, or none.
func (n *node) plainArrowType() arrowType {
	annotation := n.element.annotation()
	if n.column == nil {
		return arrowType{id: map[string]arrowTypeID{"": arrowStruct, "LIST": arrowList, "MAP": arrowMap}[annotation]}
	}
	bits := int32(8 * n.column.width())
	switch kind := n.column.Kind(); {
	case n.element.Repetition.V == format.Repeated:
	case n.column.IsBareBytes():
		return arrowType{id: arrowBinary}
	case kind == Text:
		return arrowType{id: arrowUTF8}
	case kind == Boolean:
		return arrowType{id: arrowBool}
	case kind == Null:
		return arrowType{id: arrowNull}
	case kind == Real:
		return arrowType{id: arrowFloat, parameters: [3]int32{bits / 32}}
	case kind == Integer && annotation == "":
		return arrowInteger(bits, true)
	}
	return arrowType{}
}
