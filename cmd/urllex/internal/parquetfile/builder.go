package parquetfile

import (
	"encoding/binary"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// pageSize is about how large a page grows before it is compressed.
const pageSize = 1 << 20

// Builder makes a chunk of values. It borrows its large buffers, so that an idle one holds little.
type Builder struct {
	column *Column
	about  chunkFacts
	// pages has those that are complete, each with its header.
	pages  [][]byte
	nulls  int64
	bounds bounds

	// These are of the page in hand. It has values or, if isIndexed is set, indexes.
	repetition, definition []byte
	values                 []byte
	indexes                []int32
	isIndexed              bool

	dictionary     []byte
	dictionarySize int
	// interned are the values that may get into the dictionary. For each, places has one more than its index there, or 0.
	interned valueSet
	places   []int32
	// hasFallenBack is set once a row has been added as a plain value. Writers never return to the dictionary, so readers need not expect it.
	hasFallenBack bool

	runs []byte
}

// Reset starts on a chunk, which is to be compressed as another one is.
func (b *Builder) Reset(column *Column, like *Chunk) {
	b.column = column
	b.about = chunkFacts{
		Type: column.element.Type.V, Path: column.Path, Codec: like.about.Codec,
		Encodings: []format.Encoding{format.Plain, format.RLE},
	}
	b.pages = b.pages[:0]
	b.nulls = 0
	b.isIndexed = false
	b.dictionary = b.dictionary[:0]
	b.dictionarySize = 0
	b.interned.reset()
	b.places = b.places[:0]
	b.hasFallenBack = false
	b.bounds.reset(column.element.sortOrder())
	b.emptyPage()
}

func (b *Builder) emptyPage() {
	b.repetition = b.repetition[:0]
	b.definition = b.definition[:0]
	b.values = b.values[:0]
	b.indexes = b.indexes[:0]
}

// AddNull adds a row to a column from [NewColumn], as the next methods do.
func (b *Builder) AddNull() {
	b.startRow()
	b.definition = append(b.definition, 0)
	b.nulls++
}

// AddText adds a row with a text, which must be valid UTF-8.
func (b *Builder) AddText(value []byte) {
	b.startValue()
	b.values = appendText(withRoom(b.values, 4+len(value)), value)
}

// Intern returns an index for [Builder.AddIndex], the same for equal values. A value gets into the chunk only if a row has it.
func (b *Builder) Intern(value []byte) (index int32) {
	index = b.interned.intern(value)
	if int(index) == len(b.places) {
		b.places = append(b.places, 0)
	}
	return index
}

// AddIndex adds a row with a text from [Builder.Intern].
func (b *Builder) AddIndex(index int32) {
	if b.hasFallenBack {
		b.AddText(b.interned.at(index))
		return
	}
	b.isIndexed = true
	b.startRow()
	b.definition = append(b.definition, 1)
	b.indexes = append(b.indexes, b.place(index))
}

// place returns the index in the dictionary of an interned value.
func (b *Builder) place(index int32) int32 {
	if b.places[index] == 0 {
		b.places[index] = b.addEntry(b.interned.at(index)) + 1
	}
	return b.places[index] - 1
}

func (b *Builder) addEntry(value []byte) (index int32) {
	b.dictionary = b.appendPlain(b.dictionary, value)
	b.dictionarySize++
	return int32(b.dictionarySize - 1)
}

// AddInteger adds a row to a column of that kind.
func (b *Builder) AddInteger(value int64) {
	b.startValue()
	b.values = binary.LittleEndian.AppendUint64(withRoom(b.values, 8), uint64(value))
}

// AddBoolean adds a row to a column of that kind.
func (b *Builder) AddBoolean(value bool) {
	b.startValue()
	b.values = append(b.values, 0)
	if value {
		b.values[len(b.values)-1] = 1
	}
}

func (b *Builder) startValue() {
	if b.isIndexed {
		b.endPage()
		b.isIndexed = false
	}
	b.hasFallenBack = true
	b.startRow()
	b.definition = append(b.definition, 1)
}

func (b *Builder) startRow() {
	if len(b.definition)+len(b.values)+4*len(b.indexes) >= pageSize {
		b.endPage()
	}
}

func appendText(dst, value []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(value)))
	return append(dst, value...)
}

// appendPlain appends a value of any type.
func (b *Builder) appendPlain(dst, value []byte) []byte {
	if b.about.Type == format.ByteArray {
		return appendText(dst, value)
	}
	return append(dst, value...)
}

func (b *Builder) endPage() {
	if len(b.definition) == 0 {
		return
	}
	b.bounds.addPlain(b.values, b.column.width())
	header := dataHeader{Values: int32(len(b.definition)), DefinitionEncoding: format.RLE, RepetitionEncoding: format.RLE}
	page := newBuffer(len(b.values) + 4*len(b.indexes) + len(b.definition)/4)
	page = appendLevels(page, b.repetition, b.column.maxRepetition, &b.runs)
	page = appendLevels(page, b.definition, b.column.maxDefinition, &b.runs)
	switch {
	case b.isIndexed:
		header.Encoding = format.RLEDictionary
		b.about.DictionaryOffset.Set(0)
		page = appendIndexes(page, b.indexes, b.dictionarySize, &b.runs)
	case b.about.Type == format.Boolean:
		page = appendBits(page, b.values)
	default:
		page = append(page, b.values...)
	}
	b.pages = append(b.pages, b.store(pageHeader{Type: format.DataPage, Data: thrift.New(header)}, page))
	recycle(page)
	b.about.Values += int64(header.Values)
	b.emptyPage()
}

func appendBits(dst, booleans []byte) []byte {
	for i, bit := range booleans {
		if i%8 == 0 {
			dst = append(dst, 0)
		}
		dst[len(dst)-1] |= bit << (i % 8)
	}
	return dst
}

// store returns a page as it is stored, after its header.
func (b *Builder) store(header pageHeader, page []byte) []byte {
	stored := compress(b.about.Codec, newBuffer(len(page)+len(page)/64), page)
	defer recycle(stored)
	header.Size = int32(len(page))
	header.StoredSize = int32(len(stored))
	encoded := encodeThrift(&header)
	b.about.Size += int64(len(encoded) + len(page))
	b.about.StoredSize += int64(len(encoded) + len(stored))
	return append(append(newBuffer(len(encoded)+len(stored)), encoded...), stored...)
}

// Finish returns the chunk, whose data is the caller's.
func (b *Builder) Finish() Chunk {
	b.endPage()
	if b.about.DictionaryOffset.Valid {
		b.bounds.addPlain(b.dictionary, b.column.width())
		if b.about.Type == format.Boolean {
			b.dictionary = appendBits(nil, b.dictionary)
		}
		header := format.DictionaryPageHeader{NumValues: int32(b.dictionarySize), Encoding: format.Plain}
		b.pages = slices.Insert(b.pages, 0, b.store(pageHeader{Type: format.DictionaryPage, Dictionary: thrift.New(header)}, b.dictionary))
		b.about.DataOffset = int64(len(b.pages[0]))
		b.about.Encodings = append(b.about.Encodings, format.RLEDictionary)
	}
	b.about.Statistics.Set(b.bounds.statistics(b.nulls))
	data := newBuffer(int(b.about.StoredSize))
	for _, page := range b.pages {
		data = append(data, page...)
		recycle(page)
	}
	clear(b.pages)
	recycle(b.values)
	b.values = nil
	return Chunk{Column: b.column, Data: data, about: b.about}
}
