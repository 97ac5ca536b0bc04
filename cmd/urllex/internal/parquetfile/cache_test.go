package parquetfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/format"
)

func TestCachedPagesGiveTheSameChunks(t *testing.T) {
	var cache Cache
	cached := 0
	for _, sample := range readSamples(t) {
		f := open(t, sample)
		for group := range f.Groups() {
			cache.Reset()
			pages := Pages{Cache: &cache}
			for _, column := range f.Columns {
				chunk, err := cache.ReadChunk(f, group, column)
				if err != nil {
					t.Fatal(err)
				}
				for pages.Reset(&chunk); pages.Next(); {
					cached += len(cache.pages)
				}
			}
			isKept := make([]bool, f.Rows(group))
			for row := range isKept {
				isKept[row] = row%3 != 1
			}
			got, err := f.EditGroup(group, &Editing{DropsRows: true}, isKept, nil, nil, &cache)
			want, wantErr := f.EditGroup(group, &Editing{DropsRows: true}, isKept, nil, nil, nil)
			if err != nil || wantErr != nil {
				t.Fatal(err, wantErr)
			}
			if !slices.EqualFunc(got.chunks, want.chunks, func(a, b editedChunk) bool { return bytes.Equal(a.Data, b.Data) }) {
				t.Errorf("group %d of the file by %s differs", group, f.footer.CreatedBy)
			}
		}
	}
	if cached == 0 {
		t.Error("no page was cached")
	}
}

// The pages are far longer than the stretches in which they are decompressed and measured.
func TestLongPagesAreReadByStretches(t *testing.T) {
	const rows, longest = 40_000, 100
	for _, odd := range []string{"http://a/", "", " http://a/", "http://a/\n", strings.Repeat("a", longest+1)} {
		for _, oddRow := range []int{0, 12_345, rows - 1} {
			var b Builder
			b.Reset(NewColumn("url", Text), &Chunk{about: chunkFacts{Codec: format.Snappy}})
			want := make([]string, rows)
			for row := range want {
				want[row] = fmt.Sprintf("https://example.com/%x", row*row)
				if row == oddRow {
					want[row] = odd
				}
				b.AddText([]byte(want[row]))
			}
			chunk := b.Finish()
			chunk.rows = rows
			var pages Pages
			got, err := pages.AppendCells(nil, &chunk)
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("the values differ: %v", err)
			}
			if s := chunk.about.Statistics.V; s.Min.V != slices.Min(want) || s.Max.V != slices.Max(want) {
				t.Errorf("the bounds are %q and %q", s.Min.V, s.Max.V)
			}
			areTrimmed := true
			for pages.Reset(&chunk); pages.Next(); {
				areTrimmed = areTrimmed && pages.Values.AreTrimmed(longest)
			}
			if areTrimmed != (odd == "http://a/") {
				t.Errorf("with %q in row %d, AreTrimmed is %t", odd, oddRow, areTrimmed)
			}
		}
	}
}
