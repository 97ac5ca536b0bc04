package parquetfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// sortOrder is the way in which Parquet compares the values of a type.
type sortOrder uint8

const (
	noOrder sortOrder = iota
	signedOrder
	unsignedOrder
	floatOrder
	bytewiseOrder
	// decimalOrder is that of big-endian numbers in two's complement.
	decimalOrder
)

func (e *element) sortOrder() sortOrder {
	stored := e.Type.V
	annotation, _, _ := strings.Cut(e.annotation(), "(")
	switch isInteger := stored == format.Int32 || stored == format.Int64; {
	case stored == format.Int96:
	case stored == format.Boolean:
		return bytewiseOrder
	case stored == format.Float, stored == format.Double, annotation == "FLOAT16" && e.Length.V == 2 && stored == format.FixedLenByteArray:
		return floatOrder
	case isInteger && annotation == "UINT":
		return unsignedOrder
	case isInteger && slices.Contains([]string{"", "INT", "DECIMAL", "DATE", "TIME", "TIMESTAMP"}, annotation):
		return signedOrder
	case isInteger:
	case annotation == "DECIMAL":
		return decimalOrder
	case slices.Contains([]string{"", "STRING", "ENUM", "JSON", "BSON", "UUID"}, annotation):
		return bytewiseOrder
	}
	return noOrder
}

// bounds finds the least and the greatest of some values.
type bounds struct {
	order    sortOrder
	min, max []byte
	isSet    bool
	hasNaN   bool
}

func (b *bounds) reset(order sortOrder) { *b = bounds{order: order, min: b.min[:0], max: b.max[:0]} }

// addPlain takes values in the plain encoding. Those of width 0 each follow their length.
func (b *bounds) addPlain(values []byte, width int) {
	switch {
	case b.order == noOrder, len(values) == 0:
	case b.order == signedOrder, b.order == unsignedOrder:
		b.addIntegers(values, width)
	case width > 0:
		for value := range slices.Chunk(values, width) {
			b.add(value)
		}
	case b.order == bytewiseOrder:
		b.addTexts(values)
	default:
		for len(values) > 0 {
			var value []byte
			value, values = cutByLength(values)
			b.add(value)
		}
	}
}

func (b *bounds) addTexts(values []byte) {
	least, values := cutByLength(values)
	greatest := least
	low := headOf(least)
	high := low
	for len(values) > 0 {
		var value []byte
		value, values = cutByLength(values)
		if head := headOf(value); head <= low && bytes.Compare(value, least) < 0 {
			low, least = head, value
		} else if head >= high && bytes.Compare(value, greatest) > 0 {
			high, greatest = head, value
		}
	}
	b.add(least)
	b.add(greatest)
}

// headOf returns the first eight bytes of a text as a number. The text with the lesser head sorts first.
func headOf(text []byte) uint64 {
	if len(text) >= 8 {
		return binary.BigEndian.Uint64(text)
	}
	var padded [8]byte
	copy(padded[:], text)
	return binary.BigEndian.Uint64(padded[:])
}

func (b *bounds) addIntegers(values []byte, width int) {
	var flip uint64 // does what rank would
	if b.order == signedOrder {
		flip = signBit
	}
	least, greatest := 0, 0
	low := leftAligned(values[:width]) ^ flip
	high := low
	for at := width; at < len(values); at += width {
		if rank := leftAligned(values[at:at+width]) ^ flip; rank < low {
			low, least = rank, at
		} else if rank > high {
			high, greatest = rank, at
		}
	}
	b.add(values[least:][:width])
	b.add(values[greatest:][:width])
}

func (b *bounds) add(value []byte) {
	switch {
	case b.order == floatOrder && isNaN(value):
		b.hasNaN = true
	case !b.isSet:
		b.isSet = true
		b.min = append(b.min, value...)
		b.max = append(b.max, value...)
	case b.compare(value, b.min) < 0:
		b.min = append(b.min[:0], value...)
	case b.compare(value, b.max) > 0:
		b.max = append(b.max[:0], value...)
	}
}

func (b *bounds) compare(x, y []byte) int {
	switch b.order {
	case bytewiseOrder:
		return bytes.Compare(x, y)
	case decimalOrder:
		return compareDecimals(x, y)
	default:
		return cmp.Compare(b.rank(x), b.rank(y))
	}
}

const signBit = 1 << 63

// leftAligned returns a number's bits with its sign in the highest one.
func leftAligned(value []byte) uint64 {
	switch len(value) {
	case 8:
		return binary.LittleEndian.Uint64(value)
	case 4:
		return uint64(binary.LittleEndian.Uint32(value)) << 32
	}
	return uint64(binary.LittleEndian.Uint16(value)) << 48
}

// rank maps a number to an unsigned one that sorts as it does.
func (b *bounds) rank(value []byte) uint64 {
	word := leftAligned(value)
	switch {
	case b.order == unsignedOrder:
		return word
	case b.order == floatOrder && word >= signBit:
		return ^word
	}
	return word ^ signBit
}

func isNaN(value []byte) bool {
	infinity := math.Float64bits(math.Inf(1))
	switch len(value) {
	case 4:
		infinity = 0x7f80 << 48
	case 2:
		infinity = 0x7c00 << 48
	}
	return leftAligned(value)&^signBit > infinity
}

// signExtension returns the byte that may be put in front of a decimal without changing it.
func signExtension(decimal []byte) byte {
	if len(decimal) > 0 && decimal[0] >= 0x80 {
		return 0xff
	}
	return 0
}

func compareDecimals(x, y []byte) int {
	sign := signExtension(x)
	if other := signExtension(y); sign != other {
		return cmp.Compare(other, sign)
	}
	if len(x) < len(y) {
		return -compareDecimals(y, x)
	}
	for ; len(x) > len(y); x = x[1:] {
		if x[0] != sign {
			return cmp.Compare(x[0], sign)
		}
	}
	return bytes.Compare(x, y)
}

// longestBound keeps the footer small. Arrow's writer has the same limit.
const longestBound = 4096

// statistics leaves the bounds out beside a NaN, since readers that sort it last would skip its row.
func (b *bounds) statistics(nulls int64) statistics {
	s := statistics{Nulls: thrift.New(nulls)}
	if !b.isSet || b.hasNaN || max(len(b.min), len(b.max)) > longestBound {
		return s
	}
	// The format wants a zero to be negative as the least value, and positive as the greatest.
	if b.order == floatOrder && leftAligned(b.min)&^signBit == 0 {
		b.min[len(b.min)-1] = 0x80
	}
	if b.order == floatOrder && leftAligned(b.max)&^signBit == 0 {
		b.max[len(b.max)-1] = 0
	}
	s.Min.Set(string(b.min))
	s.Max.Set(string(b.max))
	s.MinIsExact.Set(true)
	s.MaxIsExact.Set(true)
	return s
}

// copiedStatistics returns those that stay true in a file that declares the usual order for each column.
func (f *File) copiedStatistics(c *Column, s statistics) statistics {
	order := c.element.sortOrder()
	// No writer has compared signed integers in another way.
	isUsual := order == signedOrder
	if orders := f.footer.ColumnOrders; len(orders) == len(f.Columns) {
		isUsual = order != noOrder && orders[c.index].Value != nil
	}
	if !isUsual {
		return statistics{Nulls: s.Nulls, Distinct: s.Distinct}
	}
	s.OldMin.Reset()
	s.OldMax.Reset()
	return s
}
