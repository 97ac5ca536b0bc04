package lines

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
)

var oneLine = regexp.MustCompile(`[^\r\n]*(\r{0,64}\n|\r)|[^\r\n]+$`)

func TestLinesAgreeWithTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		pieces := [][]byte{[]byte("a"), bytes.Repeat([]byte("b"), 1500), []byte("\n"), []byte("\r\n"), []byte("\r"), bytes.Repeat([]byte("\r"), 63)}
		pieces = pieces[:3+random.IntN(4)]
		var src []byte
		for range random.IntN(12) {
			src = append(src, pieces[random.IntN(len(pieces))]...)
		}
		want := oneLine.FindAll(src, -1)
		if got := slices.Collect(All(src)); !slices.EqualFunc(got, want, bytes.Equal) {
			t.Fatalf("%q: got %q", src, got)
		}
		ended := slices.DeleteFunc(slices.Clone(want), func(line []byte) bool { return !IsEnded(line) })
		if got := Count(src); got != len(ended) {
			t.Fatalf("%q: counted %d", src, got)
		}

		// What is known of the start of a text must hold for all of it.
		start := src[:random.IntN(len(src)+1)]
		whole := slices.Collect(All(start[:WholeLength(start)]))
		if !slices.EqualFunc(whole, want[:len(whole)], bytes.Equal) {
			t.Fatalf("%q of %q: cut into %q", start, src, whole)
		}
		settled := start[:Settled(start)]
		isOdd := bytes.Count(settled, []byte("\r")) != bytes.Count(settled, []byte("\r\n"))
		if MayHaveLoneCR(start) != isOdd {
			t.Fatalf("%q: MayHaveLoneCR is %v", start, !isOdd)
		}
	}
}
