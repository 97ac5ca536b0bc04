package whatwg

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/idna"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
)

// cases decodes a file of the web platform's tests, whose strings are comments.
func cases[Case any](t *testing.T, name string) (all []Case) {
	var entries []json.RawMessage
	if err := json.Unmarshal(testkit.Shared(t, "conformance/"+name), &entries); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		var c Case
		if entry[0] == '"' {
			continue
		}
		if err := json.Unmarshal(entry, &c); err != nil {
			t.Fatal(err)
		}
		all = append(all, c)
	}
	return all
}

// parts are the attributes of JavaScript's URL.
type parts struct{ Href, Protocol, Username, Password, Hostname, Port, Pathname, Search, Hash, Origin string }

func partsOf(u URL) parts {
	after := func(delimiter string, k urllex.Token) string {
		if u.Token(k) == "" {
			return ""
		}
		return delimiter + u.Token(k)
	}
	return parts{
		u.String(), u.Scheme() + ":", u.User(), u.Password(), u.Host(), u.Port(), u.Path(),
		after("?", urllex.Query), after("#", urllex.Fragment), u.Origin(),
	}
}

func TestWebPlatformURLs(t *testing.T) {
	all := cases[struct {
		parts

		Input   string
		Base    *string
		Failure bool
	}](t, "urltestdata.json")
	if len(all) < 891 {
		t.Errorf("only %d cases", len(all))
	}
	for _, c := range all {
		var base URL
		var err error
		if c.Base != nil {
			base, err = Parse(*c.Base)
		}
		u := base
		if err == nil {
			u, err = base.Resolve(c.Input)
		}
		if (err != nil) != c.Failure {
			t.Errorf("%q on %q: got %q, %v; want %q", c.Input, base, u, err, c.Href)
		}
		if err != nil || c.Failure {
			continue
		}
		got := partsOf(u)
		if c.Origin == "" {
			got.Origin = "" // the case does not say
		}
		if diff := cmp.Diff(c.parts, got); diff != "" {
			t.Errorf("%q on %q (-want +got):\n%s", c.Input, base, diff)
		}
	}
}

// idnaMisses are the hosts whose mapping changed after Unicode 15.0, which is what
// golang.org/x/net/idna has under Go 1.26. docs/grammars.md lists them too.
var idnaMisses = []string{
	"look\u180eout.net", "look\u206bout.net", "\u04c0.com", "\U0002f868.com", "\u2183.com",
}

func TestWebPlatformHosts(t *testing.T) {
	for _, c := range cases[struct{ Input, Output string }](t, "toascii.json") {
		u, _ := Parse("https://" + c.Input + "/x")
		isKnownMiss := idna.UnicodeVersion == "15.0.0" && slices.Contains(idnaMisses, c.Input)
		if (u.Host() != c.Output) != isKnownMiss {
			t.Errorf("%+q: got %q, want %q; known as a miss: %t", c.Input, u.Host(), c.Output, isKnownMiss)
		}
	}
}
