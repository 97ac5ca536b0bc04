package parquetfile

import (
	"encoding/binary"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// pageSize is about how large a page grows before it is compressed.
const pageSize = 1 << 20

// Builder makes a chunk of values. It keeps its memory for the next chunk.
type Builder struct {
	column *Column
	about  chunkFacts
	pages  []byte
	nulls  int64

	// These are of the page in hand. It has values or, if isIndexed is set, indexes.
	repetition, definition []byte
	values                 []byte
	indexes                []int32
	isIndexed              bool

	dictionary     []byte
	dictionarySize int

	page, runs, stored []byte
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

// AddText takes valid UTF-8.
func (b *Builder) AddText(value []byte) {
	b.startValue()
	b.values = appendText(b.values, value)
}

// AddInteger is for a column of that kind.
func (b *Builder) AddInteger(value int64) {
	b.startValue()
	b.values = binary.LittleEndian.AppendUint64(b.values, uint64(value))
}

// AddTruth is for a column of that kind.
func (b *Builder) AddTruth(value bool) {
	b.startValue()
	b.values = append(b.values, 0)
	if value {
		b.values[len(b.values)-1] = 1
	}
}

func (b *Builder) startValue() {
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
	header := dataHeader{Values: int32(len(b.definition)), DefinitionEncoding: format.RLE, RepetitionEncoding: format.RLE}
	b.page = appendLevels(b.page[:0], b.repetition, b.column.maxRepetition, &b.runs)
	b.page = appendLevels(b.page, b.definition, b.column.maxDefinition, &b.runs)
	switch {
	case b.isIndexed:
		header.Encoding = format.RLEDictionary
		b.about.DictionaryOffset.Set(0)
		b.page = appendIndexes(b.page, b.indexes, b.dictionarySize, &b.runs)
	case b.about.Type == format.Boolean:
		b.page = appendBits(b.page, b.values)
	default:
		b.page = append(b.page, b.values...)
	}
	b.pages = b.appendPage(b.pages, pageHeader{Type: format.DataPage, Data: thrift.New(header)}, b.page)
	b.about.Values += int64(header.Values)
	b.emptyPage()
}

func appendBits(dst, truths []byte) []byte {
	for i, truth := range truths {
		if i%8 == 0 {
			dst = append(dst, 0)
		}
		dst[len(dst)-1] |= truth << (i % 8)
	}
	return dst
}

func (b *Builder) appendPage(dst []byte, header pageHeader, page []byte) []byte {
	b.stored = compress(b.about.Codec, b.stored, page)
	header.Size = int32(len(page))
	header.StoredSize = int32(len(b.stored))
	encoded := encodeThrift(&header)
	b.about.Size += int64(len(encoded) + len(page))
	return append(append(dst, encoded...), b.stored...)
}

// Finish returns the chunk, which is good until [Builder.Reset].
func (b *Builder) Finish() Chunk {
	b.endPage()
	if b.about.DictionaryOffset.Valid {
		header := format.DictionaryPageHeader{NumValues: int32(b.dictionarySize), Encoding: format.Plain}
		b.page = b.appendPage(b.page[:0], pageHeader{Type: format.DictionaryPage, Dictionary: thrift.New(header)}, b.dictionary)
		b.pages = slices.Insert(b.pages, 0, b.page...)
		b.about.DataOffset = int64(len(b.page))
		b.about.Encodings = append(b.about.Encodings, format.RLEDictionary)
	}
	b.about.StoredSize = int64(len(b.pages))
	b.about.Statistics.Set(statistics{Nulls: thrift.New(b.nulls)})
	return Chunk{Column: b.column, Data: b.pages, about: b.about}
}
