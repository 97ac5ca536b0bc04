package parquetfile

// parquet-go's codecs are not told a page's size, and on corrupt data some grow their
// buffer without end. So the libraries behind them are called directly.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// Neither fails with these options.
var (
	zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
		return decoder
	})
	zstdEncoder = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true))
		return encoder
	})
)

var errWrongSize = errors.New("a page does not have the size that it claims")

// decompress fills all of page. Snappy is not among its codecs, as that is decoded by stretches.
func decompress(codec format.CompressionCodec, page, stored []byte) (err error) {
	length := 0
	switch codec {
	case format.Uncompressed:
		length = len(stored)
		copy(page, stored)
	case format.Zstd:
		var filled []byte
		filled, err = zstdDecoder().DecodeAll(stored, page[:0])
		length = len(filled)
	case format.Lz4Raw:
		length, err = lz4.UncompressBlock(stored, page)
	case format.Brotli:
		length, err = fill(page, brotli.NewReader(bytes.NewReader(stored)))
	case format.Gzip:
		var r io.Reader
		r, err = gzip.NewReader(bytes.NewReader(stored))
		if err == nil {
			length, err = fill(page, r)
		}
	default:
		return fmt.Errorf("the compression %v; write it again with Snappy or zstd: %w", codec, errors.ErrUnsupported)
	}
	if err == nil && length != len(page) {
		return errWrongSize
	}
	return err
}

// fill reads on to the end, where the checksum is.
func fill(page []byte, r io.Reader) (length int, err error) {
	length, err = io.ReadFull(r, page)
	if err != nil {
		return length, err
	}
	surplus, err := io.Copy(io.Discard, io.LimitReader(r, 1))
	return length + int(surplus), err
}

// compress takes a codec that has been read, and may use buf.
func compress(codec format.CompressionCodec, buf, page []byte) []byte {
	var w io.WriteCloser
	stored := bytes.NewBuffer(buf[:0])
	switch codec {
	case format.Snappy:
		buf = withRoom(buf[:0], s2.MaxEncodedLen(len(page)))
		return s2.EncodeSnappy(buf[:cap(buf)], page)
	case format.Zstd:
		return zstdEncoder().EncodeAll(page, buf[:0])
	case format.Lz4Raw:
		buf = slices.Grow(buf[:0], lz4.CompressBlockBound(len(page)))
		length, _ := lz4.CompressBlock(page, buf[:cap(buf)], nil) // it has room for the worst case
		return buf[:length]
	case format.Brotli:
		w = brotli.NewWriterLevel(stored, 4)
	case format.Gzip:
		w = gzip.NewWriter(stored)
	default:
		return append(buf[:0], page...)
	}
	_, _ = w.Write(page) // a buffer takes all
	_ = w.Close()
	return stored.Bytes()
}
