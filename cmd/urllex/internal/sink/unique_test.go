package sink_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

// repeatGroup returns a file whose groups each are the first one of a sample. The first so many are
// damaged in a column without URLs, so that this shows only once their rows have been decided on.
func repeatGroup(t *testing.T, sample []byte, groups, damaged int) string {
	t.Helper()
	file, err := parquetfile.Open(bytes.NewReader(sample), int64(len(sample)))
	must(t, err)
	if file.Columns[0].Name == "url" {
		t.Fatal("the sample starts with its URLs")
	}
	var out bytes.Buffer
	w, editing := parquetfile.NewWriter(&out), &parquetfile.Editing{}
	must(t, w.Admit(file, editing))
	for i := range groups {
		group, err := file.EditGroup(0, editing, slices.Repeat([]bool{true}, file.Rows(0)), nil, nil, nil)
		must(t, err)
		start := max(out.Len(), len("PAR1"))
		must(t, w.WriteGroup(group))
		if i < damaged {
			clear(out.Bytes()[start+1:][:8]) // the first byte shows that the file is Parquet
		}
	}
	return string(append(out.Bytes(), w.Ending()...))
}

// gate is a sink, and all of its parts. It holds the first two blocks back until the third has decided.
type gate struct {
	sink.AnyInput
	decisions int
	opened    chan struct{}
}

func (g *gate) NewPart() sink.Part { return g }
func (g *gate) Add(*record.Batch)  {}
func (g *gate) Size() sink.Size    { return sink.Size{} }
func (g *gate) Deliver() error     { return nil }
func (g *gate) NeedsTurn() bool    { return true }
func (g *gate) Complete()          { <-g.opened }

func (g *gate) Decide() {
	g.decisions++
	if g.decisions == 3 {
		close(g.opened)
	}
}

func TestADamagedGroupTakesNoRowsFromThoseThatDecidedAhead(t *testing.T) {
	sample, err := os.ReadFile("../../testdata/parquet/duckdb.parquet")
	must(t, err)
	_, err = cleanUnique(t, map[string]string{"a": repeatGroup(t, sample, 1, 0)}, false)
	must(t, err)
	want := readURLs(t, "out")
	if len(want) == 0 {
		t.Fatal("the sample has no URLs")
	}
	for damaged := range 5 {
		failed, err := cleanUnique(t, map[string]string{"a": repeatGroup(t, sample, 8, damaged)}, false, &gate{opened: make(chan struct{})})
		must(t, err)
		if got := readURLs(t, "out"); !slices.Equal(got, want) || len(failed) != min(damaged, 1) {
			t.Fatalf("with %d damaged groups, %q have failed, and the URLs are %q; want %q", damaged, failed, got, want)
		}
	}
}

func readURLs(t *testing.T, name string) (urls []string) {
	t.Helper()
	stored, err := os.ReadFile(name)
	must(t, err)
	file, err := parquetfile.Open(bytes.NewReader(stored), int64(len(stored)))
	must(t, err)
	column := file.Columns[slices.IndexFunc(file.Columns, func(c *parquetfile.Column) bool { return c.Name == "url" })]
	for group := range file.Groups() {
		chunk, err := file.ReadChunk(group, column, nil)
		must(t, err)
		urls, err = new(parquetfile.Pages).AppendCells(urls, &chunk)
		must(t, err)
	}
	return slices.DeleteFunc(urls, func(url string) bool { return url == "" }) // such rows are all kept
}
