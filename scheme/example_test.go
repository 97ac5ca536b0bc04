package scheme_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/scheme"
)

func ExampleAsFTP() {
	u, _ := urllex.Parse(urllex.RFC1738, "ftp://ftp.example.org/pub/README;type=a")
	ftp, err := scheme.AsFTP(u)
	if err != nil {
		log.Fatal(err)
	}
	port, _ := ftp.Port()
	fmt.Printf("%d %c %q\n", port, ftp.Type(), slices.Collect(ftp.Segments()))
	// Output: 21 a ["pub" "README"]
}

func ExampleAsMailto() {
	u, _ := urllex.Parse(urllex.RFC3986, "mailto:a@example.com,b@example.org?subject=Hi")
	mail, err := scheme.AsMailto(u)
	if err != nil {
		log.Fatal(err)
	}
	for local, domain := range mail.Recipients() {
		fmt.Println(local, "at", domain)
	}
	// Output:
	// a at example.com
	// b at example.org
}

func ExamplePort() {
	u, _ := urllex.Parse(urllex.RFC3986, "http://example.com:99999/")
	fmt.Println(scheme.Port(u))
	// Output: 0 scheme: the port is over 65535
}

func ExampleAsNews() {
	for _, src := range []string{"news:comp.lang.go", "news:comp.*", "news:123@example.com"} {
		u, _ := urllex.Parse(urllex.RFC3986, src)
		news, err := scheme.AsNews(u)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(news.Kind(), news.Name())
	}
	// Output:
	// group comp.lang.go
	// pattern comp.*
	// article 123@example.com
}
