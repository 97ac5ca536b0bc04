package pipeline

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/format/weblog"
	"github.com/urllex/urllex/internal/format/logformat"
)

// fuzzFormat requires that a file is read alike in every way and that, unless it is
// refused, its head and records hold each of its bytes once.
func fuzzFormat(f *testing.F, newFormat func(o format.Options, variant uint8) format.Format, seeds ...string) {
	f.Helper()
	for i, seed := range seeds {
		f.Add(seed, uint8(i))
	}
	f.Fuzz(func(t *testing.T, content string, variant uint8) {
		if !utf8.ValidString(content) || strings.HasPrefix(content, "\x1f") {
			t.Skip("it may be compressed, or in another encoding")
		}
		o := format.Options{MaxLine: 40 << (variant % 4), Comment: strings.Repeat("#", int(variant/4%2)), Need: format.EveryByte}
		got := readEveryWay(t, newFormat(o, variant/8), content, rand.New(rand.NewPCG(uint64(variant), 0)))
		if !got.Failed && got.Raw != content {
			t.Fatalf("%q came out as %q", content, got.Raw)
		}
	})
}

func FuzzTable(f *testing.F) {
	fuzzFormat(f, func(o format.Options, variant uint8) format.Format {
		return &table.Format{Options: o, Column: []string{"url", "2", format.AllColumns}[variant%3], Quotes: table.Quotes(variant / 3 % 4)}
	}, "id,url\n1,http://a/\r2,\"http://b/\r\"\"\"\r\n3\n", "Title\n\nn\turl\n\"a\thttp://a/\nb\"\thttp://b/\n\t\n", "#Fields: a url\n1 /a\n#b\n")
}

func FuzzJSON(f *testing.F) {
	fuzzFormat(f, func(o format.Options, variant uint8) format.Format {
		return &jsonl.Format{Options: o, Field: []string{"a.b", "a[].b"}[variant%2]}
	}, `{"a":{"b":"http:\/\/a/"}}`+"\r"+`{"a.b":[1,"x"],"a":{"b":null}}`+"\n{\n", `{"a":[{"b":"http://a/"},{"b":5}]}`+"\r\n"+`{"a":[`)
}

func FuzzLog(f *testing.F) {
	var layouts []*logformat.Layout
	for _, name := range logformat.Names() {
		layout, err := logformat.New(name, logformat.Choice{Scheme: "http"})
		if err != nil {
			f.Fatal(err)
		}
		layouts = append(layouts, layout)
	}
	fuzzFormat(f, func(o format.Options, variant uint8) format.Format {
		o.MaxLine *= 3
		return &weblog.Format{Options: o, Layout: layouts[int(variant)%len(layouts)]}
	}, `1 - - [14/Jun/2026:15:58:13 -0400] "GET /a\x22 HTTP/1.1" 200 5 "http://r/" "Bot"`+"\r\n\rjunk\n",
		"#Fields: cs-host cs-uri-stem cs-uri-query\rh /a b=1\nh - c=2\n", `url="/a?b" url=/c`+"\n")
}
