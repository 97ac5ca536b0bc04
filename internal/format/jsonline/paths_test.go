package jsonline

import (
	"slices"
	"testing"

	"github.com/urllex/urllex/internal/format/cell"
)

func TestFindPaths(t *testing.T) {
	const line = `{"x":{"a":"}\\"}, "r" : {"h":["p","q\""],"n":-1.5,"o":{"k":[1]},"z":null},"d.e":true,"a":"1","a":"2"}`
	paths := []string{"a", "r.h.1", "r.n", "r.o", "r.o.k.0", "r.z", "d.e", "r.none", "x.a.b"}
	want := []string{"1", `q\"`, "-1.5", `{"k":[1]}`, "1", "", "true", "", ""}
	// A line that is cut short gives all of the values, or none.
	for end := range len(line) + 1 {
		found := make([]cell.Span, len(paths))
		ok := new(PathFinder).Find(found, line[:end], paths)
		var got []string
		for _, span := range found {
			got = append(got, line[span.Start:span.End])
		}
		if ok && !slices.Equal(got, want) || !ok && end == len(line) {
			t.Errorf("%s gives %q, %v", line[:end], got, ok)
		}
	}
}
