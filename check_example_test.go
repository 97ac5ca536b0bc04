package urllex_test

import (
	"fmt"

	"github.com/urllex/urllex"
)

func ExampleGrammar_CheckLines() {
	list := []byte("https://example.com/\n\nhttp://a b/\r\nmailto:me@example.com\n")
	var invalid [64]urllex.InvalidLine
	for first := 1; len(list) > 0; {
		counts := urllex.RFC3986.CheckLines(invalid[:], list)
		for _, line := range invalid[:counts.Invalid] {
			url := list[line.Span.Start:line.Span.End]
			fmt.Printf("line %d, byte %d: %s\n", first+line.Index, line.Tokens.Offset(), url)
		}
		fmt.Println(counts.Valid, "valid")
		first += counts.Lines
		list = list[counts.Advance:]
	}
	// Output:
	// line 3, byte 8: http://a b/
	// 2 valid
}
