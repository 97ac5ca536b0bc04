package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// spareRoom follows the text of values, so that a caller can append to that in place.
const spareRoom = 128 << 10

// Page is some entries of a column. An entry is a value, a NULL, or an empty list.
type Page struct {
	Entries int
	// Values are those of the entries that have one. If IsIndexed is set, they are the chunk's
	// dictionary instead, and Indexes picks from that.
	Values    *Values
	IsIndexed bool
	Indexes   []int32

	// These are empty if the column has no such levels.
	repetition, definition []byte
	maxDefinition          byte
}

// StartsRow reports whether an entry is the first of its row.
func (p *Page) StartsRow(entry int) bool { return len(p.repetition) == 0 || p.repetition[entry] == 0 }

// HasValue reports whether an entry is no NULL.
func (p *Page) HasValue(entry int) bool {
	return len(p.definition) == 0 || p.definition[entry] == p.maxDefinition
}

// Index returns where in Values the page's nth value is.
func (p *Page) Index(nth int) int {
	if p.IsIndexed {
		return int(p.Indexes[nth])
	}
	return nth
}

// Pages decodes the pages of a chunk, one at a time. It keeps its memory for the next chunk.
type Pages struct {
	// Page is good until the next call of Next, and a dictionary until Reset.
	Page
	// Err is why Next has returned false, unless that was the chunk's end.
	Err error

	chunk *Chunk
	rest  []byte
	// These count what the pages so far have held.
	rows    int
	entries int64

	values, dictionary Values
	buf, dictionaryBuf []byte
	hasDictionary      bool
}

// Reset starts on a chunk.
func (p *Pages) Reset(c *Chunk) {
	p.Err = nil
	p.chunk = c
	p.rest = c.Data
	p.rows = 0
	p.entries = 0
	p.hasDictionary = false
	p.maxDefinition = c.Column.maxDefinition
}

// Next decodes a page. The pages that it gives have no more rows than their group.
func (p *Pages) Next() bool {
	var err error
	for err == nil && p.entries < p.chunk.about.Values {
		p.Entries = 0
		err = p.decodePage()
		if err == nil && p.Entries > 0 {
			return true
		}
	}
	if err == nil && p.rows != p.chunk.rows {
		err = errWrongRows
	}
	if err != nil {
		p.Err = p.chunk.Column.corrupt(err)
	}
	return false
}

var errWrongRows = errors.New("its rows are not those of its row group")

func (p *Pages) decodePage() (err error) {
	defer recoverAs(&err)
	var header pageHeader
	length, err := decodeThrift(p.rest, &header)
	switch {
	case err != nil:
		return errors.New("the header of a page cannot be read")
	case header.StoredSize < 0, int(header.StoredSize) > len(p.rest)-length, header.Size < 0, int64(header.Size) > p.chunk.about.Size:
		return errWrongSize
	case header.Size > maxPage:
		return fmt.Errorf("a page over the limit of 1 GiB: %w", errors.ErrUnsupported)
	}
	stored := slices.Clip(p.rest[length:][:header.StoredSize])
	p.rest = p.rest[length+len(stored):]
	switch {
	case header.Checksum.Valid && uint32(header.Checksum.V) != crc32.ChecksumIEEE(stored):
		return errors.New("the checksum of a page is wrong")
	case header.Type == format.DictionaryPage && header.Dictionary.Valid && !p.hasDictionary:
		return p.decodeDictionary(stored, int(header.Size), int(header.Dictionary.V.NumValues))
	case header.Type == format.DataPage && header.Data.Valid:
		return p.decodeVersion1(stored, int(header.Size), &header.Data.V)
	case header.Type == format.DataPageV2 && header.DataV2.Valid:
		return p.decodeVersion2(stored, int(header.Size), &header.DataV2.V)
	}
	return errors.New("a page is of no known type")
}

// unpack returns the text of a data page.
func (p *Pages) unpack(stored []byte, size int) ([]byte, error) {
	if p.chunk.about.Codec == format.Uncompressed || len(stored)+size == 0 {
		return stored, nil
	}
	p.buf = slices.Grow(p.buf[:0], size+spareRoom)[:size]
	return p.buf, decompress(p.chunk.about.Codec, p.buf, stored)
}

func (p *Pages) decodeDictionary(stored []byte, size, count int) error {
	p.hasDictionary = true
	p.dictionaryBuf = slices.Grow(p.dictionaryBuf[:0], size+spareRoom)[:size]
	if err := decompress(p.chunk.about.Codec, p.dictionaryBuf, stored); err != nil && size > 0 {
		return err
	}
	return p.dictionary.decode(p.chunk.Column, format.Plain, p.dictionaryBuf, count)
}

// decodeVersion1 takes a page whose levels are compressed with its values, each after its length.
func (p *Pages) decodeVersion1(stored []byte, size int, header *dataHeader) error {
	page, err := p.unpack(stored, size)
	if err != nil {
		return err
	}
	c := p.chunk.Column
	if c.maxRepetition > 0 && header.RepetitionEncoding != format.RLE || c.maxDefinition > 0 && header.DefinitionEncoding != format.RLE {
		return fmt.Errorf("levels in an encoding of before 2014: %w", errors.ErrUnsupported)
	}
	var repetition, definition []byte
	if c.maxRepetition > 0 {
		repetition, page = cutByLength(page)
	}
	if c.maxDefinition > 0 {
		definition, page = cutByLength(page)
	}
	return p.decodeEntries(int(header.Values), repetition, definition, header.Encoding, page)
}

func cutByLength(data []byte) (first, rest []byte) {
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:]
}

func (p *Pages) decodeVersion2(stored []byte, size int, header *format.DataPageHeaderV2) (err error) {
	repetition := stored[:header.RepetitionLevelsByteLength]
	definition := stored[len(repetition):][:header.DefinitionLevelsByteLength]
	levels := len(repetition) + len(definition)
	page := stored[levels:]
	if header.IsCompressed.V || !header.IsCompressed.Valid {
		page, err = p.unpack(page, size-levels)
	}
	if err != nil {
		return err
	}
	return p.decodeEntries(int(header.NumValues), repetition, definition, header.Encoding, page)
}

func (p *Pages) decodeEntries(entries int, repetition, definition []byte, encoding format.Encoding, encoded []byte) (err error) {
	if entries < 0 || entries > maxRows || int64(entries) > p.chunk.about.Values-p.entries {
		return errWrongRows
	}
	values, err := p.decodeLevels(entries, repetition, definition)
	if err != nil {
		return err
	}
	p.Entries = entries
	p.entries += int64(entries)
	p.IsIndexed = encoding == format.PlainDictionary || encoding == format.RLEDictionary //nolint:staticcheck // writers still use the old name
	if !p.IsIndexed {
		p.Values = &p.values
		return p.values.decode(p.chunk.Column, encoding, encoded, values)
	}
	p.Values = &p.dictionary
	if !p.hasDictionary {
		return errors.New("its dictionary is missing")
	}
	p.Indexes, err = decodeIndexes(p.Indexes, encoded, values, p.dictionary.Count)
	return err
}

// decodeLevels counts the page's rows, and returns how many of its entries have values.
func (p *Pages) decodeLevels(entries int, repetition, definition []byte) (values int, err error) {
	c := p.chunk.Column
	p.repetition, err = decodeSmall(p.repetition, repetition, entries, c.maxRepetition)
	if err != nil {
		return 0, err
	}
	p.definition, err = decodeSmall(p.definition, definition, entries, c.maxDefinition)
	if err != nil {
		return 0, err
	}
	rows, values := entries, entries
	if c.maxRepetition > 0 {
		rows = bytes.Count(p.repetition, []byte{0})
	}
	if c.maxDefinition > 0 {
		values = bytes.Count(p.definition, []byte{c.maxDefinition})
	}
	startsInsideRow := p.rows == 0 && entries > 0 && !p.StartsRow(0)
	p.rows += rows
	if p.rows > p.chunk.rows || startsInsideRow {
		return 0, errWrongRows
	}
	return values, nil
}
