package tablerow

import (
	"slices"
	"strings"
	"testing"
)

// The command's tests compare this package with its plain reader. These show that
// common rows do not need that.
func TestSimpleRowsAreTakenAtEveryOffset(t *testing.T) {
	const rows = "a,\"b,\"\"c\",d\n" + "\"\",\"e\"\r\n" + "f\"g\n" + "h\n"
	var s Skimmer
	for start := 1; start < 3*wordBytes; start++ {
		s.Reset(strings.Repeat(`"`, start-1)+"\n"+rows, ',', true)
		rowEnds, cellEnds := s.Skim(start)
		if !slices.Equal(rowEnds, []int32{11, 19}) || !slices.Equal(cellEnds[:5], []int32{1, 9, 11, 14, 19}) {
			t.Fatalf("from %d: rows end at %v, and cells at %v", start, rowEnds, cellEnds)
		}
	}
}

func TestLastKnownStart(t *testing.T) {
	for _, c := range []struct{ known, rest string }{
		{"a,b\n", ""},
		{"\"a\",b\n\"\",c\n", ""},
		{"\"a\nb\",c\n", ""},
		{"5\" disk\n", ""},
		{"\"a\",b\n", "c, \"d\n\"\"e\n"},
		{"a\n", "\"b,\"\n" + strings.Repeat("c,\"\"\n", 1000)},
	} {
		if got := LastKnownStart(c.known+c.rest, ','); got != len(c.known) {
			t.Errorf("%.40q: got %d, want %d", c.known+c.rest, got, len(c.known))
		}
	}
}
