package domain_test

import (
	"fmt"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
)

func ExampleAppendRegistered() {
	u, _ := urllex.Parse(urllex.RFC3986, "https://WWW.Example.co.uk/a")
	fmt.Printf("%s\n", domain.AppendRegistered(nil, u))
	// Output: example.co.uk
}

func ExampleRules() {
	u := urllex.MustParse(urllex.RFC3986, "https://a.b.pages.dev/")
	for _, rules := range []domain.Rules{domain.AllRules, domain.ICANNOnly} {
		fmt.Printf("%s %s %s\n",
			domain.AppendSubdomain(nil, u, rules),
			domain.AppendRegisteredBy(nil, u, rules),
			domain.AppendPublicSuffix(nil, u, rules))
	}
	// Output:
	// a b.pages.dev pages.dev
	// a.b pages.dev dev
}

func ExampleAppendUnicodeHost() {
	u := urllex.MustParse(urllex.RFC3986, "https://WWW.xn--bcher-kva.de/")
	fmt.Printf("%s\n", domain.AppendUnicodeHost(nil, u))
	// Output: www.bücher.de
}

func ExampleSplitHost() {
	parts := domain.SplitHost("WWW.Example.co.uk:8443", domain.AllRules) // such as r.Host in a server
	fmt.Println(parts.Subdomain, parts.Registered, parts.PublicSuffix)
	// Output: www example.co.uk co.uk
}

func ExampleRegistered() {
	fmt.Println(domain.Registered(urllex.MustParse(urllex.RFC3986, "https://shop.example.com/a")))
	// Output: example.com
}
