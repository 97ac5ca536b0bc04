// Package docs_test runs the manual's examples in Go. A test of the command holds the pages to this file.
package docs_test

import (
	"fmt"
	"net/url"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/neturl"
	"github.com/urllex/urllex/scheme"
)

func Example_switch() {
	u, err := neturl.Parse("https://example.com:8443/a%20b?lang=en") // was url.Parse
	fmt.Println(u.Hostname(), u.Path, u.Query().Get("lang"), err)
	// Output: example.com /a b en <nil>
}

func Example_parseInto() {
	var u url.URL
	for _, link := range []string{"https://a.example/one", "https://b.example/two"} {
		if err := neturl.ParseInto(&u, link); err == nil {
			fmt.Println(u.Host, u.Path)
		}
	}
	// Output:
	// a.example /one
	// b.example /two
}

func Example_scan() {
	var t urllex.Tokens // offsets only, and reusable
	line := []byte("/search?q=go")
	if urllex.Target.Scan(&t, line) {
		path, _ := t.Span(urllex.Path)
		fmt.Printf("%s\n", line[path.Start:path.End])
	}
	// Output: /search
}

func Example_parse() {
	u, err := urllex.Parse(urllex.RFC3986, "https://example.com:8443/docs?lang=en")
	fmt.Println(u.Host(), u.Path(), err)
	// Output: example.com /docs <nil>
}

func Example_column() {
	buf, offsets := []byte("http://a.example/nope"), []int32{0, 17, 21}
	out := urllex.Columns{Valid: make([]bool, 2)}
	out.Spans[urllex.Host] = make([]urllex.Span, 2)
	urllex.RFC3986.ScanColumn(&out, buf, offsets[:2], offsets[1:])
	fmt.Println(out.Valid, out.Spans[urllex.Host][0])
	// Output: [true false] {7 16}
}

func Example_diagnose() {
	fault, _ := urllex.Diagnose(urllex.RFC1738, "rtsp://admin:ab#12@192.0.2.1/ch")
	fmt.Println(fault.Part, fault.Reason, fault.Message())
	// Output: password bad_login `#` in a password must be written %23
}

func Example_view() {
	u := urllex.MustParse(urllex.RFC3986, "rtsps://camera.example/live")
	stream, err := scheme.AsRTSP(u)
	port, _ := scheme.Port(u)
	fmt.Println(stream.Network(), stream.Secure(), port, err)
	// Output: tcp true 322 <nil>
}
