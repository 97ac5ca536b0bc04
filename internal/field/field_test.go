package field

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func subjectOf(url string, options masked.Options) *Subject {
	var tokens urllex.Tokens
	s := &Subject{URL: masked.New(options), Verdict: &Verdict{}}
	options.Grammar.ScanString(&tokens, url)
	s.URL.Set(url, &tokens, nil)
	if fault, invalid := urllex.Diagnose(options.Grammar, url); invalid {
		s.Verdict = &Verdict{Reason: fault.Reason, Offset: fault.Offset, Fault: fault}
	} else {
		s.URL.Normalize()
	}
	return s
}

// Each puts a secret where some field would pick it up.
var secretURLs = []string{
	"ftp://u:%s@h/a", "rtsp://u:54321#%s@h/s", "x://u:%s@h/", "rtsp://u:a/%s.x@h/s", `ftp://u:"%s@h/`, "ftp://u:a %s@h/",
	"http://h/?token=%s", "http://h/a;sig=x/b.%s", "ftp://h/a?pwd=%s/b", "mailto:a@b?token=%s", "news:a;token=%s@b",
	"http://h/?u=ftp://u:%s@h", "//u:%s@h/", "http://h/?mine=%s", "http://a.com&token=x.%s.org/", "wss://u:54321#%s@h/",
	"mailto:a@b?to=c@d;sig=%s", "http://h/#token=%s",
	"http://a.com&token=x.%s/", "http://a&token=%s.example.org/", "wss://a&token=%s.example.org/",
}

// A new row of the table is tested here without a word being added.
func TestNoFieldShowsASecret(t *testing.T) {
	fields := slices.Clone(table)
	for _, name := range []string{"query:token", "query:u"} {
		f, _ := Lookup(name)
		fields = append(fields, f)
	}
	shows := func(value Value) bool {
		text := strings.ToLower(string(value.Append(nil)))
		return strings.Contains(text, "hunter") || strings.Contains(text, "54321")
	}
	wouldShow := map[string]bool{}
	for _, g := range urllex.Grammars() {
		for _, pattern := range secretURLs {
			for variant := range 4 {
				url := fmt.Sprintf(pattern, "hunter")
				open := masked.Options{Grammar: g, Decode: variant&1 != 0, Normalize: variant&2 != 0}
				hiding := open
				hiding.Redactor = redact.New("mine")
				for _, f := range fields {
					if value := f.Read(subjectOf(url, hiding)); shows(value) {
						t.Errorf("%s%s of %s under %s: %s", f.Name, f.Attribute, url, g.Name(), value.Append(nil))
					}
					wouldShow[f.Name] = wouldShow[f.Name] || shows(f.Read(subjectOf(url, open)))
				}
			}
		}
	}
	// The inputs must reach the fields that are derived from the tokens.
	for _, name := range []string{"url", "password", "host", "port", "detail", "effective_port", "extension", "query:u",
		"registered_domain", "public_suffix", "subdomain", "unicode_host"} {
		if !wouldShow[name] {
			t.Errorf("no input puts a secret in %s", name)
		}
	}
}

func TestShortcutsAgreeWithRead(t *testing.T) {
	urls := []string{"http://a.b.example.co.uk/", "http://A.example.org/", "http://192.0.2.1/", "x:a"}
	for _, pattern := range secretURLs {
		urls = append(urls, fmt.Sprintf(pattern, "hunter"))
	}
	for _, f := range table {
		taken := 0
		for i := 0; f.ReadPlain != nil && i < len(urls); i++ {
			s := subjectOf(urls[i], masked.Options{Grammar: urllex.Lenient, Redactor: redact.New("mine")})
			text, ok := f.ReadPlain(s.URL)
			if ok && (text != f.Read(s).Text || strings.Contains(text, "hunter")) {
				t.Errorf("%s of %s: %s", f.Name, urls[i], text)
			}
			if ok {
				taken++
			}
		}
		if f.ReadPlain != nil && taken == 0 {
			t.Errorf("no input takes the shortcut of %s", f.Name)
		}
	}
}

// If each part were held against each secret, this would take minutes.
func TestManySecrets(t *testing.T) {
	const count = 500_000
	s := subjectOf("mailto:a@b?"+strings.Repeat("token=a&", count), masked.Options{Grammar: urllex.RFC3986, Redactor: redact.New()})
	if got := strings.Count(Detail(s).Text, `"value":"REDACTED"`); got != count {
		t.Errorf("%d values are hidden, want %d", got, count)
	}
}

func TestLastingValuesOutliveTheirURL(t *testing.T) {
	u := masked.New(masked.Options{Grammar: urllex.RFC3986, Redactor: redact.New(), Lasting: true})
	var tokens urllex.Tokens
	var got []string
	for i := range 1000 {
		url := fmt.Sprintf("ftp://u:pw@h/%d", i)
		urllex.RFC3986.ScanString(&tokens, url)
		u.Set(url, &tokens, nil)
		got = append(got, u.Text())
	}
	for i, text := range got {
		if want := fmt.Sprintf("ftp://u:REDACTED@h/%d", i); text != want {
			t.Fatalf("got %s, want %s", text, want)
		}
	}
}
