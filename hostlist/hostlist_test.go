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
