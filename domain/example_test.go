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
