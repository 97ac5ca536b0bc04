package urlutil_test

import (
	"fmt"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/urlutil"
)

func ExamplePairs() {
	var buf []byte
	for key, value := range urlutil.Pairs("q=fast+urls&tag=a%26b&tag=c") {
		buf = urlutil.AppendQueryDecoded(buf[:0], value)
		fmt.Printf("%s: %s\n", key, buf)
	}
	// Output:
	// q: fast urls
	// tag: a&b
	// tag: c
}

func ExampleAppendNormalized() {
	u, _ := urllex.Parse(urllex.RFC3986, "HTTPS://Example.COM:443/a/../%7euser")
	fmt.Printf("%s\n", urlutil.AppendNormalized(nil, u))
	// Output: https://example.com/~user
}

func ExampleAppendResolved() {
	base, _ := urllex.Parse(urllex.RFC3986, "https://example.com/docs/api/")
	link, _ := urllex.Parse(urllex.Reference, "../guide?page=2")
	resolved, err := urlutil.AppendResolved(nil, base, link)
	fmt.Println(string(resolved), err)
	// Output: https://example.com/docs/guide?page=2 <nil>
}

func ExampleDecode() {
	u, _ := urllex.Parse(urllex.RFC3986, "https://example.com/caf%C3%A9/c++")
	fmt.Println(urlutil.Decode(u.Path()))
	// Output: /café/c++
}

func ExampleDecodeQuery() {
	value, _ := urlutil.Lookup("page=2&q=fast+c%2B%2B", "q")
	fmt.Println(urlutil.DecodeQuery(value))
	// Output: fast c++
}
