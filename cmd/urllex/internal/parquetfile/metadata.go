package parquetfile

// Some writers keep a second schema in the metadata, with what Parquet's own cannot say,
// such as a time zone. Their readers go by that, so it must gain the added columns too.

import (
	"encoding/json"
	"slices"
	"strings"
)

// extendMetadata leaves out a second schema that it cannot extend.
func extendMetadata(metadata []keyValue, added []*Column) (extended []keyValue) {
	for _, pair := range metadata {
		var err error
		switch {
		case len(added) == 0:
		case pair.Key == arrowKey:
			pair.Value.V, err = extendArrowSchema(pair.Value.V, added)
		case pair.Key == "org.apache.spark.sql.parquet.row.metadata":
			pair.Value.V, err = extendSparkSchema(pair.Value.V, added)
		case slices.Contains([]string{"avro.schema", "parquet.avro.schema", "iceberg.schema"}, pair.Key), strings.HasPrefix(pair.Key, "parquet.proto."):
			continue
		}
		if err == nil {
			extended = append(extended, pair)
		}
	}
	return extended
}

func extendSparkSchema(encoded string, added []*Column) (string, error) {
	type field struct {
		Name     string          `json:"name"`
		Type     json.RawMessage `json:"type"`
		Nullable bool            `json:"nullable"`
		Metadata json.RawMessage `json:"metadata"`
	}
	var schema struct {
		Type   string  `json:"type"`
		Fields []field `json:"fields"`
	}
	if err := json.Unmarshal([]byte(encoded), &schema); err != nil {
		return "", err
	}
	types := map[Kind]string{Text: `"string"`, Integer: `"long"`, Truth: `"boolean"`}
	for _, c := range added {
		schema.Fields = append(schema.Fields, field{c.Name, []byte(types[c.Kind()]), true, []byte("{}")})
	}
	extended, err := json.Marshal(schema)
	return string(extended), err
}
