// Command accesslog counts the paths and the referring hosts of a web server's
// log, in the combined format, with no allocation for each line.
//
//	go run ./examples/accesslog < testdata/access.log
package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/urllex/urllex"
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
	lines := bufio.NewScanner(accessLog)
	lines.Buffer(nil, 1<<20)
	var t urllex.Tokens
	for lines.Scan() {
		request, rest := quoted(lines.Bytes()) // "GET /a?b HTTP/1.1"
		referrer, _ := quoted(rest)
		_, target, _ := bytes.Cut(request, []byte(" "))
		target, _, _ = bytes.Cut(target, []byte(" "))

		valid := urllex.Target.Scan(&t, target)
		if !valid {
			r.invalid++
		} else if path, ok := t.Span(urllex.Path); ok {
			r.paths.add(target[path.Start:path.End])
		}
		// The host can be read even if a later part is invalid.
		urllex.Lenient.Scan(&t, referrer)
		if host, ok := t.Span(urllex.Host); ok {
			r.hosts.add(referrer[host.Start:host.End])
		}
	}
	return lines.Err()
}

// quoted returns the first field in quotes, and what follows it.
func quoted(line []byte) (field, rest []byte) {
	_, line, _ = bytes.Cut(line, []byte(`"`))
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			return line[:i], line[i+1:]
		}
	}
	return line, nil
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
