package suffix

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/publicsuffix"
)

func TestIndexIsThatOfTheRules(t *testing.T) {
	built, err := BuildIndex(rules)
	if err != nil || string(built) != index {
		t.Errorf("index.bin is stale; run make suffixes (%v)", err)
	}
}

func TestUnknownRulesAreRefused(t *testing.T) {
	for _, rule := range []string{"a.*.com", "bücher.de", "a..b", "*.", "A.com", "com\r"} {
		if _, err := BuildIndex(rule + "\n"); err == nil {
			t.Errorf("%q was taken", rule)
		}
	}
}

func ruleSet(text string) map[string]bool {
	set := map[string]bool{}
	for rule := range strings.SplitSeq(text, "\n") {
		if rule != "" && !strings.HasPrefix(rule, "//") {
			set[rule] = true
		}
	}
	return set
}

// namesAround returns names that end at, above and below a rule.
func namesAround(rule string) []string {
	name := strings.TrimLeft(rule, "!*.")
	return []string{name, "a." + name, "b.a-long-label." + name, "c.b.a." + name, "x" + name, name[strings.Index(name, ".")+1:]}
}

// suffixBy is the algorithm as publicsuffix.org states it.
func suffixBy(set map[string]bool, name string) string {
	longest := ""
	for ending := name; ending != ""; {
		_, parent, _ := strings.Cut(ending, ".")
		if set["!"+ending] {
			return parent
		}
		if longest == "" && (set[ending] || set["*."+parent] || parent == "") {
			longest = ending
		}
		ending = parent
	}
	return longest
}

func TestEveryRule(t *testing.T) {
	icann, _, _ := strings.Cut(rules, PrivateHeading)
	all := ruleSet(rules)
	for icannOnly, set := range map[bool]map[string]bool{false: all, true: ruleSet(icann)} {
		for rule := range all {
			for _, name := range namesAround(rule) {
				public, registered := suffixBy(set, name), ""
				if before, ok := strings.CutSuffix(name, "."+public); ok {
					registered = name[strings.LastIndex(before, ".")+1:]
				}
				if Public.Of(name, icannOnly) != public || Registered.Of(name, icannOnly) != registered {
					t.Fatalf("%s, ICANN only %t: got %q and %q, want %q and %q", name, icannOnly,
						Public.Of(name, icannOnly), Registered.Of(name, icannOnly), public, registered)
				}
			}
		}
	}
}

func TestShortcutAgreesWithTheWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields(". . . . com co uk ck np www kobe jp a example a-rather-long-label")
	for range 200_000 {
		name := ""
		for range 1 + random.IntN(8) {
			name += pieces[random.IntN(len(pieces))]
		}
		name = strings.TrimLeft(name, ".")
		registered, public := split(name, false)
		wantRegistered, wantPublic := walk(name, false)
		if registered != wantRegistered || public != wantPublic {
			t.Fatalf("%s: got %d and %d, want %d and %d", name, registered, public, wantRegistered, wantPublic)
		}
	}
}

func TestAsRecentAsXNet(t *testing.T) {
	date := regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}Z`)
	ours, theirs := date.FindString(rules), date.FindString(publicsuffix.List.String())
	if theirs == "" || ours < theirs {
		t.Fatalf("the list is of %q, and x/net's of %q; run make suffixes", ours, theirs)
	}
	all, differing := ruleSet(rules), 0
	for rule := range all {
		name := "b.a." + strings.TrimLeft(rule, "!*.")
		if want, _ := publicsuffix.PublicSuffix(name); Public.Of(name, false) != want {
			differing++
		}
	}
	t.Logf("x/net differs on %d of %d rules", differing, len(all))
	// A newer list has new rules, but only a few in a hundred.
	if differing > len(all)/10 || ours == theirs && differing > 0 {
		t.Error("that is more than the dates explain")
	}
}
