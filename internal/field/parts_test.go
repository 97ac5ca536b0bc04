package field

import (
	"slices"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func TestPartsEqualWhatIsRead(t *testing.T) {
	urls := slices.Concat(corpus.Dirty(corpus.Web()).URLs[:3000], corpus.Schemes().URLs[:1000], []string{
		"/a.b?c#d", "//h/a.b", "*", "h:443", "http://h:/", "http://h:80", "http://H/", "HTTP://h/", "http:///a.b", "http:/a.b", "http://h?#",
		"http://%41/", "http://[::A]/", "http://u@h/", "http://h/?sig=1", "http://h/a%2eb.c;d",
	})
	for _, g := range urllex.Grammars() {
		subject := Subject{URL: masked.New(masked.Options{Grammar: g, Redactor: redact.New()})}
		var parts Parts
		var tokens urllex.Tokens
		simple := 0
		for _, url := range urls {
			g.ScanString(&tokens, url)
			subject.URL.Set(url, &tokens, nil)
			if !parts.Cut(subject.URL) {
				continue
			}
			simple++
			for _, f := range Attributes() {
				if want := string(f.Read(&subject).Append(nil)); f.Part != NoPart && parts[f.Part] != want {
					t.Errorf("%s of %s under %s is %q, want %q", f.Attribute, url, g.Name(), parts[f.Part], want)
				}
			}
		}
		if simple < 1000 {
			t.Errorf("under %s, only %d URLs take the shortcut", g.Name(), simple)
		}
	}
}
