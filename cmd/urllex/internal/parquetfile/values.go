package parquetfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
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
	// hasLengths is set if each value in Text follows its length.
	hasLengths bool
	// longest and leastEdge are about the first so many values, which have been measured.
	// An edge is a first or last byte, and an empty value counts as one of 0.
	measured  int
	longest   int32
	leastEdge byte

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

// Locate sets Starts and Ends even if all values have one width.
func (v *Values) Locate() {
	for i := len(v.Starts); i < v.Count; i++ {
		v.Starts = append(v.Starts, int32(i*v.width))
		v.Ends = append(v.Ends, int32((i+1)*v.width))
	}
}

// AreTrimmed reports whether no value is empty, is over some length, or has a blank or a control byte at an end.
// Starts and Ends must be set.
func (v *Values) AreTrimmed(longest int) bool {
	v.measure(v.Starts, v.Ends)
	return int(v.longest) <= longest && v.leastEdge > ' '
}

// measure takes where the values lie, from the first on.
func (v *Values) measure(starts, ends []int32) {
	text, longest, leastEdge := v.Text, v.longest, uint32(v.leastEdge)
	ends = ends[v.measured:]
	for i, start := range starts[v.measured:][:len(ends)] {
		end := ends[i]
		if start == end {
			leastEdge = 0
			break
		}
		longest = max(longest, end-start)
		leastEdge = min(leastEdge, uint32(text[start]), uint32(text[end-1]))
	}
	v.measured, v.longest, v.leastEdge = len(starts), longest, byte(leastEdge)
}

// appendPlain appends a range of the values in the plain encoding, but with a byte for each boolean.
func (v *Values) appendPlain(dst []byte, from, to int) []byte {
	switch {
	case from == to:
		return dst
	case v.width > 0:
		return append(dst, v.Text[from*v.width:to*v.width]...)
	case v.hasLengths:
		return append(dst, v.Text[v.Starts[from]-4:v.Ends[to-1]]...)
	}
	for i := from; i < to; i++ {
		dst = appendText(dst, v.At(i))
	}
	return dst
}

func (v *Values) decode(c *Column, encoding format.Encoding, text pageText, count int) (err error) {
	v.Count = count
	v.Text = text.bytes
	v.width = c.width()
	v.hasLengths = encoding == format.Plain
	v.Starts = v.Starts[:0]
	v.Ends = v.Ends[:0]
	v.measured, v.longest, v.leastEdge = 0, 0, math.MaxUint8
	stored := c.element.Type.V
	if encoding == format.Plain && stored == format.ByteArray && count > 0 {
		return v.findPlainTexts(text)
	}
	v.Text = text.all()
	switch {
	case count < 0, v.width <= 0 && stored != format.ByteArray:
		return errWrongCount
	case count == 0:
		return nil
	case stored == format.Boolean:
		err = v.decodeBooleans(encoding)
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
func (v *Values) findPlainTexts(page pageText) error {
	text := page.bytes
	if v.Count > len(text)/4 {
		return errWrongCount
	}
	starts := slices.Grow(v.Starts, v.Count)[:v.Count]
	ends := slices.Grow(v.Ends, v.Count)[:v.Count]
	end, ready := 0, 0
	for i := range starts {
		start := end + 4
		if start > ready {
			if start > len(text) {
				return errWrongCount
			}
			ready = page.await(start)
			v.measure(starts[:i], ends[:i]) // while those are in the core's cache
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

func (v *Values) decodeBooleans(encoding format.Encoding) (err error) {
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
