package parquetfile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

func readSamples(t *testing.T) (samples [][]byte) {
	t.Helper()
	for _, name := range []string{"arrow", "arrow-deltas", "duckdb"} {
		stored, err := os.ReadFile("../../testdata/parquet/" + name + ".parquet")
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, stored)
	}
	return samples
}

// copyRows returns a file with the rows that keep picks, and those rows' levels and values in each column.
func copyRows(stored []byte, keep func(row int) bool) (copied []byte, rows []string, err error) {
	f, err := Open(bytes.NewReader(stored), int64(len(stored)))
	if err != nil {
		return nil, nil, err
	}
	var out bytes.Buffer
	w, err := NewWriter(&out, f, nil)
	if err != nil {
		return nil, nil, err
	}
	var selector Selector
	first := 0
	for group := range f.Groups() {
		isKept, kept := make([]bool, f.Rows(group)), 0
		for row := range isKept {
			isKept[row] = keep(first + row)
			if isKept[row] {
				kept++
			}
		}
		first += len(isKept)
		described := make([]string, len(isKept))
		var chunks []Chunk
		for _, column := range f.Columns {
			chunk, err := f.ReadChunk(group, column, nil)
			if err != nil {
				return nil, nil, err
			}
			describe(described, &chunk)
			chunk, err = selector.Select(&chunk, isKept, new(Changes))
			if err != nil {
				return nil, nil, err
			}
			chunks = append(chunks, chunk)
		}
		for row := range described {
			if isKept[row] {
				rows = append(rows, described[row])
			}
		}
		if err := w.WriteGroup(kept, chunks); err != nil {
			return nil, nil, err
		}
	}
	return append(out.Bytes(), w.Ending()...), rows, nil
}

func describe(rows []string, c *Chunk) {
	var p Pages
	row := -1
	for p.Reset(c); p.Next(); {
		nth := 0
		for entry := range p.Entries {
			if p.StartsRow(entry) {
				row++
			} else {
				rows[row] += fmt.Sprint(" r", p.repetition[entry])
			}
			if p.HasValue(entry) {
				rows[row] += fmt.Sprintf(" %q", p.Values.At(p.Index(nth)))
				nth++
			} else {
				rows[row] += fmt.Sprint(" d", p.definition[entry])
			}
		}
	}
}

func all(int) bool { return true }

func TestSelectedRowsKeepTheirValues(t *testing.T) {
	for _, stored := range readSamples(t) {
		for _, keep := range []func(int) bool{all, func(row int) bool { return row%3 == 1 }, func(row int) bool { return row == 9 }} {
			copied, want, err := copyRows(stored, keep)
			if err != nil {
				t.Fatal(err)
			}
			_, got, err := copyRows(copied, all)
			if err != nil || len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("got %q, %v\nwant %q", got, err, want)
			}
		}
	}
}

func TestCorruptFilesGiveErrors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	failures := 0
	for _, stored := range readSamples(t) {
		for range 150 {
			corrupt := slices.Clone(stored)
			at := random.IntN(len(corrupt) - 4)
			copy(corrupt[at:], [][]byte{{0}, {byte(random.Uint32())}, {0xff, 0xff, 0xff, 0x7f}}[random.IntN(3)])
			if _, _, err := copyRows(corrupt, all); err != nil {
				failures++
			}
		}
	}
	// Much is unprotected data, or is never read.
	if failures < 100 {
		t.Errorf("only %d of the files were refused", failures)
	}
}

func TestSparkSchemaGainsColumns(t *testing.T) {
	const before = `{"type":"struct","fields":[{"name":"a","type":{"type":"array"},"nullable":false,"metadata":{"k":1}}`
	got, err := extendSparkSchema(before+"]}", []*Column{NewColumn("line", Integer)})
	if want := before + `,{"name":"line","type":"long","nullable":true,"metadata":{}}]}`; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestArrowTypesOutlastAnAddedColumn(t *testing.T) {
	stored := readSamples(t)[0]
	f, err := Open(bytes.NewReader(stored), int64(len(stored)))
	if err != nil {
		t.Fatal(err)
	}
	types, err := arrowTypes(extendMetadata(f.footer.Metadata, []*Column{NewColumn("host", Text)})[0].Value.V)
	if err != nil || len(types) != len(f.Columns)+1 {
		t.Fatalf("%d types, %v", len(types), err)
	}
	for i, c := range f.Columns {
		want := arrowType{unit: map[string]string{"seen": "Asia/Tokyo", "took": "duration 0"}[c.Name]}
		if c.arrow != want || types[i] != want {
			t.Errorf("%s is %v, and then %v", c.Name, c.arrow, types[i])
		}
	}
}
