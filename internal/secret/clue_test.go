package secret

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/testkit"
)

// withoutKeyFilter returns rules whose automaton names every key.
var withoutKeyFilter = func() func(r *Rules) *Rules {
	namesAll := newKeyFilter([]string{""}, nil, keyBytes.Get())
	return func(r *Rules) *Rules {
		plain := *r
		plain.keys = namesAll
		return &plain
	}
}()

// plainInText and plainInURL decode every word whole, with no search for clues.
func plainInText(r *Rules, text string) (found []Secret) {
	var s Search
	s.Reset(withoutKeyFilter(r))
	for pos := 0; pos < len(text); {
		pos = s.searchWord(text, pos, func(secret Secret) { found = append(found, secret) })
	}
	return found
}

func plainInURL(r *Rules, url string) []Secret {
	var s Search
	s.Reset(withoutKeyFilter(r))
	return s.inWholeURL(url)
}

// requirePlainAgrees returns how many secrets the text has.
func requirePlainAgrees(tb testing.TB, r *Rules, text string) int {
	tb.Helper()
	// A key is that of a value. For the other kinds, it is an empty range anywhere.
	same := func(a, b Secret) bool {
		return a.Range == b.Range && a.Kind == b.Kind && text[a.Key.Start:a.Key.End] == text[b.Key.Start:b.Key.End]
	}
	var s Search
	var got []Secret
	s.Reset(r)
	s.Each(text, func(secret Secret) { got = append(got, secret) })
	want := plainInText(r, text)
	if !slices.EqualFunc(got, want, same) || len(want) > 0 && (r.NextClue(text, 0) == len(text) || !r.HasClueInText(text)) {
		tb.Fatalf("%q as text: got %v, want %v", text, got, want)
	}
	s.Reset(r)
	if got, want := s.InURL(text, r.NextClue(text, 0)), plainInURL(r, text); !slices.EqualFunc(got, want, same) {
		tb.Fatalf("%q as a URL: got %v, want %v", text, got, want)
	}
	return len(want)
}

func testRules(tb testing.TB) []*Rules {
	all := []*Rules{Default()}
	for _, policy := range []Policy{
		{SecretKeys: []string{"x-*", "*/b", "a_2"}, PublicKeys: []string{"sig"}, SecretPaths: []string{"/r/{secret}", "/*ab/{secret}/b"}, HideUser: true},
		{KeepOnly: []string{"x"}, SecretPaths: []string{"a.b/{secret}"}},
	} {
		rules, err := NewRules(policy)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, rules)
	}
	return all
}

// No piece ends inside an escape that a letter of a fixed clue could complete.
var pieces = []string{
	"=", "=", "=", "%3D", "%253d", `\u003d`, "&#61;", `\=`, "?", "?", "&", "&", "&", "%26", "%2526", "%3F", "&amp;", `\u0026`, `\x22`, `\n`, "&#39;",
	"#", ";", "%3B", "%5B", "%255F", "%20", "%_", "_", "-", "[", "]", "(", ")", "'", "|", "*", " ", `"`, "+", ".", "x", "X-", "2", "a", "b", "é",
	"to", "ken", "%6Ben", "%256Ben", "token", "Sig", "pwd", "api", "Key", "code", "&sid=", ";key=", "{", "pass", "Type", "device", "verifier", "0123456789abcdef",
	Mask, "https:", "://", "://", "%3A%2F%2F", ":", ":80", "%3A", "&#58;", `\x3a`, "/", "/", "//", "%2F", "%252F", `\/`, "/r/", "/./", "/../", "ab", "a.b",
	"@", "%40", "%2540", `\x40`, "@tcp(", "jdbc:oracle:thin:", "eyJhbGciOiJ.ey.", "eyJhbGciOiJ", "%2Eey.", "API.telegram.ORG", "/bot", "sk_live_01234", "a.example/",
	`parse "`, `": `, `port ":`, `" after host`, `token":"`, "Authorization: Basic ", "true", "，", ": invalid port ", `""`, "'token':", "%73k-", "x://a:1/", "sk-0123456789abcdefABCDEF0123456789",
	"“", "»", "\u00a0", "\u3000", "\u0085", "\x01", "%EF%BC%8C", `\u201c`, "\xff", "sid=0123456789abcdef", "code=0123456789abcdef", "u:p@h:1",
}

func TestCluesAndPairsGiveWhatWholeWordsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := 100_000
	if testing.Short() {
		texts /= 10
	}
	for _, r := range testRules(t) {
		withSecrets, withoutClue := 0, 0
		for range texts {
			var text strings.Builder
			text.WriteString([]string{"", "", "https://a.example/", "https://a.example/a/rather/long/path?"}[random.IntN(4)])
			for range random.IntN(14) {
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			withSecrets += min(requirePlainAgrees(t, r, text.String()), 1)
			if r.NextClue(text.String(), 0) == text.Len() {
				withoutClue++
			}
		}
		if withSecrets < texts/50 || withoutClue < texts/5 {
			t.Errorf("of %d texts, %d had secrets and %d had no clue", texts, withSecrets, withoutClue)
		}
	}
}

// inJSON spells a text as one of the writers of JSON might.
func inJSON(random *rand.Rand, text string) string {
	asCode := []string{"&<>", "&<>'=", `&<>'"+`, " ", `\`, "/"}[random.IntN(6)]
	slash := []string{"/", `\/`}[random.IntN(2)]
	short := map[byte]string{'"': `\"`, '\\': `\\`, '\t': `\t`, '\f': `\f`, '/': slash}
	var written strings.Builder
	for _, c := range []byte(text) {
		if strings.IndexByte(asCode, c) >= 0 {
			fmt.Fprintf(&written, `\u%04x`, c)
		} else {
			written.WriteString(cmp.Or(short[c], string([]byte{c})))
		}
	}
	return written.String()
}

// The command relies on this when it passes over the lines of a container's log.
func TestASecretKeepsAClueInJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := append([]string{"\t", "\f", `\`, "<", "&quot;", `"token": "a"`, "'token': 'a'", `parse "x://u:a b@h": `}, pieces...)
	withoutClue := 0
	const texts = 30_000
	for range texts {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		line := `{"log":"` + inJSON(random, text.String()) + `\n"}`
		if Default().NextClue(line, 0) < len(line) {
			continue
		}
		withoutClue++
		if len(plainInText(Default(), text.String())) > 0 {
			t.Fatalf("%s has a secret, but no clue", line)
		}
	}
	if withoutClue < texts/10 {
		t.Errorf("only %d of %d texts had no clue", withoutClue, texts)
	}
}

func TestRealURLsGiveWhatWholeWordsDo(t *testing.T) {
	for _, url := range testkit.SharedLines(t, "corpus/pages.txt") {
		requirePlainAgrees(t, Default(), url)
	}
}

// The answers are right either way, so only this shows that such text is never decoded.
func TestLookalikesAreNoClues(t *testing.T) {
	users, err := NewRules(Policy{SecretKeys: []string{"x-*"}, SecretPaths: []string{"/r/{secret}"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, url := range []string{
		"https://a.example/?u=https%3A%2F%2Fb.example%2F%3Fa%3D1%26b%3Dhttps%253A%252F%252Fc.example%252F%253Fd%253D2",
		"https://a.example:8443/logo@2x.png?to=ann%40b.example&next=https%3A%2F%2Fb.example%2F",
		"https://github.com/a?design=1&tokenizer=2&token_type=3&user%5Bid%5D=4&max=5&code=US&sid=12&promo_code=0123456789abcdef",
		`https://a.example/for/password/?a=1\u0026b=2&#39;`,
		`Executing endpoint \u0027Orders.Get\u0027 with {\u0022id\u0022:1}`,
	} {
		if clue := Default().NextClue(url, 0); clue < len(url) {
			t.Errorf("a clue at %q", url[clue:])
		}
		if clue := users.NextClue(url, 0); clue < len(url) {
			t.Errorf("with a user's rules, a clue at %q", url[clue:])
		}
	}
}

func FuzzPlainAgrees(f *testing.F) {
	f.Add([]byte{0, 8, 50, 0, 41})
	rules := testRules(f)
	f.Fuzz(func(t *testing.T, choices []byte) {
		var text strings.Builder
		for _, choice := range choices {
			text.WriteString(pieces[int(choice)%len(pieces)])
		}
		for _, r := range rules {
			requirePlainAgrees(t, r, text.String())
		}
	})
}
