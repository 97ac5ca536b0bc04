package hostlist_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/urllex/urllex/hostlist"
	"github.com/urllex/urllex/whatwg"
)

func Example() {
	var blocked hostlist.Set
	for _, host := range []string{"bad.example", "192.0.2.1"} {
		if err := blocked.Add(host); err != nil {
			log.Fatal(err)
		}
	}
	for _, link := range []string{"https://notbad.example/", `https://www.BAD.example.\@good.example/`, "http://0xc0.0.513/"} {
		u, err := whatwg.Parse(link)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(u.Host(), blocked.Match(u.Host()))
	}
	// Output:
	// notbad.example false
	// www.bad.example. true
	// 192.0.2.1 true
}

func ExampleSet_Load() {
	const list = `# Ads
0.0.0.0 ads.example
||tracker.example^
@@||ok.tracker.example^
`
	var blocked hostlist.Set
	skipped, err := blocked.Load(strings.NewReader(list))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(blocked.Len(), "hosts")
	for _, s := range skipped {
		fmt.Printf("%s left out: %d, from line %d\n", s.Kind, s.Count, s.FirstLine)
	}
	// Output:
	// 2 hosts
	// exceptions (@@) left out: 1, from line 4
}
