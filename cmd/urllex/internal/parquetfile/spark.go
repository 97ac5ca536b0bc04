package parquetfile

import (
	"encoding/json"
	"strings"

	"github.com/parquet-go/parquet-go/format"
)

const (
	sparkSchemaKey  = "org.apache.spark.sql.parquet.row.metadata"
	sparkVersionKey = "org.apache.spark.version"
	sparkZoneKey    = "org.apache.spark.timeZone"
)

func extendSparkSchema(encoded string, added []*Column) (extended string, ok bool) {
	schema := objectOf(encoded)
	var fields []json.RawMessage
	if json.Unmarshal(schema["fields"], &fields) != nil {
		return "", false
	}
	types := map[Kind]string{Text: "string", Integer: "long", Boolean: "boolean"}
	for _, c := range added {
		fields = append(fields, toJSON(jsonObject{
			"name": toJSON(c.Name), "type": toJSON(types[c.Kind()]), "nullable": toJSON(true), "metadata": toJSON(jsonObject{}),
		}))
	}
	schema["fields"] = toJSON(fields)
	return string(toJSON(schema)), true
}

// sparkCalendar returns the one in which Spark reads the dates and times under a node, or nothing if it has none.
// Old versions of Spark wrote early dates in the Julian calendar, and newer ones do if they are told to.
func (m metadata) sparkCalendar(n *node) (calendar string) {
	for _, leaf := range n.leaves() {
		annotation := leaf.element.annotation()
		key, since := "org.apache.spark.legacyDateTime", "3.0.0"
		if leaf.element.Type.V == format.Int96 {
			key, since = "org.apache.spark.legacyINT96", "3.1.0"
		} else if annotation != "DATE" && (!strings.HasPrefix(annotation, "TIMESTAMP") || !strings.HasSuffix(annotation, "UTC)")) {
			continue
		}
		switch {
		case !m.has(sparkVersionKey), m.value(sparkVersionKey) >= since && !m.has(key):
			calendar += " Gregorian"
		case annotation == "DATE":
			calendar += " Spark's legacy one"
		default:
			calendar += " Spark's legacy one (" + m.value(sparkZoneKey) + ")"
		}
	}
	return strings.TrimSpace(calendar)
}
