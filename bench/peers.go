package main

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"

	"github.com/fredbi/uri"
	whatwg "github.com/nlnwa/whatwg-url/url"
	"github.com/valyala/fasthttp"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/tables"
)

// uriPattern splits a URL and checks its bytes, though not its IP literals.
var uriPattern = regexp.MustCompile(strings.ReplaceAll(
	`^([A-Za-z][A-Za-z0-9+.-]*):(?://(?:([U:]*)@)?(\[[0-9A-Fa-f:.]+\]|[U]*)(?::([0-9]*))?)?([U:@/]*)(?:\?([U:@/?]*))?(?:#([U:@/?]*))?$`,
	"U", `\w.~!$&'()*+,;=%\-`))

func each[T any](inputs []T, accepts func(T) bool) func() int {
	return func() (accepted int) {
		for _, input := range inputs {
			if accepts(input) {
				accepted++
			}
		}
		return accepted
	}
}

func goPeers(c corpus.Corpus) []measure.Contender {
	var reused fasthttp.URI
	parser := whatwg.NewParser()
	asBytes := bytes.Split([]byte(c.Text), []byte("\n"))[:len(c.URLs)]
	return []measure.Contender{
		{Name: "split + net/url", Pass: func() (accepted int) {
			for line := range strings.Lines(c.Text) {
				if _, err := url.Parse(line[:len(line)-1]); err == nil {
					accepted++
				}
			}
			return accepted
		}},
		{Name: "fasthttp", Pass: each(asBytes, func(u []byte) bool { return reused.Parse(nil, u) == nil })},
		{Name: "fredbi/uri", Pass: each(c.URLs, func(u string) bool { _, err := uri.Parse(u); return err == nil })},
		{Name: "nlnwa/whatwg-url", Pass: each(c.URLs, func(u string) bool { _, err := parser.Parse(u); return err == nil })},
		{Name: "regexp", Pass: each(c.URLs, func(u string) bool { return uriPattern.FindStringSubmatchIndex(u) != nil })},
	}
}

func floors(c corpus.Corpus) []measure.Contender {
	buf := []byte(c.Text)
	return []measure.Contender{
		{Name: "floor: split lines", Pass: func() (lines int) {
			for rest := buf; len(rest) > 0; lines++ {
				rest = rest[bytes.IndexByte(rest, '\n')+1:]
			}
			return lines
		}},
		{Name: "floor: table walk", Pass: tableWalk(&tables.RFC3986, c.URLs)},
	}
}

// tableWalk takes one step a byte, and marks no tokens.
func tableWalk(m *automaton.Machine, urls []string) func() int {
	return func() (accepted int) {
		steps, class := m.Steps, &m.Class
	nextURL:
		for _, u := range urls {
			var row uint32
			for i := range len(u) {
				step := steps[row+uint32(class[u[i]])]
				if step == 0 {
					continue nextURL
				}
				row = step.Row()
			}
			if m.Outcome(row, true).Valid {
				accepted++
			}
		}
		return accepted
	}
}
