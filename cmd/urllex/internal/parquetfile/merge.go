package parquetfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"
)

// counterparts returns, for each child of n, the child of other that stands for it, or nil.
// Parquet lets several have one name, and those are paired in order, as are the parts of a list or a map.
func (n *node) counterparts(other *node) []*node {
	type key struct {
		name    string
		isInner bool
	}
	keyOf := func(child *node) key {
		if child.isInner {
			return key{isInner: true}
		}
		return key{name: child.element.Name}
	}
	unpaired := map[key][]*node{}
	for _, child := range other.children {
		unpaired[keyOf(child)] = append(unpaired[keyOf(child)], child)
	}
	found := make([]*node, len(n.children))
	for i, child := range n.children {
		if namesakes := unpaired[keyOf(child)]; len(namesakes) > 0 {
			found[i], unpaired[keyOf(child)] = namesakes[0], namesakes[1:]
		}
	}
	return found
}

// mergeChildren returns children that hold the values of those of two nodes, in the order of the earlier one.
func mergeChildren(earlier, later *node, name string) (children []*node, err error) {
	for i, other := range earlier.counterparts(later) {
		switch child := earlier.children[i]; {
		case other != nil:
			merged, err := merge(child, other, child.nameUnder(name))
			if err != nil {
				return nil, err
			}
			children = append(children, merged)
		case !child.isDefaultIndex():
			return nil, child.missing(name, "the earlier files", "this one")
		}
	}
	for i, other := range later.counterparts(earlier) {
		if child := later.children[i]; other == nil && !child.isDefaultIndex() {
			return nil, child.missing(name, "this file", "the earlier ones")
		}
	}
	return children, nil
}

func (n *node) nameUnder(parent string) string {
	switch {
	case n.isInner:
		return parent
	case parent == "":
		return n.element.Name
	}
	return parent + "." + n.element.Name
}

func (n *node) missing(parent, where, whereNot string) error {
	switch {
	case n.isInner:
		return fmt.Errorf("the column %.60q is nested in another way than in the earlier files", parent)
	case n.index != nil:
		return fmt.Errorf("the column %.60q, which is pandas' index, is in %s, but not in %s", n.element.Name, where, whereNot)
	}
	return fmt.Errorf("the column %.60q is in %s, but not in %s", n.nameUnder(parent), where, whereNot)
}

// merge returns a node that holds the values of two.
func merge(earlier, later *node, name string) (*node, error) {
	if earlier.isNull() && later.element.Repetition.V != format.Repeated {
		return later.asNullable(earlier), nil
	}
	if later.isNull() && earlier.element.Repetition.V != format.Repeated {
		return earlier.asNullable(later), nil
	}
	if was, is := earlier.typeName(), later.typeName(); was != is {
		return nil, fmt.Errorf("the column %.60q is %s, but %s in the earlier files", name, is, was)
	}
	merged := *earlier
	if earlier.column != nil && earlier.isNarrowerThan(later) {
		merged.element, merged.column = later.element, later.column
		merged.element.Name, merged.element.Repetition = earlier.element.Name, earlier.element.Repetition
	}
	if later.element.Repetition.V == format.Optional {
		merged.element.Repetition.Set(format.Optional)
	}
	if earlier.element.FieldID != later.element.FieldID {
		merged.element.FieldID.Reset()
	}
	merged.isJudged = earlier.isJudged || later.isJudged
	if later.index == nil || earlier.isDefaultIndex() {
		merged.index = later.index
	}
	merged.arrow = mergeArrow(earlier.arrow, later.arrow)
	merged.meanings = map[string]string{}
	maps.Copy(merged.meanings, earlier.meanings)
	for _, topic := range slices.Sorted(maps.Keys(later.meanings)) {
		if was, isKnown := earlier.meanings[topic]; isKnown && was != later.meanings[topic] {
			return nil, fmt.Errorf("the column %.60q differs in its %s: %.100s, but %.100s in the earlier files", name, topic, later.meanings[topic], was)
		}
		merged.meanings[topic] = later.meanings[topic]
	}
	var err error
	merged.children, err = mergeChildren(earlier, later, name)
	return &merged, err
}

// asNullable returns the node in the place of one that has only NULLs.
func (n *node) asNullable(null *node) *node {
	merged := *n
	merged.element.Name = null.element.Name
	merged.element.Repetition.Set(format.Optional)
	merged.isJudged = n.isJudged || null.isJudged
	merged.index = nil
	return &merged
}

// isNarrowerThan compares two leaves of one type, which writers may still store in different ways.
func (n *node) isNarrowerThan(other *node) bool {
	if width := n.column.width(); width > 0 {
		return other.column.width() == 0 || other.column.width() > width
	}
	return n.element.annotation() == "ENUM"
}

// typeName is the same for two nodes if, and only if, their values mean the same.
func (n *node) typeName() string {
	e := &n.element
	name := e.annotation()
	switch {
	case n.column == nil && n.isInner && e.Repetition.V == format.Repeated:
		name = "a group" // old writers annotate the middle level of a map
	case n.column == nil:
		name = cmp.Or(name, "a struct")
	case name == "ENUM" && e.Type.V == format.ByteArray, name == "STRING" && e.Type.V == format.ByteArray:
		name = "STRING"
	case strings.HasPrefix(name, "DECIMAL") && e.sortOrder() != noOrder && e.sortOrder() != floatOrder && e.Type.V != format.Boolean:
		// Writers store a decimal as an integer or as bytes, and the narrower form is converted.
	case e.Type.V == format.FixedLenByteArray:
		name = strings.TrimSpace(fmt.Sprintf("%v(%d) %s", e.Type.V, e.Length.V, name))
	default:
		name = strings.TrimSpace(fmt.Sprintf("%v %s", e.Type.V, name))
	}
	if e.Repetition.V == format.Repeated {
		name += ", repeated"
	}
	return name + n.arrow.meaning()
}

// meaning returns what only Arrow's schema says of the values, to follow the name of their type.
func (f *arrowField) meaning() (meaning string) {
	if f == nil {
		return ""
	}
	switch t := f.valueType; {
	case t.id == arrowDuration:
		meaning = " (a duration in " + []string{"seconds", "milliseconds", "microseconds", "nanoseconds"}[t.parameters[0]&3] + ")"
	case !slices.Contains([]string{"", "UTC", "Etc/UTC", "+00:00"}, t.zone):
		meaning = fmt.Sprintf(" (in the time zone %q)", t.zone)
	}
	// Parquet has its own annotations for JSON and UUIDs.
	if name := f.metadata.value("ARROW:extension:name"); !slices.Contains([]string{"", "arrow.json", "arrow.uuid"}, name) {
		meaning += fmt.Sprintf(" (the extension %q)", strings.TrimSpace(name+" "+f.metadata.value("ARROW:extension:metadata")))
	}
	return meaning
}

// mergeArrow takes fields of the same meaning, of which either may be nil.
func mergeArrow(earlier, later *arrowField) *arrowField {
	if earlier == nil && later == nil {
		return nil
	}
	merged := *cmp.Or(earlier, later)
	if earlier == nil || later == nil {
		if id := merged.valueType.id; id != arrowUTF8 && id != arrowBinary && id != arrowList {
			merged.valueType = merged.valueType.widest()
		}
		merged.dropCategories()
		return &merged
	}
	if earlier.valueType != later.valueType {
		merged.valueType = earlier.valueType.widest()
	}
	merged.isNullable = earlier.isNullable || later.isNullable
	merged.isOrdered = earlier.isOrdered && later.isOrdered && slices.Equal(earlier.enumMembers(), later.enumMembers())
	merged.metadata = earlier.metadata.without(func(pair keyValue) bool { return !slices.Contains(later.metadata, pair) })
	if !earlier.isCategorical() || !later.isCategorical() {
		merged.dropCategories()
	}
	return &merged
}
