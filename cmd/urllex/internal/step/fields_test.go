package step

import (
	"slices"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/corpus"
)

// TakeLenientParts does not scan a valid web URL again.
func TestWebURLsHaveTheTokensOfLenient(t *testing.T) {
	urls := slices.Concat(corpus.Dirty(corpus.Web()).URLs[:5000], []string{"http://a?b", "http://a/?", "http://a:1/;b?c:d@e", "http://a/b?c/d", "http://1.2.3.4"})
	compared := 0
	for _, url := range urls {
		for _, g := range []*urllex.Grammar{urllex.RFC1738, urllex.Target} {
			var own, lenient urllex.Tokens
			if text.WebPrefix(url) == 0 || !g.ScanString(&own, url) {
				continue
			}
			compared++
			urllex.Lenient.ScanString(&lenient, url)
			for k := urllex.Scheme; k <= urllex.Fragment; k++ {
				got, has := own.Span(k)
				if want, shouldHave := lenient.Span(k); got != want || has != shouldHave {
					t.Fatalf("under %s, the %s of %s is %v, want %v", g.Name(), k, url, got, want)
				}
			}
		}
	}
	if compared < len(urls) {
		t.Errorf("only %d URLs were compared", compared)
	}
}
