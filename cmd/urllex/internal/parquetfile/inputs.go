package parquetfile

import (
	"errors"
	"fmt"
	"slices"
)

// inputs is what the files that share an output have in common.
type inputs struct {
	tree           *node
	metadata       metadata
	pandas         *pandasMetadata
	hasArrowSchema bool
	version        int32
	rows           int64
	// isSeveral is set if there is more than one file.
	isSeveral bool
}

// treeWith returns the file's schema with the columns that an output may have besides: its range index, and the added ones.
func (f *File) treeWith(added []*Column) *node {
	tree := *f.tree
	var last []*node
	for i, c := range added {
		last = append(last, &node{element: c.element, column: c, chunk: len(f.Columns) + i})
	}
	if f.rangeIndex != nil {
		last = slices.Insert(last, 0, f.rangeIndex.asColumn(slices.Concat(tree.children, last)))
	}
	tree.children = slices.Concat(tree.children, last)
	return &tree
}

func inputsOf(f *File, e *Editing) (*inputs, error) {
	for _, element := range f.footer.Schema {
		if element.Logical.Valid && element.Logical.V.Value == nil {
			return nil, fmt.Errorf("the column %.60q has a type that is too new to be copied", element.Name)
		}
	}
	if len(f.Columns) == 0 {
		return nil, errors.New("the Parquet file has no columns")
	}
	tree := f.treeWith(e.Added).clone()
	for _, leaf := range tree.leaves() {
		leaf.isJudged = slices.Contains(e.Columns, leaf.column)
	}
	f.metadata.noteMeanings(tree.children)
	return &inputs{tree, f.metadata, f.pandas, f.hasArrowSchema, f.footer.Version, f.footer.Rows, false}, nil
}

// merged returns what is true of both, and changes neither.
func (in *inputs) merged(later *inputs) (*inputs, error) {
	tree := *in.tree
	var err error
	tree.children, err = mergeChildren(in.tree, later.tree, "")
	if err != nil {
		return nil, err
	}
	merged := &inputs{
		tree:           &tree,
		metadata:       mergeMetadata(in.metadata, later.metadata),
		pandas:         mergePandas(in.pandas, later.pandas),
		hasArrowSchema: in.hasArrowSchema || later.hasArrowSchema,
		version:        max(in.version, later.version),
		rows:           in.rows + later.rows,
		isSeveral:      true,
	}
	if _, ok := tree.arrowFields(func(*node, *arrowField) {}); !ok {
		merged.hasArrowSchema = false
		for _, leaf := range tree.leaves() {
			if meaning := leaf.arrow.meaning(); meaning != "" {
				return nil, fmt.Errorf("the column %.60q%s needs Arrow's schema, but another column has a type only in files without one", leaf.column.Name, meaning)
			}
		}
	}
	return merged, nil
}

// outputTree returns the output's schema. A range index is a column of it only if the range would not stay true.
func (in *inputs) outputTree(dropsRows bool) *node {
	tree := *in.tree
	tree.children = slices.DeleteFunc(slices.Clone(tree.children), func(n *node) bool {
		return n.isDefaultIndex() || n.index != nil && !dropsRows && !in.isSeveral
	})
	return &tree
}
