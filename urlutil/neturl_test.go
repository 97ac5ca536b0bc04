package urlutil

import (
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/urllex/urllex"
)

// A difference is a kind of input on which url.Parse and Reference disagree.
// docs/library.md must show its example.
type difference struct {
	example string
	covers  func(src string, fault urllex.Fault) bool
}

func because(reason urllex.Reason) func(string, urllex.Fault) bool {
	return func(_ string, fault urllex.Fault) bool { return fault.Reason == reason }
}

func matching(pattern string) func(string, urllex.Fault) bool {
	re := regexp.MustCompile(pattern)
	return func(src string, _ urllex.Fault) bool { return re.MatchString(src) }
}

var (
	onlyNetURLAccepts = []difference{
		{"http://a/b c", because(urllex.Whitespace)},
		{"http://a/b|c", because(urllex.Unescaped)},
		{"http://a/ä", because(urllex.NonASCII)},
		{"http://ä.example", because(urllex.NonASCIIHost)},
		{"http://a/?b=%zz", because(urllex.BadEscape)},
		{"http:a", because(urllex.NoSlashes)},
		{"http:///a", because(urllex.NoHost)},
		{"http://a<b/", because(urllex.BadHost)},
		{"http://u:p@ss@a/", because(urllex.BadLogin)},
		{"http://[fe80::1%25eth0]/", because(urllex.BadIPLiteral)},
		{"x://a:1:2/", because(urllex.BadPort)},
		{`C:\a`, because(urllex.WindowsPath)},
	}
	onlyWeAccept = []difference{
		{"http://%41.example/", matching(`//[^/?#]*%[0-7]`)},
		{"http://[v7.x]/", matching(`\[v`)},
	}
	partsDiffer = []difference{
		{"///a", matching(`^///`)},
	}
)

func explain(t *testing.T, known []difference, what, src string, fault urllex.Fault) {
	t.Helper()
	for _, d := range known {
		if d.covers(src, fault) {
			return
		}
	}
	t.Errorf("%q: %s, which no known difference covers (%s)", src, what, fault.Reason)
}

// withRawPath evens out whether RawPath is set where it makes no difference.
func withRawPath(u *url.URL) *url.URL {
	if u != nil {
		u.RawPath = u.EscapedPath()
	}
	return u
}

// compare reports whether net/url and urllex agree on src.
func compare(t *testing.T, src string) bool {
	t.Helper()
	theirs, theirErr := url.Parse(src)
	ours, _ := urllex.Parse(urllex.Reference, src)
	fault, invalid := urllex.Diagnose(urllex.Reference, src)
	switch {
	case invalid && theirErr == nil:
		explain(t, onlyNetURLAccepts, "only net/url accepts it", src, fault)
	case !invalid && theirErr != nil:
		explain(t, onlyWeAccept, "only urllex accepts it", src, fault)
	case !reflect.DeepEqual(withRawPath(ToNetURL(ours)), withRawPath(theirs)):
		explain(t, partsDiffer, "the parts differ", src, fault)
	default:
		return true
	}
	return false
}

func TestAgainstNetURL(t *testing.T) {
	starts := []string{"http://", "HTTP://a.b/", "ftp://u:p@", "x://", "x:", "http:", "file:", "//", "/", ""}
	pieces := []string{
		"a", "B.c", "1", "/", "/", "?", "#", ":", "@", "%41", "%2f", "%e4", "%", "[::1]", "[fe80::1%25e]", "[v7.x]", "[", "]",
		"=", "&", "+", "!", "*", "(", "~", " ", "|", "<", `\`, "ä", "\t", "..",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < 200_000; i++ {
		src := starts[random.IntN(len(starts))]
		for range random.IntN(7) {
			src += pieces[random.IntN(len(pieces))]
		}
		compare(t, src)
	}
}

func TestDifferencesAreRealAndDocumented(t *testing.T) {
	page, err := os.ReadFile("../docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, known := range [][]difference{onlyNetURLAccepts, onlyWeAccept, partsDiffer} {
		for _, d := range known {
			if compare(t, d.example) {
				t.Errorf("both agree on %s", d.example)
			}
			if !strings.Contains(string(page), "`"+strings.ReplaceAll(d.example, "|", `\|`)+"`") {
				t.Errorf("the page lacks %s", d.example)
			}
		}
	}
}

func TestToNetURLWhereParseFails(t *testing.T) {
	src := []byte("http://[fe80::1%eth0]:81/100%?%")
	u, _ := urllex.Parse(urllex.Lenient, src)
	converted := ToNetURL(u)
	clear(src)
	if got := converted.String(); got != "http://[fe80::1%25eth0]:81/100%25?%" {
		t.Error(got)
	}
}
