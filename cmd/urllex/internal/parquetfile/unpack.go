package parquetfile

// Some writers make pages of many megabytes, which no core's cache holds. To find their
// values after decompressing all would wait for memory at each length. So Snappy's pages are
// decompressed a stretch at a time, just ahead of the code that reads them.

import (
	"encoding/binary"

	"github.com/parquet-go/parquet-go/format"

	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile/snappy"
)

// spareRoom follows the text of values, so that a caller can append to that in place.
const spareRoom = 128 << 10

// unpacked is the text of a page, and the values in that.
type unpacked struct {
	buf    []byte
	values Values
	// isKnown is set once a [Cache] has all of the page, which is then only read. It had this header.
	isKnown bool
	header  pageHeader
}

// pageText is what is left of a page's text. Its last bytes may not have been decompressed yet.
type pageText struct {
	bytes []byte
	// decoder is nil if all have.
	decoder *snappy.Decoder
}

// start returns the text of a stored page. The decoder must be finished before that is trusted.
func (u *unpacked) start(codec format.CompressionCodec, stored []byte, size int, decoder *snappy.Decoder) (pageText, error) {
	if u.isKnown {
		return pageText{bytes: u.buf}, nil
	}
	u.buf = withRoom(u.buf[:0], size+spareRoom)[:size]
	switch {
	case len(stored)+size == 0:
		return pageText{bytes: u.buf}, nil
	case codec == format.Snappy:
		decoder.Reset(u.buf, stored)
		return pageText{u.buf, decoder}, nil
	}
	return pageText{bytes: u.buf}, decompress(codec, u.buf, stored)
}

func (u *unpacked) decodeValues(c *Column, encoding format.Encoding, text pageText, count int) error {
	if u.isKnown {
		return nil
	}
	return u.values.decode(c, encoding, text, count)
}

// await decompresses so many bytes, or all if those are fewer. It returns how many are ready.
func (t pageText) await(count int) (ready int) {
	if t.decoder == nil {
		return len(t.bytes)
	}
	return len(t.bytes) - t.decoder.FillBut(len(t.bytes)-count)
}

// all returns the whole text.
func (t pageText) all() []byte {
	t.await(len(t.bytes))
	return t.bytes
}

// cutLevels takes the levels off the front, where they follow their length.
func (t *pageText) cutLevels() (levels []byte) {
	t.await(4)
	t.await(4 + int(binary.LittleEndian.Uint32(t.bytes)))
	levels, t.bytes = cutByLength(t.bytes)
	return levels
}
