package pathguess

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMasksMissNoSegment(t *testing.T) {
	pieces := strings.Fields(`/ / / / - _ . ; @ % %40 %31 é T Z a v ab word Page 1 42 2026 9fceb02 dQw4w9WgXcQ example.com ` + strings.Repeat("z", 30))
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		path := ""
		for range random.IntN(40) {
			path += pieces[random.IntN(len(pieces))]
		}
		segments := strings.Split(path, "/")
		for i, segment := range segments {
			segments[i] = string(appendSegment(nil, segment, classOfText(segment)))
		}
		before := "http://192.0.2.1:8080"[:random.IntN(20)]
		if got, want := string(Append(nil, before+path, len(before))), strings.Join(segments, "/"); got != want {
			t.Fatalf("%s: got %s, want %s", path, got, want)
		}
	}
}
