package parquetfile

// The parts of parquet.thrift that are needed. Those of parquet-go would not do for a
// copy, as they write a count of nulls that is unknown as 0. What is not listed here is
// not copied: page indexes and Bloom filters, and the statistics of pages.

import (
	"errors"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

type footer struct {
	Version      int32                            `thrift:"1,required"`
	Schema       thrift.Slice[element]            `thrift:"2,required"`
	Rows         int64                            `thrift:"3,required"`
	RowGroups    thrift.Slice[rowGroup]           `thrift:"4,required"`
	Metadata     thrift.Slice[keyValue]           `thrift:"5,optional"`
	CreatedBy    string                           `thrift:"6,optional"`
	ColumnOrders thrift.Slice[format.ColumnOrder] `thrift:"7,optional"`
	Encryption   thrift.Null[struct{}]            `thrift:"8,optional"`
}

// element is a node of the schema's tree. Its children follow it.
type element struct {
	Type       thrift.Null[format.Type]                `thrift:"1,optional"`
	Length     thrift.Null[int32]                      `thrift:"2,optional"`
	Repetition thrift.Null[format.FieldRepetitionType] `thrift:"3,optional"`
	Name       string                                  `thrift:"4,required"`
	Children   thrift.Null[int32]                      `thrift:"5,optional"`
	Converted  thrift.Null[deprecated.ConvertedType]   `thrift:"6,optional"`
	Scale      thrift.Null[int32]                      `thrift:"7,optional"`
	Precision  thrift.Null[int32]                      `thrift:"8,optional"`
	FieldID    thrift.Null[int32]                      `thrift:"9,optional"`
	Logical    thrift.Null[format.LogicalType]         `thrift:"10,optional"`
}

type keyValue struct {
	Key   string              `thrift:"1,required"`
	Value thrift.Null[string] `thrift:"2,optional"`
}

type rowGroup struct {
	Columns thrift.Slice[columnChunk] `thrift:"1,required"`
	Size    int64                     `thrift:"2,required"`
	Rows    int64                     `thrift:"3,required"`
	// Spark gives a row group to the task in whose share of the file these put it.
	Offset     int64 `thrift:"5,optional"`
	StoredSize int64 `thrift:"6,optional"`
}

type columnChunk struct {
	FilePath string `thrift:"1,optional"`
	// Unused must be written, though no reader may rely on it.
	Unused int64      `thrift:"2,required"`
	Facts  chunkFacts `thrift:"3,optional"`
}

type chunkFacts struct {
	Type             format.Type                   `thrift:"1,required"`
	Encodings        thrift.Slice[format.Encoding] `thrift:"2,required"`
	Path             thrift.Slice[string]          `thrift:"3,required"`
	Codec            format.CompressionCodec       `thrift:"4,required"`
	Values           int64                         `thrift:"5,required"`
	Size             int64                         `thrift:"6,required"`
	StoredSize       int64                         `thrift:"7,required"`
	DataOffset       int64                         `thrift:"9,required"`
	DictionaryOffset thrift.Null[int64]            `thrift:"11,optional"`
	Statistics       thrift.Null[statistics]       `thrift:"12,optional"`
}

func (c *chunkFacts) move(by int64) {
	c.DataOffset += by
	if c.DictionaryOffset.Valid {
		c.DictionaryOffset.V += by
	}
}

type statistics struct {
	// OldMax and OldMin may be in a wrong order, so they are read but never written.
	OldMax     thrift.Null[string] `thrift:"1,optional"`
	OldMin     thrift.Null[string] `thrift:"2,optional"`
	Nulls      thrift.Null[int64]  `thrift:"3,optional"`
	Distinct   thrift.Null[int64]  `thrift:"4,optional"`
	Max        thrift.Null[string] `thrift:"5,optional"`
	Min        thrift.Null[string] `thrift:"6,optional"`
	MaxIsExact thrift.Null[bool]   `thrift:"7,optional"`
	MinIsExact thrift.Null[bool]   `thrift:"8,optional"`
}

type pageHeader struct {
	Type       format.PageType                          `thrift:"1,required"`
	Size       int32                                    `thrift:"2,required"`
	StoredSize int32                                    `thrift:"3,required"`
	Checksum   thrift.Null[int32]                       `thrift:"4,optional"`
	Data       thrift.Null[dataHeader]                  `thrift:"5,optional"`
	Dictionary thrift.Null[format.DictionaryPageHeader] `thrift:"7,optional"`
	DataV2     thrift.Null[dataHeaderV2]                `thrift:"8,optional"`
}

type dataHeader struct {
	Values             int32           `thrift:"1,required"`
	Encoding           format.Encoding `thrift:"2,required"`
	DefinitionEncoding format.Encoding `thrift:"3,required"`
	RepetitionEncoding format.Encoding `thrift:"4,required"`
}

type dataHeaderV2 struct {
	Values           int32             `thrift:"1,required"`
	Nulls            int32             `thrift:"2,required"`
	Rows             int32             `thrift:"3,required"`
	Encoding         format.Encoding   `thrift:"4,required"`
	DefinitionLength int32             `thrift:"5,required"`
	RepetitionLength int32             `thrift:"6,required"`
	IsCompressed     thrift.Null[bool] `thrift:"7,optional"`
}

// entries returns how many a data page has, and the encoding of their values.
func (h *pageHeader) entries() (int, format.Encoding) {
	if h.Type == format.DataPageV2 {
		return int(h.DataV2.V.Values), h.DataV2.V.Encoding
	}
	return int(h.Data.V.Values), h.Data.V.Encoding
}

// isCompressed is false for a page that says that it does without its chunk's codec.
func (h *pageHeader) isCompressed() bool {
	flag := h.DataV2.V.IsCompressed
	return h.Type != format.DataPageV2 || flag.V || !flag.Valid
}

var protocol thrift.CompactProtocol

// decodeThrift returns how many bytes the value took.
func decodeThrift[T footer | pageHeader](encoded []byte, value *T) (length int, err error) {
	defer recoverAs(&err)
	r := boundedReader{protocol.NewReaderFromBytes(encoded).(thriftReader), len(encoded)}
	if thrift.NewDecoder(r).Decode(value) != nil {
		return 0, errors.New("its fields cannot be read") // the library's message is about Go types
	}
	return r.BytesRead(), nil
}

func encodeThrift[T footer | pageHeader](value *T) []byte {
	encoded, err := thrift.Marshal(&protocol, value)
	if err != nil {
		panic(err) // each value of these types has a notation
	}
	return encoded
}

// boundedReader keeps the decoder from setting aside the memory that a corrupt length asks for.
type boundedReader struct {
	thriftReader
	size int
}

// thriftReader has the method without which the decoder would not move past a field that it skips.
type thriftReader interface {
	thrift.Reader
	Discard(n int) (int, error)
}

func (r boundedReader) ReadList() (thrift.List, error) {
	const longest = 1 << 20
	list, err := r.thriftReader.ReadList()
	if int(list.Size) > min(r.size-r.BytesRead(), longest) {
		return list, errors.New("a list is too long")
	}
	return list, err
}

// recoverAs is deferred around parquet-go's decoders, which trust the lengths in their input.
func recoverAs(err *error) {
	if recover() != nil {
		*err = errors.New("a length in it is wrong")
	}
}
