package main

import (
	"bytes"
	"log"
	"os"
	"testing"
)

func sample() []byte {
	data, err := os.ReadFile("../../testdata/access.log")
	if err != nil {
		log.Fatal(err)
	}
	return data
}

func Example() {
	r := report{paths: counts{}, hosts: counts{}}
	if err := r.read(bytes.NewReader(sample())); err != nil {
		log.Fatal(err)
	}
	r.print()
	// Output:
	// paths:
	//       2 "/docs/"
	//       1 "/cb"
	//       1 "/status.json"
	// referring hosts:
	//       2 "example.com"
	//       1 "search.example.org"
	// invalid targets: 2
}

func TestNoAllocationPerLine(t *testing.T) {
	r := report{paths: counts{}, hosts: counts{}}
	allocs := func(accessLog []byte) float64 {
		return testing.AllocsPerRun(1, func() {
			if err := r.read(bytes.NewReader(accessLog)); err != nil {
				t.Error(err)
			}
		})
	}
	// The slack is for the pool of package regexp, which the race detector empties at random.
	if short, long := allocs(sample()), allocs(bytes.Repeat(sample(), 1000)); long > short+200 {
		t.Errorf("%v allocations for 6 lines, and %v for 6000", short, long)
	}
}
