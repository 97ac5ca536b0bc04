package parquetfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile/snappy"
)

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
	// present counts the entries that have a value.
	present int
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
	// Cache, unless it is nil, gets the pages that are decoded.
	Cache *Cache
	// known has pages that need not be decoded again. It may be nil.
	known *Cache

	chunk *Chunk
	rest  []byte
	// These count what the pages so far have held.
	rows    int
	entries int64

	dictionary    *Values
	hasDictionary bool
	// dictionarySize counts its entries, even if they were not decoded.
	dictionarySize int

	// These are the memory for the pages that no cache takes.
	ownData, ownDictionary unpacked
	snappy                 snappy.Decoder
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

var (
	errWrongRows    = errors.New("its rows are not those of its row group")
	errNoDictionary = errors.New("its dictionary is missing")
)

// nextPage reads a header, and returns it with the stored page, whose checksum is right.
func (p *Pages) nextPage() (header pageHeader, stored []byte, err error) {
	isFirst := len(p.rest) == len(p.chunk.Data)
	length, err := decodeThrift(p.rest, &header)
	switch {
	case err != nil:
		return header, nil, errors.New("the header of a page cannot be read")
	case header.StoredSize < 0, int(header.StoredSize) > len(p.rest)-length, header.Size < 0, int64(header.Size) > p.chunk.about.Size:
		return header, nil, errWrongSize
	case header.Size > maxPage:
		return header, nil, fmt.Errorf("a page over the limit of 1 GiB: %w", errors.ErrUnsupported)
	}
	stored = slices.Clip(p.rest[length:][:header.StoredSize])
	p.rest = p.rest[length+len(stored):]
	switch {
	case header.Checksum.Valid && uint32(header.Checksum.V) != crc32.ChecksumIEEE(stored):
		return header, nil, errors.New("the checksum of a page is wrong")
	case header.Type == format.DictionaryPage && header.Dictionary.Valid && isFirst,
		header.Type == format.DataPage && header.Data.Valid,
		header.Type == format.DataPageV2 && header.DataV2.Valid:
		return header, stored, checkSize(p.chunk.about.Codec, &header, stored)
	}
	return header, nil, errors.New("a page is of no known type")
}

func (p *Pages) decodePage() (err error) {
	defer recoverAs(&err)
	header, stored, err := p.nextPage()
	if err != nil {
		return err
	}
	return p.decode(&header, stored)
}

// decode takes the page that nextPage has returned.
func (p *Pages) decode(header *pageHeader, stored []byte) (err error) {
	page := p.memoryFor(header)
	p.snappy = snappy.Decoder{}
	switch header.Type {
	case format.DictionaryPage:
		err = p.decodeDictionary(page, stored, int(header.Size), int(header.Dictionary.V.NumValues))
	case format.DataPageV2:
		err = p.decodeVersion2(page, stored, int(header.Size), &header.DataV2.V)
	default:
		err = p.decodeVersion1(page, stored, int(header.Size), &header.Data.V)
	}
	err = cmp.Or(p.snappy.Finish(), err)
	if err == nil && !page.isKnown && page != &p.ownData && page != &p.ownDictionary {
		p.Cache.complete(page, header)
	}
	return err
}

// memoryFor returns the latest page as it was decoded before, or else where to decode it.
func (p *Pages) memoryFor(header *pageHeader) *unpacked {
	end := p.chunk.offset + int64(len(p.chunk.Data)-len(p.rest))
	if known := p.known.find(end, header); known != nil {
		return known
	}
	// Text that is not compressed is used where it is stored, and so does not outlast its chunk.
	if header.isCompressed() && p.chunk.about.Codec != format.Uncompressed {
		if cached := p.Cache.add(end, int(header.Size)); cached != nil {
			return cached
		}
	}
	if header.Type == format.DictionaryPage {
		return &p.ownDictionary
	}
	return &p.ownData
}

func isIndexed(encoding format.Encoding) bool {
	return encoding == format.PlainDictionary || encoding == format.RLEDictionary //nolint:staticcheck // writers still use the old name
}

// unpack returns the text of a data page.
func (p *Pages) unpack(page *unpacked, stored []byte, size int) (pageText, error) {
	if p.chunk.about.Codec == format.Uncompressed {
		return pageText{bytes: stored}, nil
	}
	return page.start(p.chunk.about.Codec, stored, size, &p.snappy)
}

func (p *Pages) decodeDictionary(page *unpacked, stored []byte, size, count int) error {
	p.hasDictionary = true
	p.dictionary = &page.values
	p.dictionarySize = count
	if size == 0 {
		stored = nil
	}
	text, err := page.start(p.chunk.about.Codec, stored, size, &p.snappy)
	if err != nil {
		return err
	}
	return page.decodeValues(p.chunk.Column, format.Plain, text, count)
}

// decodeVersion1 takes a page whose levels are compressed with its values, each after its length.
func (p *Pages) decodeVersion1(page *unpacked, stored []byte, size int, header *dataHeader) error {
	text, err := p.unpack(page, stored, size)
	if err != nil {
		return err
	}
	c := p.chunk.Column
	if c.maxRepetition > 0 && header.RepetitionEncoding != format.RLE || c.maxDefinition > 0 && header.DefinitionEncoding != format.RLE {
		return fmt.Errorf("levels in an encoding of before 2014: %w", errors.ErrUnsupported)
	}
	var repetition, definition []byte
	if c.maxRepetition > 0 {
		repetition = text.cutLevels()
	}
	if c.maxDefinition > 0 {
		definition = text.cutLevels()
	}
	return p.decodeEntries(page, int(header.Values), repetition, definition, header.Encoding, text)
}

func cutByLength(data []byte) (first, rest []byte) {
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:]
}

func (p *Pages) decodeVersion2(page *unpacked, stored []byte, size int, header *dataHeaderV2) (err error) {
	repetition := stored[:header.RepetitionLength]
	definition := stored[len(repetition):][:header.DefinitionLength]
	levels := len(repetition) + len(definition)
	text := pageText{bytes: stored[levels:]}
	if header.IsCompressed.V || !header.IsCompressed.Valid {
		text, err = p.unpack(page, text.bytes, size-levels)
	}
	if err != nil {
		return err
	}
	return p.decodeEntries(page, int(header.Values), repetition, definition, header.Encoding, text)
}

func (p *Pages) decodeEntries(page *unpacked, entries int, repetition, definition []byte, encoding format.Encoding, text pageText) (err error) {
	if entries < 0 || entries > maxRows || int64(entries) > p.chunk.about.Values-p.entries {
		return errWrongRows
	}
	values, err := p.decodeLevels(entries, repetition, definition)
	if err != nil {
		return err
	}
	p.Entries = entries
	p.entries += int64(entries)
	p.present = values
	p.IsIndexed = isIndexed(encoding)
	if !p.IsIndexed {
		p.Values = &page.values
		return page.decodeValues(p.chunk.Column, encoding, text, values)
	}
	p.Values = p.dictionary
	if !p.hasDictionary {
		return errNoDictionary
	}
	p.Indexes, err = decodeIndexes(p.Indexes, text.all(), values, p.dictionarySize)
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
	startsInsideRow := p.entries == 0 && entries > 0 && !p.StartsRow(0)
	p.rows += rows
	if p.rows > p.chunk.rows || startsInsideRow {
		return 0, errWrongRows
	}
	return values, nil
}
