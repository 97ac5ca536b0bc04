package neturl

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/testkit"
)

// used has every field set, so that one which ParseInto forgets shows.
var used = url.URL{
	Scheme: "old", Opaque: "old", User: url.User("old"), Host: "old", Path: "old", Fragment: "old",
	RawQuery: "old", RawPath: "old", RawFragment: "old", ForceQuery: true, OmitHost: true,
}

// usualURLs are those that must not go to net/url.
var usualURLs = []string{
	"http://a", "https://Example.COM:8443/a/b.html?x=1&y=%zz#top", "git+ssh://a_b./", "http://192.0.2.1?", "http://a??", "http://a#",
	"http://a/b%20c", "http://a/b%2Fc", "http://a/%c3%a4", "http://a/ä?ä#ä", "http://a/(b)+c", "http://a//b", "http://a/#b%20c", "http://a/#b%2Fc",
	"/", "/?", "/a//b?c=|", "/a%20b", "/a%2fb#c",
}

var unusualURLs = []string{
	"", "*", "a", "a/b:c", ":", "?a", "#a", "//a/b", "///a", "HTTP://a", "http:a", "http:/a", "http://", "file:///a", "mailto:a@b?c",
	"http://u@a", "http://u:p%40@a", "http://[::1]:80", "http://[fe80::1%25en0]", "http://[1.2.3.4]", "http://a:", "http://a:b", "http://a:1:2", "x://a:1:2",
	"http://ä", "http://%41", "http://a/b c", "http://a/%", "http://a/%4", "http://a/#%zz", "http://a/#b#c", "http://a/?\x7f", "http://a/#\n",
}

func agree(t *testing.T, s string) {
	t.Helper()
	check := func(name string, got *url.URL, err error, want *url.URL, wantErr error) {
		t.Helper()
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(err, wantErr) {
			t.Fatalf("%s(%q):\n got %#v, %v\nwant %#v, %v", name, s, got, err, want, wantErr)
		}
	}
	want, wantErr := url.ParseRequestURI(s)
	got, err := ParseRequestURI(s)
	check("ParseRequestURI", got, err, want, wantErr)

	want, wantErr = url.Parse(s)
	got, err = Parse(s)
	check("Parse", got, err, want, wantErr)

	if wantErr != nil {
		want = new(url.URL)
	}
	reused := used
	err = ParseInto(&reused, s)
	check("ParseInto", &reused, err, want, wantErr)
}

func isUsual(s string) bool { return usualGrammar.ScanString(new(urllex.Tokens), s) }

func FuzzParse(f *testing.F) {
	for _, s := range append(usualURLs, unusualURLs...) {
		f.Add(s)
	}
	f.Fuzz(agree)
}

func TestWhichURLsAreUsual(t *testing.T) {
	for _, s := range usualURLs {
		if !isUsual(s) {
			t.Errorf("%q goes to net/url", s)
		}
	}
	for _, s := range unusualURLs {
		if isUsual(s) {
			t.Errorf("%q does not go to net/url", s)
		}
	}
}

// A field that a later Go adds needs a look at the grammar.
func TestEveryFieldIsKnown(t *testing.T) {
	for field, value := range reflect.ValueOf(used).Fields() {
		if value.IsZero() {
			t.Errorf("url.URL has a new field, %s", field.Name)
		}
	}
}

func TestEveryByteAndEscapeInEveryPlace(t *testing.T) {
	var pieces []string
	for b := range 256 {
		pieces = append(pieces, string([]byte{byte(b)}), fmt.Sprintf("%%%02X", b), fmt.Sprintf("%%%02x", b))
	}
	for _, s := range []string{"http://a:1/b?c#d", "/b%20#d%20", "https://example.com/a/long/path?and=query#more"} {
		for at := range len(s) + 1 {
			for _, piece := range pieces {
				agree(t, s[:at]+piece+s[at:])
			}
		}
	}
}

func TestRandomURLsOnEveryKernel(t *testing.T) {
	starts := []string{"", "/", "//", "http://", "https://a", "https://example.com/", "x-y://a:1", "ws:"}
	pieces := strings.Fields(`/ / // ? # : @ . .. + * ( ! ' [ ] | \ a Z 80 % %2 %20 %2F %2f %25 %3F %C3%A4 %41 %00 ä`)
	pieces = append(pieces, " ", "\t", "\xff", strings.Repeat("a", 29), strings.Repeat("b/", 40), strings.Repeat("%E2%82%AC", 30))
	best := usualGrammar
	defer func() { usualGrammar = best }()
	for _, kernel := range urllex.Kernels() {
		usualGrammar, _ = best.WithKernel(kernel)
		random := rand.New(rand.NewPCG(1, 2))
		for range 30_000 {
			s := starts[random.IntN(len(starts))]
			for range random.IntN(8) {
				s += pieces[random.IntN(len(pieces))]
			}
			agree(t, s)
		}
		long := strings.Repeat("/a%20b", 30_000)
		agree(t, "http://a"+long+"?"+long+"#"+long+"%2f")
	}
}

func TestGODEBUG(t *testing.T) {
	for setting, isValid := range map[string]bool{"urlstrictcolons=0": true, "urlstrictcolons=1": false} {
		t.Setenv("GODEBUG", setting)
		for _, s := range append(usualURLs, unusualURLs...) {
			agree(t, s)
		}
		if _, err := Parse("http://a:1:2/"); (err == nil) != isValid {
			t.Errorf("with %s, the error is %v", setting, err)
		}
	}
}

func TestGeneratedLists(t *testing.T) {
	for _, c := range []corpus.Corpus{corpus.Dirty(corpus.Web()), corpus.Pages(), corpus.Schemes(), corpus.Targets()} {
		for _, s := range c.URLs[:5000] {
			agree(t, s)
		}
	}
}

func TestRealLists(t *testing.T) {
	for file, leastShare := range map[string]float64{"web.txt": 0.99, "pages.txt": 0.99, "requests.txt": 0.99, "schemes.txt": 0} {
		urls, taken := testkit.SharedLines(t, "corpus/"+file), 0
		for _, s := range urls {
			agree(t, s)
			if isUsual(s) {
				taken++
			}
		}
		t.Logf("%s: the grammar takes %d of %d", file, taken, len(urls))
		if float64(taken) < leastShare*float64(len(urls)) {
			t.Errorf("%s: too many URLs go to net/url", file)
		}
	}
}

// runGo returns what the go command prints.
func runGo(t *testing.T, args ...string) string {
	t.Helper()
	if os.Getenv("URLLEX_TEST_KERNEL") != "" {
		t.Skip("the run on the real CPU checks this")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is not here")
	}
	var stdout, stderr strings.Builder
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout.String() + stderr.String()
}

// Every string in that file serves as an input, whichever table it stands in.
func TestInputsOfGosOwnTests(t *testing.T) {
	goroot, _, _ := strings.Cut(runGo(t, "env", "GOROOT"), "\n")
	path := filepath.Join(goroot, "src", "net", "url", "url_test.go")
	source, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("this Go has no %s", path)
	}
	if err != nil {
		t.Fatal(err)
	}
	var words scanner.Scanner
	words.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
	taken := 0
	for _, kind, literal := words.Scan(); kind != token.EOF; _, kind, literal = words.Scan() {
		if kind != token.STRING {
			continue
		}
		s, err := strconv.Unquote(literal)
		if err != nil {
			t.Fatal(err)
		}
		agree(t, s)
		if isUsual(s) {
			taken++
		}
	}
	if taken < 100 {
		t.Errorf("%s has only %d usual URLs", path, taken)
	}
}

func TestParseInlines(t *testing.T) {
	report := runGo(t, "build", "-gcflags=-m", ".")
	for _, function := range []string{"Parse", "ParseRequestURI"} {
		if !strings.Contains(report, "can inline "+function+"\n") {
			t.Errorf("%s is not inlined", function)
		}
	}
}

func TestUsualURLsAllocateNothing(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("counters may keep Parse from inlining")
	}
	for _, s := range []string{"https://example.com:8443/a?b=%20", "/a(b)?"} {
		testkit.NoAllocs(t, s, func() {
			var into url.URL
			intoErr := ParseInto(&into, s)
			parsed, parseErr := Parse(s)
			request, requestErr := ParseRequestURI(s)
			if intoErr != nil || parseErr != nil || requestErr != nil || into != *parsed || into != *request {
				t.Error("the results differ")
			}
		})
	}
	testkit.NoAllocs(t, "a fragment", func() {
		if u, err := Parse("http://a/#b"); err != nil || u.Fragment != "b" {
			t.Error("the fragment is lost")
		}
	})
}

func TestEarlierResultsStayGood(t *testing.T) {
	var u url.URL
	var copies []url.URL
	urls := []string{"http://u:p@a/", "http://a/b%20c#d%20e", "http://v:q@a/", "http://a/f%20g#h%20i"}
	for _, s := range urls {
		if err := ParseInto(&u, s); err != nil {
			t.Fatal(err)
		}
		copies = append(copies, u)
	}
	for i, s := range urls {
		if got := copies[i].String(); got != s {
			t.Errorf("%s became %s", s, got)
		}
	}
}
