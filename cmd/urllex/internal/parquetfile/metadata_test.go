package parquetfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const (
	namedRange  = `{"index_columns":[{"kind":"range","name":"id","start":9,"stop":2,"step":-3}],"columns":[],"attributes":{"a":NaN}}`
	features    = `{"info":{"features":{"url":{"dtype":"string","_type":"Value"}}},"fingerprint":"1"}`
	geo         = `{"columns":{"url":{"bbox":[0,0,1,1],"encoding":"WKB","geometry_types":["Point"]}}}`
	sparkSchema = `{"fields":[{"name":"url","type":"string"}],"type":"struct"}`
)

func fileWithMetadata(m ...keyValue) []byte {
	return makeFile([]shape{{name: "url"}}, map[string][]cell{"url": {{urls[0]}, {urls[1]}, {urls[2]}}}, 2, m)
}

func dropsSecondRow(row int) bool { return row != 1 }

func TestMetadataIsMended(t *testing.T) {
	drop, add := job{keeps: dropsSecondRow}, job{added: []*Column{NewColumn("n", Integer)}}
	for _, c := range []struct {
		job              job
		key, value, want string
	}{
		{drop, geoKey, geo, `{"columns":{"url":{"encoding":"WKB","geometry_types":[]}}}`},
		{add, geoKey, geo, geo},
		{add, huggingFaceKey, features, `{"info":{"features":{"url":{"dtype":"string","_type":"Value"},"n":{"dtype":"int64","_type":"Value"}}}}`},
		{add, sparkSchemaKey, sparkSchema, `{"fields":[{"name":"url","type":"string"},{"metadata":{},"name":"n","nullable":true,"type":"long"}],"type":"struct"}`},
		{add, "parquet.avro.schema", "{}", ""},
		{add, "num_rows", "3", "3"},
		{drop, "num_rows", "3", ""},
		{add, "content_defined_chunking", "{}", ""},
		{drop, "licence", "see x://licence", "see x://licence"},
		{drop, "worst", "see " + urls[1], ""},
		{drop, "worst", `["x:\/\/1."]`, ""},
	} {
		if got := open(t, c.job.mustRun(t, fileWithMetadata(newPair(c.key, c.value)))).metadata.value(c.key); got != c.want {
			t.Errorf("%s: got %s, want %s", c.key, got, c.want)
		}
	}
}

func TestMergedFilesKeepWhatTheyAgreeOn(t *testing.T) {
	first := fileWithMetadata(newPair("same", "1"), newPair("other", "1"), newPair("own", "1"), newPair(sparkVersionKey, "3.5.0"))
	second := fileWithMetadata(newPair("other", "2"), newPair("same", "1"), newPair(sparkVersionKey, "3.4.0"))
	want := metadata{newPair("same", "1"), newPair(sparkVersionKey, "3.4.0")}
	if got := open(t, new(job).mustRun(t, first, second)).metadata; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRangeIndexBecomesColumnWhenItMust(t *testing.T) {
	stored := fileWithMetadata(newPair(pandasKey, namedRange))
	for _, c := range []struct {
		job    job
		copies int
		want   []string
	}{
		{job{}, 1, nil},
		{job{}, 2, []string{"9", "6", "3", "9", "6", "3"}},
		{job{keeps: dropsSecondRow}, 1, []string{"9", "3"}},
	} {
		f := open(t, c.job.mustRun(t, slices.Repeat([][]byte{stored}, c.copies)...))
		all, _ := readAll(f)
		var got []string
		for _, label := range all["id"] {
			got = append(got, textOf([]byte(label[0]), Integer))
		}
		if !slices.Equal(got, c.want) || (f.rangeIndex == nil) != (c.want != nil) {
			t.Errorf("got %q and the index %s, want %q", got, f.pandas.IndexColumns, c.want)
		}
	}
}

func TestMergedCategoriesGetWiderIndexes(t *testing.T) {
	var inputs [][]byte
	for file := range 2 {
		s := shape{name: "tag", arrow: arrowField{indexType: arrowInteger(8, true), isOrdered: true}}
		for i := range 100 {
			s.dictionary = append(s.dictionary, fmt.Sprint(file, i))
		}
		inputs = append(inputs, makeFile([]shape{s}, map[string][]cell{"tag": {{s.dictionary[7]}}}, 1, nil))
	}
	if alone := open(t, new(job).mustRun(t, inputs[0])).Columns[0].arrow; alone.indexType != arrowInteger(8, true) || !alone.isOrdered {
		t.Errorf("one file gave %+v", alone)
	}
	if merged := open(t, new(job).mustRun(t, inputs...)).Columns[0].arrow; merged.indexType != arrowInteger(32, true) || merged.isOrdered {
		t.Errorf("two files gave %+v", merged)
	}
}

func TestRefusalsNameTheColumn(t *testing.T) {
	withColumn := func(e element) *File {
		e.Name = "x"
		f := &File{fingerprint: uint64(e.Type.V)<<8 | uint64(e.Converted.V), footer: footer{Schema: []element{{Children: thrift.New[int32](1)}, e}}}
		f.Columns, _ = columnsOf(f.footer.Schema)
		f.tree = treeOf(f.footer.Schema, f.Columns)
		return f
	}
	integer := element{Type: thrift.New(format.Int64)}
	converted := func(to deprecated.ConvertedType) *File {
		return withColumn(element{Type: integer.Type, Converted: thrift.New(to)})
	}
	for want, later := range map[string]*File{
		"": converted(deprecated.Int64),
		`the column "x" is INT64 UINT(64), but INT64 in the earlier files`: converted(deprecated.Uint64),
		`the column "x" is BYTE_ARRAY, but INT64 in the earlier files`:     withColumn(element{Type: thrift.New(format.ByteArray)}),
		`the column "x" is in the earlier files, but not in this one`:      open(t, fileWithMetadata()),
	} {
		if _, err := new(job).run(withColumn(integer), later); strings.TrimPrefix(fmt.Sprint(err), "<nil>") != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestArrowSchemaIsWrittenAsItWasRead(t *testing.T) {
	f := open(t, readSamples(t)[0])
	j := job{added: []*Column{NewColumn("host", Text)}}
	out := open(t, j.mustRun(t, readSamples(t)[0]))
	meanings := map[string]string{"seen": ` (in the time zone "Asia/Tokyo")`, "took": " (a duration in seconds)"}
	for i, c := range f.Columns {
		if diff := cmp.Diff(c.arrow, out.Columns[i].arrow, cmp.AllowUnexported(arrowField{}, arrowType{})); diff != "" || c.arrow.meaning() != meanings[c.Name] {
			t.Errorf("%s%s: %s", c.Name, c.arrow.meaning(), diff)
		}
	}
	if added := out.Columns[len(f.Columns)].arrow; added.name != "host" || added.valueType.id != arrowUTF8 {
		t.Errorf("the added field is %+v", added)
	}
}

func TestRemnants(t *testing.T) {
	f := open(t, makeFile([]shape{{name: "url", arrow: enumField(enumKey, urls[:3])}}, map[string][]cell{"url": {{urls[0]}, {urls[1]}}}, 1, nil))
	for group, want := range []string{"[x://0. x://0. x://0. x://1. x://2.]", "[x://1. x://1.]"} {
		if got := fmt.Sprintf("%s", f.Remnants(group, f.Columns[0])); got != want {
			t.Errorf("group %d has %s", group, got)
		}
	}
}
