package urlutil

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex"
)

func TestShortcutAgreesWithTheLongWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	unchanged := 0
	for range 30_000 {
		src := pick("https://", "http://", "ftp://", "x://", "hTTp://", "//", "x:", "") + pick("", "", "", "", "U:%7e@", "u@") +
			pick("example.com", "a.rather.long.name.of.a.host.example.org", "a", "examplE.com", "%61.b", "[::a]", "[::A]", "ä.de", "") +
			pick("", "", "", "", ":", ":80", ":81")
		for range random.IntN(7) {
			src += pick("/", "/", "/Index.html", "/a-long-segment-of-a-path", "?", "#", "/.", ".", "%2F", "%2f", "%2E", "%", "4", "%7B%22")
		}
		for _, g := range urllex.Grammars() {
			var tokens urllex.Tokens
			if !g.ScanString(&tokens, src) {
				continue
			}
			u := urllex.NewURL(src, &tokens)
			got, want := string(AppendNormalized(nil, u)), string(appendNormalTokens(nil, generic(u)))
			if got != want {
				t.Fatalf("%s under %s: got %s, want %s", src, g.Name(), got, want)
			}
			if got == src {
				unchanged++
			}
		}
	}
	if unchanged < 3000 {
		t.Errorf("only %d inputs were normal", unchanged)
	}
}

// The searches must be exact here, or URLs with many escapes would lose the shortcut.
func TestShortcutKnowsEveryEscape(t *testing.T) {
	for pair := range 1 << 16 {
		escape := string([]byte{'%', byte(pair >> 8), byte(pair)})
		want := string(appendNormalEscapes(nil, escape, false)) == escape
		for _, padding := range []int{0, 40} {
			src := fmt.Sprint("h/", escape, strings.Repeat("x", padding))
			if got := isNormal(src, urllex.Span{End: 1}); got != want {
				t.Fatalf("%q: got %t", src, got)
			}
		}
	}
}
