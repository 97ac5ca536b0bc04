package parquetfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/format"
)

// Values holds those of any type as bytes, with numbers in little-endian order.
type Values struct {
	Count int
	// Text is the page itself, unless its encoding hides the values.
	Text []byte
	// Starts and Ends say where in that they are, unless all have one width.
	Starts, Ends []int32
	width        int

	decoded []byte
	offsets []uint32
}

// At returns a value.
func (v *Values) At(i int) []byte {
	if v.width > 0 {
		return v.Text[i*v.width:][:v.width]
	}
	return v.Text[v.Starts[i]:v.Ends[i]]
}

func (v *Values) decode(c *Column, encoding format.Encoding, encoded []byte, count int) (err error) {
	v.Count = count
	v.Text = encoded
	v.width = c.width()
	v.Starts = v.Starts[:0]
	v.Ends = v.Ends[:0]
	switch stored := c.element.Type.V; {
	case count < 0, v.width <= 0 && stored != format.ByteArray:
		return errWrongCount
	case count == 0:
		return nil
	case stored == format.Boolean:
		err = v.decodeTruths(encoding)
	case encoding == format.Plain && stored == format.ByteArray:
		return v.findPlainTexts()
	case encoding == format.Plain:
	case encoding == format.ByteStreamSplit && v.width > 0:
		err = v.joinStreams()
	default:
		err = v.decodeDeltas(stored, encoding)
	}
	if err == nil && v.width > 0 && len(v.Text)/v.width < count {
		return errWrongCount
	}
	return err
}

// findPlainTexts leaves each where it lies, after its length.
func (v *Values) findPlainTexts() error {
	text := v.Text
	if v.Count > len(text)/4 {
		return errWrongCount
	}
	starts := slices.Grow(v.Starts, v.Count)[:v.Count]
	ends := slices.Grow(v.Ends, v.Count)[:v.Count]
	end := 0
	for i := range starts {
		start := end + 4
		if start > len(text) {
			return errWrongCount
		}
		length := binary.LittleEndian.Uint32(text[end:])
		if length > uint32(len(text)-start) {
			return errWrongCount
		}
		end = start + int(length)
		starts[i] = int32(start)
		ends[i] = int32(end)
	}
	v.Starts = starts
	v.Ends = ends
	return nil
}

func (v *Values) decodeTruths(encoding format.Encoding) (err error) {
	switch encoding {
	case format.RLE:
		runs, _ := cutByLength(v.Text)
		v.decoded, err = decodeSmall(v.decoded, runs, v.Count, 1)
	case format.Plain:
		v.decoded = v.decoded[:0]
		for i := range min(v.Count, 8*len(v.Text)) {
			v.decoded = append(v.decoded, v.Text[i/8]>>(i%8)&1)
		}
	default:
		return unsupported(encoding)
	}
	v.Text = v.decoded
	return err
}

// joinStreams takes the first bytes of all values, then the second ones, and so on.
func (v *Values) joinStreams() error {
	if len(v.Text)/v.width != v.Count {
		return errWrongCount
	}
	v.decoded = v.decoded[:0]
	for i := range v.Count {
		for stream := range v.width {
			v.decoded = append(v.decoded, v.Text[stream*v.Count+i])
		}
	}
	v.Text = v.decoded
	return nil
}

func (v *Values) decodeDeltas(stored format.Type, encoding format.Encoding) (err error) {
	if encoding != format.DeltaBinaryPacked && encoding != format.DeltaLengthByteArray && encoding != format.DeltaByteArray {
		return unsupported(encoding)
	}
	if deltaCount(v.Text) != uint64(v.Count) {
		return errWrongCount
	}
	switch {
	case encoding == format.DeltaBinaryPacked && stored == format.Int32:
		v.decoded, err = decodeNumbers(v.decoded, v.Text, new(delta.BinaryPackedEncoding).DecodeInt32)
	case encoding == format.DeltaBinaryPacked && stored == format.Int64:
		v.decoded, err = decodeNumbers(v.decoded, v.Text, new(delta.BinaryPackedEncoding).DecodeInt64)
	case encoding == format.DeltaByteArray && stored == format.FixedLenByteArray:
		v.decoded, err = new(delta.ByteArrayEncoding).DecodeFixedLenByteArray(v.decoded[:0], v.Text, v.width)
	case encoding == format.DeltaByteArray && stored == format.ByteArray:
		err = v.takeTexts(new(delta.ByteArrayEncoding).DecodeByteArray(v.decoded[:0], v.Text, v.offsets[:0]))
	case encoding == format.DeltaLengthByteArray && stored == format.ByteArray:
		err = v.takeTexts(new(delta.LengthByteArrayEncoding).DecodeByteArray(v.decoded[:0], v.Text, v.offsets[:0]))
	default:
		return unsupported(encoding)
	}
	v.Text = v.decoded
	return err
}

// deltaCount returns the third number of the header, for which the library sets memory aside.
func deltaCount(encoded []byte) (count uint64) {
	for range 3 {
		var size int
		count, size = binary.Uvarint(encoded)
		encoded = encoded[max(size, 0):]
	}
	return count
}

func decodeNumbers[T int32 | int64](buf, encoded []byte, decode func([]T, []byte) ([]T, error)) ([]byte, error) {
	numbers, err := decode(nil, encoded)
	if err != nil {
		return buf, err
	}
	return binary.Append(buf[:0], binary.LittleEndian, numbers)
}

// takeTexts takes what the library's decoders return.
func (v *Values) takeTexts(text []byte, offsets []uint32, err error) error {
	if err != nil {
		return err
	}
	if len(text) > maxPage || len(offsets) != v.Count+1 || !slices.IsSorted(offsets) || int64(offsets[v.Count]) > int64(len(text)) {
		return errWrongCount
	}
	v.decoded = text
	v.offsets = offsets
	for i := range v.Count {
		v.Starts = append(v.Starts, int32(offsets[i]))
		v.Ends = append(v.Ends, int32(offsets[i+1]))
	}
	return nil
}

func unsupported(encoding format.Encoding) error {
	return fmt.Errorf("the encoding %v: %w", encoding, errors.ErrUnsupported)
}
