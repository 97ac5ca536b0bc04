package find_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/urllex/urllex/find"
)

func ExampleFinder_AllString() {
	var f find.Finder
	for m := range f.AllString(`(see https://example.com/A_(b)). {"next":"https:\/\/example.org\/"}`) {
		if m.Tokens.Valid() {
			fmt.Printf("%d %s %s\n", m.Start, m.Value, m.URL().Host())
		}
	}
	// Output:
	// 5 https://example.com/A_(b) example.com
	// 42 https://example.org/ example.org
}

func ExampleScanner() {
	s := new(find.Finder).NewScanner(strings.NewReader("started\nGET http://example.com/a failed\n"))
	for s.Scan() {
		fmt.Printf("%d: %s\n", s.Line(), s.Match().Value)
	}
	if err := s.Err(); err != nil {
		log.Fatal(err)
	}
	// Output: 2: http://example.com/a
}

func ExampleFinder_defaultScheme() {
	finder := find.Finder{DefaultScheme: "https"}
	for m := range finder.AllString("Order at www.example.com/shop, or write to us.") {
		fmt.Printf("%s\n", m.Value)
	}
	// Output: https://www.example.com/shop
}
