package parquetfile

import (
	"encoding/base64"
	"encoding/binary"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

func (s *arrowSchema) encode() string {
	const version5, headerIsSchema = 4, 1
	e := arrowEncoder{Builder: flatbuffers.NewBuilder(1024)}
	fields, pairs := e.fields(s.fields), e.metadata(s.metadata)
	e.StartObject(schemaMetadata + 1)
	e.link(schemaFields, fields)
	e.link(schemaMetadata, pairs)
	schema := e.EndObject()
	e.StartObject(messageHeader + 1)
	e.PrependInt16Slot(messageVersion, version5, 0)
	e.PrependByteSlot(messageHeaderID, headerIsSchema, 0)
	e.link(messageHeader, schema)
	e.Finish(e.EndObject())

	message := e.FinishedBytes()
	padding := make([]byte, -len(message)&7)
	length := binary.LittleEndian.AppendUint32([]byte(arrowMark), uint32(len(message)+len(padding)))
	return base64.StdEncoding.EncodeToString(slices.Concat(length, message, padding))
}

// arrowEncoder builds a message from its end, so each part comes before the table that links to it.
type arrowEncoder struct {
	*flatbuffers.Builder
	dictionaries int64
}

// link leaves the slot empty if the target is 0.
func (e *arrowEncoder) link(slot int, target flatbuffers.UOffsetT) {
	e.PrependUOffsetTSlot(slot, target, 0)
}

func (e *arrowEncoder) fields(fields []arrowField) flatbuffers.UOffsetT {
	var tables []flatbuffers.UOffsetT
	for _, f := range fields {
		name, details, dictionary := e.CreateString(f.name), e.typeOf(f.valueType), e.dictionary(&f)
		children, pairs := e.fields(f.children), e.metadata(f.metadata)
		e.StartObject(fieldMetadata + 1)
		e.link(fieldName, name)
		e.link(fieldType, details)
		e.link(fieldDictionary, dictionary)
		e.link(fieldChildren, children)
		e.link(fieldMetadata, pairs)
		e.PrependBoolSlot(fieldIsNullable, f.isNullable, false)
		e.PrependByteSlot(fieldTypeID, byte(f.valueType.id), 0)
		tables = append(tables, e.EndObject())
	}
	return e.CreateVectorOfTables(tables)
}

func (e *arrowEncoder) dictionary(f *arrowField) flatbuffers.UOffsetT {
	if !f.isCategorical() {
		return 0
	}
	index := e.typeOf(f.indexType)
	e.StartObject(dictionaryIsOrdered + 1)
	e.PrependInt64Slot(dictionaryID, e.dictionaries, 0)
	e.link(dictionaryIndexType, index)
	e.PrependBoolSlot(dictionaryIsOrdered, f.isOrdered, false)
	e.dictionaries++
	return e.EndObject()
}

func (e *arrowEncoder) typeOf(t arrowType) flatbuffers.UOffsetT {
	var zone flatbuffers.UOffsetT
	if t.zone != "" {
		zone = e.CreateString(t.zone)
	}
	e.StartObject(len(t.parameters))
	for slot, scalar := range arrowParameters[t.id] {
		switch value := t.parameters[slot]; scalar.size {
		case 1:
			e.PrependByteSlot(slot, byte(value), byte(scalar.standard))
		case 2:
			e.PrependInt16Slot(slot, int16(value), int16(scalar.standard))
		default:
			e.PrependInt32Slot(slot, value, scalar.standard)
		}
	}
	e.link(timestampZone, zone)
	return e.EndObject()
}

func (e *arrowEncoder) metadata(m metadata) flatbuffers.UOffsetT {
	if len(m) == 0 {
		return 0
	}
	var tables []flatbuffers.UOffsetT
	for _, pair := range m {
		key, value := e.CreateString(pair.Key), e.CreateString(pair.Value.V)
		e.StartObject(pairValue + 1)
		e.link(pairKey, key)
		e.link(pairValue, value)
		tables = append(tables, e.EndObject())
	}
	return e.CreateVectorOfTables(tables)
}
