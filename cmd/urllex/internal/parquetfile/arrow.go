package parquetfile

// Arrow's schema is a FlatBuffer, in which a link can only point ahead. So a new message is
// put in front of the old one, and links to the old fields where they lie, unread:
//
//	message -> schema -> fields -> new fields | old message ... old fields, old metadata
//	                       └──────────────────────────────────────┘

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
)

// The slots of Message.fbs and Schema.fbs that are read or linked.
const (
	messageVersion, messageHeader                                     = 0, 2
	schemaFields, schemaMetadata                                      = 1, 2
	fieldName, fieldTypeIs, fieldType, fieldDictionary, fieldChildren = 0, 2, 3, 4, 5
	durationUnit, timestampZone, dictionaryIsOrdered                  = 0, 1, 2
)

// The members of their unions.
const (
	headerIsSchema                                                     = 1
	typeIsInt, typeIsUTF8, typeIsBool, typeIsTimestamp, typeIsDuration = 2, 5, 6, 10, 18
)

const arrowKey = "ARROW:schema"

// A message follows this mark and its length.
const arrowMark = "\xff\xff\xff\xff"

func decodeArrowMessage(encoded string) (flatBuffer, error) {
	framed, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(framed) < 8 || string(framed[:4]) != arrowMark {
		return nil, errors.New("this is no message of Arrow 0.15 or later")
	}
	return framed[8:], nil
}

func extendArrowSchema(encoded string, added []*Column) (extended string, err error) {
	defer recoverAs(&err)
	old, err := decodeArrowMessage(encoded)
	if err != nil {
		return "", err
	}
	oldMessage := old.follow(0)
	oldSchema := old.follow(old.slot(oldMessage, messageHeader))
	oldFields := old.follow(old.slot(oldSchema, schemaFields))
	count := int(old.word(oldFields))
	if count > len(old)/4 {
		return "", errors.New("the message is corrupt")
	}

	// toOld has the links into the old message, whose place is not known yet.
	toOld := map[int]int{}
	front := make(flatBuffer, 4)
	version := binary.LittleEndian.Uint16(old[old.slot(oldMessage, messageVersion):])
	message := front.addTable(0, uint32(version), headerIsSchema, 0)
	schemaSlots := []uint32{absent, 0}
	metadata := old.slot(oldSchema, schemaMetadata)
	if metadata > 0 {
		schemaSlots = append(schemaSlots, 0)
	}
	schema := front.addTable(front.slot(message, messageHeader), schemaSlots...)
	if metadata > 0 {
		toOld[front.slot(schema, schemaMetadata)] = old.follow(metadata)
	}
	fields := front.addVector(front.slot(schema, schemaFields), count+len(added), make([]byte, 4*(count+len(added))))
	for i := range count {
		toOld[fields+4*i] = old.follow(oldFields + 4 + 4*i)
	}
	for i, c := range added {
		front.addField(fields+4*(count+i), c)
	}
	front.align(8)
	for link, target := range toOld {
		front.link(link, len(front)+target)
	}
	framed := binary.LittleEndian.AppendUint32([]byte(arrowMark), uint32(len(front)+len(old)))
	framed = append(append(framed, front...), old...)
	return base64.StdEncoding.EncodeToString(framed), nil
}

// flatBuffer's methods that add something take the link that is to point to it.
type flatBuffer []byte

// absent is a slot with no value.
const absent = math.MaxUint32

func (f *flatBuffer) word(at int) uint32  { return binary.LittleEndian.Uint32((*f)[at:]) }
func (f *flatBuffer) follow(link int) int { return link + int(f.word(link)) }
func (f *flatBuffer) link(link, target int) {
	binary.LittleEndian.PutUint32((*f)[link:], uint32(target-link))
}

func (f *flatBuffer) align(size int) {
	for len(*f)%size != 0 {
		*f = append(*f, 0)
	}
}

// slot returns where a table has a value, or 0. A table starts with the way back to its
// directory, which has its own size, the table's, and each slot's offset.
func (f *flatBuffer) slot(table, number int) int {
	directory := (*f)[table-int(int32(f.word(table))):]
	entry := 4 + 2*number
	if entry >= int(binary.LittleEndian.Uint16(directory)) || binary.LittleEndian.Uint16(directory[entry:]) == 0 {
		return 0
	}
	return table + int(binary.LittleEndian.Uint16(directory[entry:]))
}

// addTable gives each slot four bytes. A smaller value is the first of those.
func (f *flatBuffer) addTable(link int, slots ...uint32) (table int) {
	f.align(4)
	directory := len(*f)
	*f = binary.LittleEndian.AppendUint16(*f, uint16(4+2*len(slots)))
	*f = binary.LittleEndian.AppendUint16(*f, uint16(4+4*len(slots)))
	for i, value := range slots {
		offset := uint16(4 + 4*i)
		if value == absent {
			offset = 0
		}
		*f = binary.LittleEndian.AppendUint16(*f, offset)
	}
	f.align(4)
	table = len(*f)
	f.link(link, table)
	*f = binary.LittleEndian.AppendUint32(*f, uint32(table-directory))
	for _, value := range slots {
		*f = binary.LittleEndian.AppendUint32(*f, value)
	}
	return table
}

// addVector returns where its items start. A string is one too, with a zero after it.
func (f *flatBuffer) addVector(link, count int, items []byte) (first int) {
	f.align(4)
	f.link(link, len(*f))
	*f = binary.LittleEndian.AppendUint32(*f, uint32(count))
	*f = append(*f, items...)
	return len(*f) - len(items)
}

func (f *flatBuffer) addField(link int, c *Column) {
	const isNullable, bitWidth, isSigned = 1, 64, 1
	typeIs, typeSlots := uint32(typeIsUTF8), []uint32(nil)
	if c.Kind() == Integer {
		typeIs, typeSlots = typeIsInt, []uint32{bitWidth, isSigned}
	} else if c.Kind() == Truth {
		typeIs = typeIsBool
	}
	field := f.addTable(link, 0, isNullable, typeIs, 0, absent, 0)
	f.addVector(f.slot(field, fieldName), len(c.Name), []byte(c.Name+"\x00"))
	f.addTable(f.slot(field, fieldType), typeSlots...)
	f.addVector(f.slot(field, fieldChildren), 0, nil)
}
