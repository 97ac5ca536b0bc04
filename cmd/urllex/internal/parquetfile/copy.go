package parquetfile

import (
	"bytes"
	"errors"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/format"
)

// checkStored checks the headers and checksums of a chunk's pages, and reports whether the chunk may
// be copied as it is stored. It may not if its dictionary has an entry that no row uses, as that could be
// a value of a row that is dropped from another group. Only pages of indexes are decompressed for that.
// Nor may it if the headers and the footer disagree: only decoding tells a careless writer from damage.
func (p *Pages) checkStored(c *Chunk) (canCopy bool, err error) {
	var found findings
	for p.Reset(c); len(p.rest) > 0 && err == nil && !found.isDoubtful; {
		err = p.checkPage(&found)
	}
	if err != nil {
		return false, c.Column.corrupt(err)
	}
	hasRows := p.entries == int64(c.rows) || p.entries > int64(c.rows) && c.Column.IsInList()
	return !found.isDoubtful && found.unused == 0 && found.size == c.about.Size && p.entries == c.about.Values && hasRows, nil
}

// findings are what the pages of a chunk have shown so far.
type findings struct {
	size       int64
	isDoubtful bool
	// These are about the entries of the dictionary.
	isUsed []bool
	unused int
}

func (p *Pages) checkPage(found *findings) (err error) {
	defer recoverAs(&err)
	before := len(p.rest)
	header, stored, err := p.nextPage()
	if err != nil {
		return err
	}
	found.size += int64(before-len(p.rest)-len(stored)) + int64(header.Size)
	if header.Type == format.DictionaryPage {
		count, width := int(header.Dictionary.V.NumValues), p.chunk.Column.width()
		found.isDoubtful = count < 0 || width == 0 && count > int(header.Size)/4 || width != 0 && int64(count)*int64(width) != int64(header.Size)
		if !found.isDoubtful {
			p.hasDictionary, p.dictionarySize = true, count
			found.isUsed, found.unused = make([]bool, count), count
		}
		return nil
	}
	entries, encoding := header.entries()
	found.isDoubtful = entries < 0 || !slices.Contains(p.chunk.about.Encodings, encoding) || isIndexed(encoding) && !p.hasDictionary
	if !isIndexed(encoding) || found.unused == 0 {
		p.entries += int64(entries)
		return nil
	}
	if err := p.decode(&header, stored); err != nil {
		return err
	}
	for _, index := range p.Indexes {
		if !found.isUsed[index] {
			found.isUsed[index] = true
			found.unused--
		}
	}
	return nil
}

// checkSize holds a page's size to what can be told without decompressing it.
func checkSize(codec format.CompressionCodec, header *pageHeader, stored []byte) error {
	size := int(header.Size)
	if v2 := &header.DataV2.V; header.Type == format.DataPageV2 {
		levels := int(v2.RepetitionLength) + int(v2.DefinitionLength)
		if min(v2.RepetitionLength, v2.DefinitionLength, v2.Nulls, v2.Rows) < 0 || levels > min(size, len(stored)) || max(v2.Nulls, v2.Rows) > v2.Values {
			return errWrongSize
		}
		size, stored = size-levels, stored[levels:]
		if !header.isCompressed() {
			codec = format.Uncompressed
		}
	}
	length := size
	switch {
	case codec == format.Uncompressed, len(stored) == 0:
		length = len(stored)
	case codec == format.Snappy:
		var err error
		length, err = s2.DecodedLen(stored)
		if err != nil {
			return errWrongSize
		}
	case codec == format.Zstd && !bytes.HasPrefix(stored, []byte("\x28\xb5\x2f\xfd")),
		codec == format.Gzip && !bytes.HasPrefix(stored, []byte("\x1f\x8b")):
		return errors.New("a page is not compressed as its column claims")
	}
	if length != size {
		return errWrongSize
	}
	return nil
}

// dropPageStatistics rewrites, in place, the page headers of a chunk that has been checked.
// Nothing says which values their statistics were taken from, and readers go by the footer's.
func (c *Chunk) dropPageStatistics() {
	end := 0
	c.about.Size = 0
	c.about.DataOffset = 0
	c.about.DictionaryOffset.Reset()
	for rest := c.Data; len(rest) > 0; {
		var header pageHeader
		length, _ := decodeThrift(rest, &header)
		encoded := encodeThrift(&header)
		if len(encoded) >= length {
			encoded = rest[:length]
		}
		end += copy(c.Data[end:], encoded)
		end += copy(c.Data[end:], rest[length:][:header.StoredSize])
		rest = rest[length+int(header.StoredSize):]
		c.about.Size += int64(len(encoded)) + int64(header.Size)
		if header.Type == format.DictionaryPage {
			c.about.DictionaryOffset.Set(0)
			c.about.DataOffset = int64(end)
		}
	}
	c.Data = c.Data[:end]
	c.about.StoredSize = int64(end)
}
