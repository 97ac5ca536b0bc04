package parquetfile

import "slices"

// outputMetadata returns metadata that is true of the rows that have been written.
func (w *Writer) outputMetadata() metadata {
	var index *node
	added := w.editing.Added
	if i := slices.IndexFunc(w.tree.children, func(n *node) bool { return n.index != nil }); i >= 0 {
		index = w.tree.children[i]
		added = append([]*Column{index.column}, added...)
	}
	m := w.inputs.metadata.without(w.isQuote).mended(added, w.hasSameRows())
	fields, _ := w.tree.arrowFields(w.mendField)
	if w.inputs.pandas != nil {
		m = append(m, newPair(pandasKey, w.outputPandas(index, fields)))
	}
	if w.inputs.hasArrowSchema {
		schema := arrowSchema{fields, m}
		m = append(m, newPair(arrowKey, schema.encode()))
	}
	return m
}

// hasSameRows reports whether the output has all rows of one file, and no others.
func (w *Writer) hasSameRows() bool { return !w.inputs.isSeveral && w.footer.Rows == w.inputs.rows }

func (w *Writer) isQuote(pair keyValue) bool {
	return !listsMembers(pair) && (w.mustHide(pair.Key) || w.mustHide(pair.Value.V))
}

func (w *Writer) mendField(n *node, field *arrowField) {
	field.metadata = field.metadata.without(w.isQuote)
	if log := w.categories[n]; log != nil {
		log.mend(field, func(category []byte) bool { return w.editing.outlasts(category, n.isJudged) })
	} else if w.inputs.isSeveral || !field.isCategorical() {
		field.dropCategories() // nothing has counted them, so their indexes may be too narrow
	}
}

func (w *Writer) outputPandas(index *node, fields []arrowField) string {
	p := *w.inputs.pandas
	p.Columns, p.ColumnIndexes = slices.Clone(p.Columns), slices.Clone(p.ColumnIndexes)
	p.mendIndex(index, w.footer.Rows, w.hasSameRows())
	p.addColumns(w.editing.Added)
	for i := range fields {
		if log := w.categories[w.tree.children[i]]; log != nil {
			p.mendCategories(&fields[i], log.seen.count())
		} else if !fields[i].isCategorical() {
			p.mendCategories(&fields[i], 0)
		}
	}
	if w.mustHide(string(p.Attributes)) {
		p.Attributes = nil
	}
	return string(toJSON(p))
}

// mustHide reports whether a text of the metadata would give away what the rows no longer do.
func (w *Writer) mustHide(text string) bool {
	return w.quotes.isQuotedIn(text) || w.editing.HasSecret != nil && w.editing.HasSecret(text)
}
