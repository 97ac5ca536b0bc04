package parquetfile

import (
	"errors"
	"fmt"
	"strings"
)

// arrowType is what only Arrow's schema says of a column, and what gives its values their meaning.
type arrowType struct {
	// unit is that of a duration, or the time zone of a timestamp.
	unit string
	// isOrdered is set if the dictionary lists categories from the least to the greatest.
	isOrdered bool
}

// readArrowTypes sets those of the columns. Like Arrow, it ignores a schema that does not fit them.
func (f *File) readArrowTypes() {
	for _, pair := range f.footer.Metadata {
		if pair.Key != arrowKey {
			continue
		}
		types, err := arrowTypes(pair.Value.V)
		for i := 0; err == nil && len(types) == len(f.Columns) && i < len(types); i++ {
			f.Columns[i].arrow = types[i]
		}
	}
}

// arrowTypes has one for each innermost field.
func arrowTypes(encoded string) (types []arrowType, err error) {
	defer recoverAs(&err)
	message, err := decodeArrowMessage(encoded)
	if err != nil {
		return nil, err
	}
	schema := message.follow(message.slot(message.follow(0), messageHeader))
	// This is a stack. Links may be shared, so a small message could list fields without end.
	fields := message.appendItems(nil, message.slot(schema, schemaFields))
	for steps := 0; len(fields) > 0; steps++ {
		if steps+len(fields) > len(message) {
			return nil, errors.New("the message is corrupt")
		}
		field, others := fields[len(fields)-1], len(fields)-1
		fields = message.appendItems(fields[:others], message.slot(field, fieldChildren))
		if len(fields) == others {
			types = append(types, message.typeOf(field))
		}
	}
	return types, nil
}

// appendItems appends the tables of the vector in a slot, last first.
func (f *flatBuffer) appendItems(tables []int, slot int) []int {
	if slot == 0 {
		return tables
	}
	vector := f.follow(slot)
	for i := int(f.word(vector)); i > 0; i-- {
		tables = append(tables, f.follow(vector+4*i))
	}
	return tables
}

// small returns the first byte of a slot, or a default.
func (f *flatBuffer) small(table, number int, standard byte) byte {
	if slot := f.slot(table, number); slot > 0 {
		return (*f)[slot]
	}
	return standard
}

func (f *flatBuffer) typeOf(field int) (t arrowType) {
	const milliseconds = 1
	if dictionary := f.slot(field, fieldDictionary); dictionary > 0 {
		t.isOrdered = f.small(f.follow(dictionary), dictionaryIsOrdered, 0) != 0
	}
	details := f.follow(f.slot(field, fieldType))
	switch f.small(field, fieldTypeIs, 0) {
	case typeIsDuration:
		t.unit = fmt.Sprint("duration ", f.small(details, durationUnit, milliseconds))
	case typeIsTimestamp:
		if slot := f.slot(details, timestampZone); slot > 0 {
			zone := f.follow(slot)
			t.unit = strings.TrimSuffix(string((*f)[zone+4:][:f.word(zone)]), "UTC") // which is Parquet's own
		}
	}
	return t
}
