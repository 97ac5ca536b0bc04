// Command accesslog counts the paths and the referring hosts of a web server's
// log, in the combined format, with no allocation for each line.
//
//	go run ./examples/accesslog < testdata/access.log
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/accesslog"
)

func main() {
	r := report{paths: counts{}, hosts: counts{}}
	if err := r.read(os.Stdin); err != nil {
		log.Fatal(err)
	}
	r.print()
}

type report struct {
	paths, hosts counts
	invalid      int
}

func (r *report) read(accessLog io.Reader) error {
	targets, _ := accesslog.NewParser("combined", accesslog.Options{}) // the format has both fields
	referers, _ := accesslog.NewParser("combined", accesslog.Options{Field: "referer"})
	lines := bufio.NewScanner(accessLog)
	lines.Buffer(nil, 1<<20)
	var t urllex.Tokens
	for lines.Scan() {
		target, err := targets.Parse(lines.Bytes())
		if err != nil || !urllex.Target.Scan(&t, target) {
			r.invalid++
		} else if path, ok := t.Span(urllex.Path); ok {
			r.paths.add(target[path.Start:path.End])
		}
		// The host can be read even if a later part is invalid.
		referer, _ := referers.Parse(lines.Bytes())
		urllex.Lenient.Scan(&t, referer)
		if host, ok := t.Span(urllex.Host); ok {
			r.hosts.add(referer[host.Start:host.End])
		}
	}
	return lines.Err()
}

func (r *report) print() {
	r.paths.print("paths")
	r.hosts.print("referring hosts")
	fmt.Println("invalid targets:", r.invalid)
}

// counts holds pointers, because only a lookup can take bytes without copying them.
type counts map[string]*int

func (c counts) add(name []byte) {
	if c[string(name)] == nil {
		c[string(name)] = new(int)
	}
	*c[string(name)]++
}

func (c counts) print(title string) {
	names := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(*c[b]-*c[a], cmp.Compare(a, b)) })
	fmt.Println(title + ":")
	for _, name := range names[:min(len(names), 10)] {
		fmt.Printf("%7d %q\n", *c[name], name)
	}
}
