package parquetfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

// metadata is that of a file, or of a field in Arrow's schema.
type metadata []keyValue

func newPair(key, value string) keyValue { return keyValue{key, thrift.New(value)} }

func (m metadata) find(key string) int {
	return slices.IndexFunc(m, func(pair keyValue) bool { return pair.Key == key })
}

func (m metadata) has(key string) bool { return m.find(key) >= 0 }

func (m metadata) value(key string) string {
	if i := m.find(key); i >= 0 {
		return m[i].Value.V
	}
	return ""
}

// without returns a copy that lacks some pairs.
func (m metadata) without(isLeftOut func(keyValue) bool) metadata {
	return slices.DeleteFunc(slices.Clone(m), isLeftOut)
}

// readMetadata joins the footer's metadata with that in Arrow's schema, which pyarrow prefers.
// Like Arrow, it ignores a schema that does not fit the columns.
func (f *File) readMetadata() {
	all := metadata(f.footer.Metadata)
	if schema, err := decodeArrowSchema(all.value(arrowKey)); err == nil && f.tree.fitsArrow(schema.fields) {
		f.hasArrowSchema = true
		f.tree.attachArrow(schema.fields)
		all = append(schema.metadata, all...)
	}
	isSeen := map[string]bool{arrowKey: true, pandasKey: true}
	for _, pair := range all {
		if !isSeen[pair.Key] {
			f.metadata = append(f.metadata, pair)
		}
		isSeen[pair.Key] = true
	}
	f.pandas = decodePandas(all.value(pandasKey))
	if r := f.pandas.rangeIndex(); r != nil && r.fits(f.footer.Rows) {
		f.rangeIndex = r
	}
}

// These find, by its key, metadata of any writer that is true only of the same bytes, or of the same rows.
var (
	aboutBytes = regexp.MustCompile(`(?i)content.defined|checksum|fingerprint|digest|(^|[^a-z])(sha.?\d+|md5|crc\d*|(content|data|file).?hash)($|[^a-z])`)
	aboutRows  = regexp.MustCompile(`(?i)(^|[^a-z])(n|num|number.?of|total).?(rows|records|examples|row.?groups)|(row|record)s?.?count|^(rows|records|count)$`)
)

// forOtherRows returns what stays true of a pair when rows are dropped, or joined by those of another file.
func forOtherRows(pair keyValue) (_ keyValue, isTrue bool) {
	switch pair.Key {
	case geoKey:
		pair.Value.V, isTrue = geoWithoutExtents(pair.Value.V)
	case huggingFaceKey:
		pair.Value.V, isTrue = huggingFaceFeatures(pair.Value.V, nil)
	default:
		isTrue = !aboutRows.MatchString(pair.Key)
	}
	return pair, isTrue
}

// mergeMetadata returns what is true of the rows of two files.
func mergeMetadata(earlier, later metadata) (merged metadata) {
	for _, pair := range earlier {
		i := later.find(pair.Key)
		if i < 0 {
			continue
		}
		pair, isTrue := forOtherRows(pair)
		other, _ := forOtherRows(later[i])
		if pair.Key == sparkVersionKey {
			// The oldest version tells Spark the calendar, on which the files agree.
			merged = append(merged, newPair(pair.Key, min(pair.Value.V, other.Value.V)))
		} else if isTrue && pair == other {
			merged = append(merged, pair)
		}
	}
	return merged
}

// mended returns what is true of the output. A second schema gains the added columns, as its readers go by it, or else is left out.
func (m metadata) mended(added []*Column, hasSameRows bool) (mended metadata) {
	for _, pair := range m {
		isTrue := !aboutBytes.MatchString(pair.Key)
		if isTrue && !hasSameRows {
			pair, isTrue = forOtherRows(pair)
		}
		switch {
		case !isTrue:
		case pair.Key == huggingFaceKey:
			pair.Value.V, isTrue = huggingFaceFeatures(pair.Value.V, added)
		case len(added) == 0:
		case pair.Key == sparkSchemaKey:
			pair.Value.V, isTrue = extendSparkSchema(pair.Value.V, added)
		case slices.Contains([]string{"avro.schema", "parquet.avro.schema", "iceberg.schema", "thrift.descriptor"}, pair.Key), strings.HasPrefix(pair.Key, "parquet.proto."):
			isTrue = false
		}
		if isTrue {
			mended = append(mended, pair)
		}
	}
	return mended
}

// noteMeanings gives each outermost column what the metadata says of its values, so that files which differ in it do not merge.
func (m metadata) noteMeanings(columns []*node) {
	features := objectOf(featuresOf(m.value(huggingFaceKey)))
	geometries := objectOf(objectOf(m.value(geoKey))["columns"])
	for _, n := range columns {
		n.meanings = map[string]string{}
		for topic, meaning := range map[string]string{
			"calendar":          m.sparkCalendar(n),
			"class labels":      classLabels(features[n.element.Name]),
			"coordinate system": coordinateSystem(geometries[n.element.Name]),
		} {
			if meaning != "" {
				n.meanings[topic] = meaning
			}
		}
	}
}
