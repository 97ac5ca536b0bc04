package neturl_test

import (
	"fmt"
	"net/url"

	"github.com/urllex/urllex/neturl"
)

func ExampleParse() {
	u, err := neturl.Parse("https://example.com:8443/a%2Fb?lang=en#top")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(u.Hostname(), u.Path, u.RawPath, u.Query().Get("lang"), u.Fragment)
	// Output: example.com /a/b /a%2Fb en top
}

func ExampleParseRequestURI() {
	u, _ := neturl.ParseRequestURI("/search?q=go")
	fmt.Println(u.Path, u.RawQuery)

	_, err := neturl.ParseRequestURI("search")
	fmt.Println(err)
	// Output:
	// /search q=go
	// parse "search": invalid URI for request
}

func ExampleParseInto() {
	var u url.URL
	for _, link := range []string{"https://a.example/one", "https://b.example/100%", "/three"} {
		err := neturl.ParseInto(&u, link)
		fmt.Printf("%q %q %v\n", u.Host, u.Path, err)
	}
	// Output:
	// "a.example" "/one" <nil>
	// "" "" parse "https://b.example/100%": invalid URL escape "%"
	// "" "/three" <nil>
}
