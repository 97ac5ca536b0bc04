package route_test

import (
	"fmt"
	"log"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/route"
)

func ExampleAppend() {
	var patterns route.Patterns
	if err := patterns.Add("GET /people/{name}"); err != nil {
		log.Fatal(err)
	}
	var buf []byte
	for _, target := range []string{"/people/ann", "/users/42/orders/7?page=2", "/img/12345.png"} {
		buf = route.Append(buf[:0], urllex.MustParse(urllex.Target, target), &patterns)
		fmt.Printf("%s\n", buf)
	}
	// Output:
	// /people/{name}
	// /users/{id}/orders/{id}
	// /img/{id}.png
}

func ExampleOf() {
	fmt.Println(route.Of(urllex.MustParse(urllex.Target, "/users/42/orders?page=2"), nil))
	fmt.Println(route.OfPath("/orders/7"))
	// Output:
	// /users/{id}/orders
	// /orders/{id}
}
