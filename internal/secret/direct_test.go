package secret

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/engine/outline"
)

// directRules returns pairs of rules, of which the second reads nothing directly and clears no block of keys.
func directRules(tb testing.TB) (pairs [][2]*Rules) {
	own, err := NewRules(Policy{SecretKeys: []string{"x-*", "*/b", "a_2"}, PublicKeys: []string{"sig"}, HideUser: true})
	if err != nil {
		tb.Fatal(err)
	}
	for _, r := range []*Rules{Default(), own} {
		plain := *r
		plain.readsDirectly, plain.blockKeys = false, nil
		pairs = append(pairs, [2]*Rules{r, &plain})
	}
	return pairs
}

func requireViewsAgree(tb testing.TB, rules [2]*Rules, text string) {
	tb.Helper()
	start, end := outline.Password(text)
	var found [2][]Secret
	for i, r := range rules {
		add := func(secret Secret) {
			if secret.Key.Start == secret.Key.End {
				secret.Key = Range{}
			}
			found[i] = append(found[i], secret)
		}
		for _, password := range []Range{{}, {start, end}} {
			r.EachInURL(text, password, add)
			add(Secret{})
		}
		s := r.Borrow()
		s.Each(text, add)
		s.Release()
	}
	if !slices.Equal(found[0], found[1]) {
		tb.Fatalf("%q as a URL, with its password known, and as text:\n got %v\nwant %v", text, found[0], found[1])
	}
}

// usualURL returns a URL with a login or pairs, in which any part may have odd pieces.
func usualURL(random *rand.Rand) string {
	const token = "ghp_0123456789abcdefABCDEF0123456789abcd"
	odd := []string{"%67" + token[1:], token, "hooks.slack.com", "%2Fservices%2Fa%2Fb%2Fc", "/services/a/b/c", "${A}", "%2A", "$", ",", "~", "%28", "%23", "%25", "http", "tcp"}
	var url strings.Builder
	add := func(usual ...string) {
		for {
			if random.IntN(16) > 0 {
				url.WriteString(usual[random.IntN(len(usual))])
			}
			switch random.IntN(16) {
			case 0:
				url.WriteString(odd[random.IntN(len(odd))])
			case 1:
				url.WriteString(pieces[random.IntN(len(pieces))])
			default:
				return
			}
			usual = []string{""}
		}
	}
	add("https://", "https://", "redis://", "file://", "mailto://", "(see http://", "_a://")
	if random.IntN(2) == 0 {
		add("ann", "", "http", "0123456789abcdef", token)
		add(":hunter2", ":80", ":p%40ss", ":a:b", ":"+token, ":", "")
		add("@")
	}
	add("a.example", "db", "a.example:80", "tcp")
	add("", "/", "/a/rather/long/path")
	for i := range random.IntN(5) {
		add("?&&&"[i:i+1], "?&&#"[i:i+1])
		add("token", "api_key", "user[pwd]", "code", "sig", "size", "x-a", "token_type", "u=%3Fsid", "u=a%26b")
		add("=", "=", "=", "%3D")
		add("3f9a", "0123456789abcdef", "", "a%2Fb%3D", "eyJhbGciOiJ.ey.a", "a#b")
	}
	return url.String()
}

func TestDirectReadingGivesWhatViewsDo(t *testing.T) {
	const urls = 40_000
	random := rand.New(rand.NewPCG(3, 4))
	for _, rules := range directRules(t) {
		direct := 0
		for range urls {
			url := usualURL(random)
			requireViewsAgree(t, rules, url)
			c := clues{rules: rules[0], src: url}
			if first := c.next(); first.pos < len(url) {
				if _, _, ok := c.appendDirect(nil, Range{0, len(url)}, first); ok {
					direct++
				}
			}
		}
		if direct < urls/10 {
			t.Errorf("of %d URLs, only %d were read directly", urls, direct)
		}
	}
}

func FuzzDirectReading(f *testing.F) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		f.Add(usualURL(random))
	}
	all := directRules(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, rules := range all {
			requireViewsAgree(t, rules, text)
		}
	})
}
