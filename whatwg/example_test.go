package whatwg_test

import (
	"fmt"
	"log"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/whatwg"
)

func ExampleParse() {
	u, err := whatwg.Parse("HTTP://Bücher.example:80/a/../b c")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u, u.Path(), u.Origin())

	_, err = whatwg.Parse("http://example.com:80a/")
	fmt.Println(err)
	// Output:
	// http://xn--bcher-kva.example/b%20c /b%20c http://xn--bcher-kva.example
	// whatwg: offset 21: the port is not a number
}

func ExampleURL_Resolve() {
	page, _ := whatwg.Parse("https://example.com/docs/intro")
	link, _ := page.Resolve("../img/logo.png")
	fmt.Println(link)
	// Output: https://example.com/img/logo.png
}

func ExampleParser() {
	var parser whatwg.Parser
	var tokens urllex.Tokens
	for _, line := range []string{"https://Example.com", "http://0x7f.1/", "example.com"} {
		href, ok := parser.Scan(&tokens, []byte(line))
		if !ok {
			fmt.Println(parser.Fault().Reason)
			continue
		}
		fmt.Printf("%s\n", urllex.NewURL(href, &tokens).Host())
	}
	// Output:
	// example.com
	// 127.0.0.1
	// no_scheme
}

func ExampleParser_ScanColumn() {
	buf := []byte("https://example.com/a,HTTP://Example.org:80,http://a b")
	starts, ends := []int32{0, 22, 44}, []int32{21, 43, 54}

	var parser whatwg.Parser
	out := whatwg.Columns{Href: make([][]byte, 3), Fault: make([]whatwg.Fault, 3)}
	parser.ScanColumn(&out, buf, starts, ends)
	for i, href := range out.Href {
		if href != nil {
			fmt.Printf("%s\n", href)
		} else {
			fmt.Println(out.Fault[i].Reason)
		}
	}
	// Output:
	// https://example.com/a
	// http://example.org/
	// bad_host
}
