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
	r, long := report{paths: counts{}, hosts: counts{}}, bytes.Repeat(sample(), 1000)
	allocs := testing.AllocsPerRun(1, func() {
		if err := r.read(bytes.NewReader(long)); err != nil {
			t.Error(err)
		}
	})
	if allocs > 5 {
		t.Errorf("%v allocations for 6000 lines", allocs)
	}
}
