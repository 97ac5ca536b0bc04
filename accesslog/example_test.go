package accesslog_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/accesslog"
)

func Example() {
	p, err := accesslog.NewParser(`$host [$time_local] "$request" $status`, accesslog.Options{DefaultScheme: "https"})
	if err != nil {
		log.Fatal(err)
	}
	target, err := p.Parse([]byte(`example.com [14/Jun/2026:15:58:13 -0400] "GET /caf\xC3\xA9?x=1 HTTP/1.1" 200`))
	if err != nil {
		log.Fatal(err)
	}
	u, err := urllex.Parse(urllex.Target, target)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s has the path %s\n", target, u.Path())

	_, err = p.Parse([]byte(`example.com [14/Jun/2026:15:58:14 -0400] "\x16\x03\x01" 400`))
	fmt.Println(err)
	// Output:
	// https://example.com/café?x=1 has the path /café
	// the request has no URL: it is a TLS handshake, sent to a port for plain HTTP
}

func ExampleParser_ParseString() {
	const iis = `#Fields: time cs-uri-stem cs(Referer)
10:00:00 /a https://example.org/
10:00:01 /b -
`
	referers, err := accesslog.NewParser("w3c", accesslog.Options{Field: "referer"})
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(iis) {
		if referer, err := referers.ParseString(line); err == nil && referer != "" {
			fmt.Println(referer)
		}
	}
	// Output: https://example.org/
}

func ExampleFieldsParser() {
	parser, err := accesslog.NewFieldsParser("caddy", []string{"method", "url", "status"}, accesslog.Options{})
	if err != nil {
		panic(err)
	}
	values, err := parser.Parse([]byte(`{"request":{"method":"GET","host":"example.com","uri":"/a?b=1"},"status":404}`))
	fmt.Printf("%s %v\n", values, err)
	// Output: [GET http://example.com/a?b=1 404] <nil>
}
