package parquetfile

// Levels and a dictionary's indexes are small numbers, stored as runs: of one number
// repeated, or of groups of eight that are packed into bits.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/rle"
)

var errWrongCount = errors.New("a page does not have the values that it claims")

// neededRuns returns the runs that hold so many numbers. The library would take a corrupt
// run at its word, and fill gigabytes.
func neededRuns(runs []byte, count, bitWidth int) ([]byte, error) {
	const mostPadding = 4096
	end := 0
	for count > 0 {
		header, size := binary.Uvarint(runs[end:])
		if size <= 0 || header>>1 > maxRows {
			return nil, errWrongCount
		}
		length := int(header >> 1)
		end += size
		if header&1 == 1 {
			end += length * bitWidth
			length *= 8
		} else if length > 0 {
			end += (bitWidth + 7) / 8
		}
		count -= length
		if count < -mostPadding {
			return nil, errWrongCount
		}
		if missing := end - len(runs); missing > 0 {
			// Some writers leave out the last group's padding.
			if count > 0 || 8*missing > -count*bitWidth {
				return nil, errWrongCount
			}
			runs = append(slices.Clip(runs), make([]byte, missing)...)
		}
	}
	return runs[:end], nil
}

// decodeSmall returns so many numbers up to a limit, or none if that is 0. It may use buf.
func decodeSmall(buf, runs []byte, count int, limit byte) ([]byte, error) {
	if limit == 0 || count == 0 {
		return buf[:0], nil
	}
	encoding := rle.Encoding{BitWidth: bits.Len8(limit)}
	runs, err := neededRuns(runs, count, encoding.BitWidth)
	if err != nil {
		return buf, err
	}
	numbers, err := encoding.DecodeLevels(buf, runs)
	if err != nil {
		return buf, err
	}
	// To count is much faster, and most columns have no NULL.
	if bytes.Count(numbers[:count], []byte{limit}) < count && slices.Max(numbers[:count]) > limit {
		return buf, errors.New("a level is deeper than its schema")
	}
	return numbers[:count], nil
}

// decodeIndexes returns so many indexes into a dictionary. It may use buf.
func decodeIndexes(buf []int32, encoded []byte, count, dictionarySize int) ([]int32, error) {
	if count == 0 {
		return buf[:0], nil
	}
	encoding := rle.Encoding{BitWidth: int(encoded[0])}
	if encoding.BitWidth == 0 && dictionarySize > 0 {
		return append(buf[:0], make([]int32, count)...), nil
	}
	runs, err := neededRuns(encoded[1:], count, encoding.BitWidth)
	if err != nil {
		return buf, err
	}
	indexes, err := encoding.DecodeInt32(buf, runs)
	if err != nil {
		return buf, err
	}
	greatest := uint32(0)
	for _, index := range indexes[:count] {
		greatest = max(greatest, uint32(index))
	}
	if int64(greatest) >= int64(dictionarySize) {
		return buf, errors.New("a value is not in its dictionary")
	}
	return indexes[:count], nil
}

// appendLevels appends their runs after the length of those. It may use buf.
func appendLevels(dst, levels []byte, limit byte, buf *[]byte) []byte {
	if limit == 0 {
		return dst
	}
	encoding := rle.Encoding{BitWidth: bits.Len8(limit)}
	*buf, _ = encoding.EncodeLevels(*buf, levels) // it fails only on a width over 8
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(*buf)))
	return append(dst, *buf...)
}

// appendIndexes appends their width, and their runs. It may use buf.
func appendIndexes(dst []byte, indexes []int32, dictionarySize int, buf *[]byte) []byte {
	encoding := rle.Encoding{BitWidth: max(bits.Len(uint(dictionarySize)), 1)}
	*buf, _ = encoding.EncodeInt32(*buf, indexes) // it fails only on a width over 32
	dst = append(dst, byte(encoding.BitWidth))
	return append(dst, *buf...)
}
