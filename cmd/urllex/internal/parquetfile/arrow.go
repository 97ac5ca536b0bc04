package parquetfile

// Writers that use Arrow keep its schema in the metadata, as a FlatBuffer in base 64. It has what
// Parquet's own cannot say, such as a time zone, and their readers go by it. It is decoded whole and
// written anew, so no byte of the old one is passed on unread.

import (
	"bytes"
	"encoding/base64"
	"errors"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

const arrowKey = "ARROW:schema"

// arrowMark precedes a message's length, since Arrow 0.15.
const arrowMark = "\xff\xff\xff\xff"

// The slots of the tables in Message.fbs and Schema.fbs.
const (
	messageVersion, messageHeaderID, messageHeader         = 0, 1, 2
	schemaFields, schemaMetadata                           = 1, 2
	fieldName, fieldIsNullable, fieldTypeID, fieldType     = 0, 1, 2, 3
	fieldDictionary, fieldChildren, fieldMetadata          = 4, 5, 6
	dictionaryID, dictionaryIndexType, dictionaryIsOrdered = 0, 1, 2
	pairKey, pairValue                                     = 0, 1
	timestampZone                                          = 1
)

// arrowTypeID is a member of the union Type.
type arrowTypeID byte

const (
	arrowNull arrowTypeID = iota + 1
	arrowInt
	arrowFloat
	arrowBinary
	arrowUTF8
	arrowBool
	arrowDecimal
	arrowDate
	arrowTime
	arrowTimestamp
	arrowInterval
	arrowList
	arrowStruct
	arrowUnion
	arrowFixedBinary
	arrowFixedList
	arrowMap
	arrowDuration
	arrowLargeBinary
	arrowLargeUTF8
	arrowLargeList
	arrowRunEnds
	arrowBinaryView
	arrowUTF8View
	arrowListView
	arrowLargeListView
)

// scalarSlot is a number in a table, with its size in bytes and its default.
type scalarSlot struct {
	size     int
	standard int32
}

// arrowParameters has the first slots of each type's table.
var arrowParameters = map[arrowTypeID][]scalarSlot{
	arrowInt:         {{4, 0}, {1, 0}},           // bits, is signed
	arrowFloat:       {{2, 0}},                   // precision
	arrowDecimal:     {{4, 0}, {4, 0}, {4, 128}}, // precision, scale, bits
	arrowDate:        {{2, 1}},                   // unit
	arrowTime:        {{2, 1}, {4, 32}},          // unit, bits
	arrowTimestamp:   {{2, 0}},                   // unit
	arrowInterval:    {{2, 0}},                   // unit
	arrowFixedBinary: {{4, 0}},                   // bytes
	arrowFixedList:   {{4, 0}},                   // items
	arrowMap:         {{1, 0}},                   // are keys sorted
	arrowDuration:    {{2, 1}},                   // unit
}

type arrowType struct {
	id         arrowTypeID
	parameters [3]int32
	zone       string
}

func arrowInteger(bits int32, isSigned bool) arrowType {
	if isSigned {
		return arrowType{id: arrowInt, parameters: [3]int32{bits, 1}}
	}
	return arrowType{id: arrowInt, parameters: [3]int32{bits}}
}

// widest returns the type that holds all that this one and its relatives do.
func (t arrowType) widest() arrowType {
	switch t.id {
	case arrowUTF8, arrowUTF8View:
		return arrowType{id: arrowLargeUTF8}
	case arrowBinary, arrowBinaryView:
		return arrowType{id: arrowLargeBinary}
	case arrowList, arrowFixedList, arrowListView, arrowLargeListView:
		return arrowType{id: arrowLargeList}
	case arrowTime, arrowTimestamp:
		t.parameters[0] = max(t.parameters[0], 1) // Parquet stores seconds as milliseconds
	case arrowDate, arrowMap:
		t.parameters[0] = 0 // days, and keys in any order
	default:
	}
	return t
}

type arrowField struct {
	name       string
	isNullable bool
	valueType  arrowType
	// indexType is set if the field is categorical, which Arrow calls dictionary-encoded.
	indexType arrowType
	// isOrdered is set if the dictionary lists the categories from the least to the greatest.
	isOrdered bool
	metadata  metadata
	children  []arrowField
}

func (f *arrowField) isCategorical() bool { return f != nil && f.indexType.id != 0 }

type arrowSchema struct {
	fields   []arrowField
	metadata metadata
}

func decodeArrowSchema(encoded string) (schema arrowSchema, err error) {
	defer recoverAs(&err)
	framed, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return schema, err
	}
	buf := slices.Clip(bytes.TrimPrefix(framed, []byte(arrowMark))[4:])
	d := arrowDecoder{budget: 16 * len(buf)}
	header, _ := flatTable{flatbuffers.Table{Bytes: buf, Pos: flatbuffers.GetUOffsetT(buf)}}.table(messageHeader)
	schema = arrowSchema{d.fields(header, schemaFields, 0), d.metadata(header, schemaMetadata)}
	if d.budget < 0 {
		return arrowSchema{}, errors.New("the schema is corrupt, or has an unknown type")
	}
	return schema, nil
}

// arrowDecoder has a budget, since links may be shared, so that a small message could list fields without end.
// The budget is negative once it has failed.
type arrowDecoder struct{ budget int }

func (d *arrowDecoder) fields(parent flatTable, slot, depth int) (fields []arrowField) {
	for _, table := range d.tables(parent, slot) {
		id := arrowTypeID(table.scalar(fieldTypeID, scalarSlot{size: 1}))
		if d.budget < 0 || depth > deepest || id < arrowNull || id > arrowLargeListView || id == arrowUnion || id == arrowRunEnds {
			d.budget = -1
			return nil
		}
		details, _ := table.table(fieldType)
		field := arrowField{
			name:       d.text(table, fieldName),
			isNullable: table.scalar(fieldIsNullable, scalarSlot{size: 1}) != 0,
			valueType:  d.typeOf(id, details),
			metadata:   d.metadata(table, fieldMetadata),
			children:   d.fields(table, fieldChildren, depth+1),
		}
		if dictionary, ok := table.table(fieldDictionary); ok {
			field.isOrdered = dictionary.scalar(dictionaryIsOrdered, scalarSlot{size: 1}) != 0
			field.indexType = arrowInteger(32, true)
			if index, ok := dictionary.table(dictionaryIndexType); ok {
				field.indexType = d.typeOf(arrowInt, index)
			}
		}
		fields = append(fields, field)
	}
	return fields
}

func (d *arrowDecoder) typeOf(id arrowTypeID, details flatTable) arrowType {
	t := arrowType{id: id}
	for slot, scalar := range arrowParameters[id] {
		t.parameters[slot] = details.scalar(slot, scalar)
	}
	if id == arrowTimestamp {
		t.zone = d.text(details, timestampZone)
	}
	return t
}

func (d *arrowDecoder) metadata(parent flatTable, slot int) (m metadata) {
	for _, pair := range d.tables(parent, slot) {
		m = append(m, newPair(d.text(pair, pairKey), d.text(pair, pairValue)))
	}
	return m
}

func (d *arrowDecoder) text(t flatTable, slot int) string {
	offset := t.offset(slot)
	if offset == 0 || d.budget < 0 {
		return ""
	}
	text := t.ByteVector(t.Pos + offset)
	d.budget -= len(text)
	return string(text)
}

func (d *arrowDecoder) tables(t flatTable, slot int) (tables []flatTable) {
	offset := t.offset(slot)
	for i := 0; offset != 0 && i < t.VectorLen(offset) && d.budget >= 0; i++ {
		d.budget -= 64
		tables = append(tables, t.follow(t.Vector(offset)+flatbuffers.UOffsetT(4*i)))
	}
	return tables
}

// flatTable reads slots by their numbers. Its methods panic on a corrupt message.
type flatTable struct{ flatbuffers.Table }

func (t flatTable) offset(slot int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(flatbuffers.VOffsetT(4 + 2*slot)))
}

func (t flatTable) follow(link flatbuffers.UOffsetT) flatTable {
	return flatTable{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(link)}}
}

func (t flatTable) table(slot int) (_ flatTable, isPresent bool) {
	if offset := t.offset(slot); offset != 0 {
		return t.follow(t.Pos + offset), true
	}
	return flatTable{}, false
}

func (t flatTable) scalar(slot int, s scalarSlot) int32 {
	switch offset := t.offset(slot); {
	case offset == 0:
		return s.standard
	case s.size == 1:
		return int32(t.GetByte(t.Pos + offset))
	case s.size == 2:
		return int32(t.GetInt16(t.Pos + offset))
	default:
		return t.GetInt32(t.Pos + offset)
	}
}
