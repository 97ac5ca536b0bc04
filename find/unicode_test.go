package find

import (
	"slices"
	"testing"

	"github.com/urllex/urllex/redact"
)

func TestEndsOutsideASCII(t *testing.T) {
	for text, want := range map[string]string{
		"http://a.example:80です":           "http://a.example:80",
		"http://a.example에서 b":            "http://a.example",
		"http://a.example或www.b.example":  "http://a.example",
		"http://例子.中国/a":                  "http://例子.中国/a",
		"http://www.abc中文.com/":           "http://www.abc中文.com/",
		"http://a.example/b.html中文":       "http://a.example/b.html中文",
		"<http://a.example/b、c>":          "http://a.example/b、c",
		"<a>http://a.example/b、c</a>":     "http://a.example/b、c",
		"[a](http://a.example/b、(c))":     "http://a.example/b、(c)",
		"(http://a.example/b、c)":          "http://a.example/b",
		`"see http://a.example/b、c"`:      "http://a.example/b",
		`\"http://a.example/b\u2019c\" d`: "http://a.example/b’c",
	} {
		var got []string
		for m := range new(Finder).AllString(text) {
			got = append(got, string(m.Value))
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestSecretsInGosError(t *testing.T) {
	var got []redact.Range
	for m := range new(Finder).AllString(`parse "x://ann:pw": invalid port ":pw" after host`) {
		got = m.AppendSecrets(got, nil)
	}
	if want := []redact.Range{{Start: len("x://ann:"), End: len("x://ann:pw")}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
