package parquetfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

func TestIndexesAndTextsComeInAnyOrder(t *testing.T) {
	for _, steps := range []string{"iii", "nit", "tin", "itit", "nnn"} {
		var b Builder
		b.Reset(NewColumn("host", Text), &Chunk{})
		b.Intern([]byte("unused"))
		var want []string
		for _, step := range steps {
			switch step {
			case 'i':
				b.AddIndex(b.Intern([]byte("interned")))
			case 't':
				b.AddText([]byte("text"))
			default:
				b.AddNull()
			}
			want = append(want, map[rune]string{'i': "interned", 't': "text"}[step])
		}
		chunk := b.Finish()
		chunk.rows = len(want)
		got, err := new(Pages).AppendCells(nil, &chunk)
		if err != nil || !slices.Equal(got, want) || bytes.Contains(chunk.Data, []byte("unused")) {
			t.Errorf("%s: got %q, %v, from %q", steps, got, err, chunk.Data)
		}
	}
}

func littleEndian[T int32 | uint16 | float32 | float64](values ...T) (encoded []string) {
	for _, value := range values {
		one, _ := binary.Append(nil, binary.LittleEndian, value)
		encoded = append(encoded, string(one))
	}
	return encoded
}

func TestBounds(t *testing.T) {
	minusZero := math.Copysign(0, -1)
	for name, c := range map[string]struct {
		order        sortOrder
		values, want []string
	}{
		"signed":    {signedOrder, littleEndian[int32](1, -5, 256, 0), littleEndian[int32](-5, 256)},
		"unsigned":  {unsignedOrder, littleEndian[int32](1, -5, 256), littleEndian[int32](1, -5)},
		"floats":    {floatOrder, littleEndian(-1, math.Inf(1), -2), littleEndian(-2, math.Inf(1))},
		"zero":      {floatOrder, littleEndian(0.0), littleEndian(minusZero, 0)},
		"minus 0":   {floatOrder, littleEndian(float32(minusZero)), littleEndian(float32(minusZero), 0)},
		"NaN":       {floatOrder, littleEndian(1, float32(math.NaN())), nil},
		"halves":    {floatOrder, littleEndian[uint16](0x3c00, 0xc000, 0xbc00, 0x7c00), littleEndian[uint16](0xc000, 0x7c00)},
		"half NaN":  {floatOrder, littleEndian[uint16](0x3c00, 0xfe00), nil},
		"decimals":  {decimalOrder, []string{"\x7f", "\x00\x80", "\x80", "\xff\x7f", "\xff"}, []string{"\xff\x7f", "\x00\x80"}},
		"texts":     {bytewiseOrder, []string{"z", "é", "", "a"}, []string{"", "é"}},
		"long text": {bytewiseOrder, []string{"a", string(make([]byte, longestBound+1))}, nil},
		"no order":  {noOrder, []string{"a"}, nil},
	} {
		var plain []byte
		width := len(c.values[0])
		for _, value := range c.values {
			if c.order == decimalOrder || c.order == bytewiseOrder {
				plain, width = appendText(plain, []byte(value)), 0
			} else {
				plain = append(plain, value...)
			}
		}
		b := bounds{order: c.order}
		b.addPlain(plain, width)
		var got []string
		if s := b.statistics(0); s.Min.Valid {
			got = []string{s.Min.V, s.Max.V}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestDecimalsAreWidened(t *testing.T) {
	stored := func(as format.Type) *Column {
		decimal := format.LogicalType{Value: &format.DecimalType{Precision: 5}}
		return &Column{element: element{Type: thrift.New(as), Length: thrift.New[int32](5), Logical: thrift.New(decimal)}}
	}
	minus258 := map[format.Type]string{
		format.Int32: "\xfe\xfe\xff\xff", format.FixedLenByteArray: "\xff\xff\xff\xfe\xfe", format.Int64: "\xfe\xfe\xff\xff\xff\xff\xff\xff",
	}
	for from, value := range minus258 {
		for to, want := range minus258 {
			if got := appendDecimal(nil, []byte(value), stored(from), stored(to)); len(want) > len(value) && string(got) != want {
				t.Errorf("%v as %v is %q", from, to, got)
			}
		}
	}
}
