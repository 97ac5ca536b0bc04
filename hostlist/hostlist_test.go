package hostlist_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/hostlist"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/host/hostset"
)

// randomName draws on few labels, so that names often share their ends.
func randomName(random *rand.Rand, fewestLabels int) string {
	labels := make([]string, fewestLabels+random.IntN(3))
	for i := range labels {
		labels[i] = strings.Repeat("a", random.IntN(2)*random.IntN(2)*random.IntN(20)) + string(rune('b'+random.IntN(4)))
	}
	return strings.Join(labels, ".")
}

func isListed(names map[string]bool, host string) bool {
	for !names[host] {
		_, parent, hasParent := strings.Cut(host, ".")
		if !hasParent {
			return false
		}
		host = parent
	}
	return true
}

func TestMatchesAsAMapWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	answers := map[bool]int{}
	for round := range 200 {
		var set hostlist.Set
		names, list := map[string]bool{}, ""
		for i := range random.IntN(400) {
			name := randomName(random, 1+min(round%3+i/4, 2))
			names[name] = true
			if i%2 == 0 {
				list += name + "\n"
			} else if err := set.Add(strings.ToUpper(name) + "."); err != nil {
				t.Fatal(err)
			}
		}
		if skipped, err := set.Load(strings.NewReader(list)); skipped != nil || err != nil || set.Len() != len(names) {
			t.Fatalf("Load = %v, %v, with %d of %d names", skipped, err, set.Len(), len(names))
		}

		var joined string
		var spans []urllex.Span
		var want []bool
		for range 100 {
			host := randomName(random, 1+random.IntN(3))
			listed := isListed(names, host)
			if set.Match(host) != listed {
				t.Fatalf("Match(%q) is not %v", host, listed)
			}
			answers[listed]++
			want = append(want, listed)
			spans = append(spans, urllex.Span{Start: len(joined), End: len(joined) + len(host)})
			joined += host
		}
		got := make([]bool, len(spans))
		(*hostset.Table)(&set).MatchAll(got, joined, spans)
		if !slices.Equal(got, want) {
			t.Fatalf("MatchAll = %v, want %v", got, want)
		}
	}
	if min(answers[true], answers[false]) < 1000 {
		t.Errorf("the hosts are too one-sided: %v", answers)
	}
}

func TestMatchAllocatesNothing(t *testing.T) {
	var set hostlist.Set
	if _, err := set.Load(strings.NewReader("example.com\n192.0.2.1\n")); err != nil {
		t.Fatal(err)
	}
	for _, host := range []string{"www.example.com", "WWW.%65xample.com.", "0xc0.0.513", "::ffff:192.0.2.1"} {
		testkit.NoAllocs(t, host, func() {
			if !set.Match(host) {
				t.Errorf("%s does not match", host)
			}
		})
	}
}

func TestMatchIgnoresAPort(t *testing.T) {
	var set hostlist.Set
	for _, host := range []string{"example.com", "192.0.2.1", "::1"} {
		if err := set.Add(host); err != nil {
			t.Fatal(err)
		}
	}
	for host, want := range map[string]bool{
		"example.com:8443": true, "WWW.example.com.:80": true, "example.com:": true, "192.0.2.1:80": true, "[::1]:80": true, "::1": true,
		"::1:80": false, "example.org:80": false, "example.com:http": false, "example.com:80:80": false, ":80": false, ":": false,
	} {
		if set.Match(host) != want || set.MatchBytes([]byte(host)) != want {
			t.Errorf("%q: want %t", host, want)
		}
	}
}

func TestLoadsTheListsOfDNSServers(t *testing.T) {
	const list = `||page.example^$document,important
||narrow.example^$document,domain=a.example
address=/one.example/two.example/0.0.0.0
address=/#/
server=/blocked.example/
server=/forwarded.example/192.0.2.53
local=/local.example/
198.51.100.7/25 ; SBL1
2001:db8::/32
::ffff:203.0.113.0/120
$TTL 300
$ORIGIN rpz.example.
@ IN SOA localhost. root.localhost. ( ; (a comment)
2026010101
	3600 ; refresh
	60 )
  IN NS localhost.
zone.example CNAME .
*.wild.example 300 IN CNAME . ; why
whole.example.rpz.example. IN CNAME rpz-drop.
allowed.example CNAME rpz-passthru.
garden.example CNAME wall.example.
32.1.2.0.192.rpz-ip CNAME .
$ORIGIN sub.example.rpz.example.
io CNAME .
  300 IN CNAME .
`
	var set hostlist.Set
	skipped, err := set.Load(strings.NewReader(list))
	want := []hostlist.Skipped{
		{Kind: hostlist.Conditional, Count: 1, FirstLine: 2}, {Kind: hostlist.Pattern, Count: 2, FirstLine: 4},
		{Kind: hostlist.Resolved, Count: 3, FirstLine: 6}, {Kind: hostlist.Malformed, Count: 1, FirstLine: 26},
	}
	if err != nil || !slices.Equal(skipped, want) || set.Len() != 12 {
		t.Errorf("Load = %v, %v, with %d hosts", skipped, err, set.Len())
	}
	for hosts, want := range map[string]bool{
		"page.example a.one.example two.example blocked.example local.example zone.example a.wild.example whole.example": true,
		"io.sub.example 198.51.100.0 0xc6.51.100.127:80 [::ffff:198.51.100.1] 2001:db8:ffff::1 203.0.113.9":              true,
		"narrow.example forwarded.example allowed.example garden.example rpz.example localhost 2026010101 3600":          false,
		"github.io 198.51.100.128 [2001:db9::] 198.51.100.1.example":                                                     false,
	} {
		for host := range strings.FieldsSeq(hosts) {
			if set.Match(host) != want {
				t.Errorf("%s: want %t", host, want)
			}
		}
	}
}
