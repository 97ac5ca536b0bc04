package parquetfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

var convertedNames = map[deprecated.ConvertedType]string{
	deprecated.UTF8: "STRING", deprecated.Enum: "ENUM", deprecated.Json: "JSON", deprecated.Bson: "BSON",
	deprecated.Map: "MAP", deprecated.MapKeyValue: "MAP", deprecated.List: "LIST",
	deprecated.Date: "DATE", deprecated.Interval: "INTERVAL",
	deprecated.TimeMillis: "TIME(MILLIS, UTC)", deprecated.TimeMicros: "TIME(MICROS, UTC)",
	deprecated.TimestampMillis: "TIMESTAMP(MILLIS, UTC)", deprecated.TimestampMicros: "TIMESTAMP(MICROS, UTC)",
	deprecated.Int8: "INT(8)", deprecated.Int16: "INT(16)", deprecated.Int32: "", deprecated.Int64: "",
	deprecated.Uint8: "UINT(8)", deprecated.Uint16: "UINT(16)", deprecated.Uint32: "UINT(32)", deprecated.Uint64: "UINT(64)",
}

// annotation says what the stored values mean, in the same words whether the writer gave a logical
// type or an older, converted one. It is empty if they mean what their physical type does.
func (e *element) annotation() string {
	switch logical := e.Logical.V.Value.(type) {
	case nil:
	case *format.IntType:
		if !logical.IsSigned {
			return fmt.Sprintf("UINT(%d)", logical.BitWidth)
		} else if logical.BitWidth < 32 {
			return fmt.Sprintf("INT(%d)", logical.BitWidth)
		}
		return ""
	case *format.DecimalType:
		return fmt.Sprintf("DECIMAL(%d, %d)", logical.Precision, logical.Scale)
	case *format.TimeType:
		return timeAnnotation("TIME", logical.Unit, logical.IsAdjustedToUTC)
	case *format.TimestampType:
		return timeAnnotation("TIMESTAMP", logical.Unit, logical.IsAdjustedToUTC)
	case *format.NullType:
		return "NULL"
	default:
		return logical.String()
	}
	switch name, isKnown := convertedNames[e.Converted.V]; {
	case !e.Converted.Valid:
		return ""
	case isKnown:
		return name
	case e.Converted.V == deprecated.Decimal:
		return fmt.Sprintf("DECIMAL(%d, %d)", e.Precision.V, e.Scale.V)
	}
	return fmt.Sprint("converted type ", int(e.Converted.V))
}

func timeAnnotation(name string, unit format.TimeUnit, isUTC bool) string {
	zone := "local"
	if isUTC {
		zone = "UTC"
	}
	return fmt.Sprintf("%s(%v, %s)", name, unit.Value, zone)
}

// Kind tells what the column's values mean. Bytes with no annotation count as text, as old writers stored it so.
func (c *Column) Kind() Kind {
	annotation, _, _ := strings.Cut(c.element.annotation(), "(")
	stored := c.element.Type.V
	switch isInteger := stored == format.Int32 || stored == format.Int64; {
	case annotation == "NULL":
		return Null
	case isInteger && annotation == "UINT":
		return Unsigned
	case isInteger && (annotation == "" || annotation == "INT"):
		return Integer
	case stored == format.ByteArray && (annotation == "" || annotation == "STRING" || annotation == "ENUM" || annotation == "JSON"):
		return Text
	case annotation != "":
	case stored == format.Float, stored == format.Double:
		return Real
	case stored == format.Boolean:
		return Boolean
	}
	return Other
}

// IsBareBytes reports whether the column holds bytes with no annotation, which need not be text.
func (c *Column) IsBareBytes() bool {
	return c.element.Type.V == format.ByteArray && c.element.annotation() == ""
}

// IsFixedBytes is [Column.IsBareBytes] for values that all have one length. They can be read as text, but not changed.
func (c *Column) IsFixedBytes() bool {
	return c.element.Type.V == format.FixedLenByteArray && c.element.annotation() == ""
}

// IsMapKey reports whether the column holds the keys of a map, of which no row may have one twice.
func (c *Column) IsMapKey() bool {
	n := len(c.Path)
	return c.IsInList() && n > 2 && c.Path[n-1] == "key" && slices.Contains([]string{"key_value", "map", "entries"}, c.Path[n-2])
}

// TypeName returns a short name for a message.
func (c *Column) TypeName() string {
	if name, _, _ := strings.Cut(c.element.annotation(), "("); name != "" {
		return name
	}
	return c.element.Type.V.String()
}
