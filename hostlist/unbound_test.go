package hostlist_test

import (
	"strings"
	"testing"

	"github.com/urllex/urllex/hostlist"
)

func TestUnbound(t *testing.T) {
	for _, c := range []struct {
		lines   string
		blocks  bool
		skipped hostlist.Kind
	}{
		{`local-zone: "ads.example." always_null`, true, ""},
		{"\tlocal-zone:\t'ADS.example' static # why", true, ""},
		{`local-zone:"ads.example" inform_deny`, true, ""},
		{`server: local-zone: ads.example refuse`, true, ""},
		{"local-zone: \"ads.example.\" redirect\nlocal-data: \"ads.example A 192.0.2.1\"", true, ""},
		{`local-data: "ads.example. 3600 IN A 0.0.0.0"`, true, ""},
		{`local-data: "ads.example AAAA ::0"`, true, ""},
		{`local-data: "ads.example A 192.0.2.1"`, false, hostlist.Resolved},
		{`local-data: 'ads.example TXT "0.0.0.0"'`, false, hostlist.Resolved},
		{`local-data: "localhost. A 127.0.0.1"`, false, ""},
		{`local-data: "example A 127.0.0.1"`, false, hostlist.Machine},
		{`local-zone: "ads.example." transparent`, false, hostlist.Resolved},
		{`local-zone: "ads.example." always_transparent`, false, hostlist.Resolved},
		{`local-zone: "ads.example." typetransparent`, false, hostlist.Resolved},
		{`local-zone: "ads.example." inform`, false, hostlist.Resolved},
		{`local-zone: "ads.example." nodefault`, false, hostlist.Resolved},
		{`local-zone: "." refuse`, false, hostlist.Pattern},
		{`local-zone: "ads.example." always_nul`, false, hostlist.Malformed},
		{`local-zone: "ads.example."`, false, hostlist.Malformed},
		{`# local-zone: "ads.example." deny`, false, ""},
	} {
		var set hostlist.Set
		skipped, err := set.Load(strings.NewReader("\ufeffserver:\r\nlocal-zone: \"other.test.\" deny\r\n" + c.lines))
		var kind hostlist.Kind
		if len(skipped) > 0 {
			kind = skipped[0].Kind
		}
		if blocks := set.Match("www.ads.example"); err != nil || blocks != c.blocks || kind != c.skipped {
			t.Errorf("%s: blocks is %v, with %v and %v; want %v and %q", c.lines, blocks, skipped, err, c.blocks, c.skipped)
		}
	}
}
