package field

import (
	"fmt"
	"math/rand/v2"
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

// A column is searched at once, and the head of a URL perhaps not at all.
func TestRowsOfAColumnAgreeWithSingleURLs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var buf []byte
	var starts, ends []int32
	for range 4000 {
		url := pick("http://", "https://", "HTTP://", "ftp://", "x:", "") + pick("", "", "", "u:1#x@", "u@") +
			pick("a.b.example.co.uk", "A.example", "192.0.2.1", "a.%31", "xoxb-123456789012345678901.example", "api.telegram.org", "token=a", "u") +
			pick("", "", "", ":80", ":54321")
		for range random.IntN(5) {
			url += pick("/", "/", "/bot1:a", "?", "#", "@", "%40", ":", "a", "&token=b", "@tcp(", "@/d", " ", `"`, "\n", "//", "key=0123456789abcdef")
		}
		starts = append(starts, int32(len(buf)))
		buf = append(buf, url...)
		ends = append(ends, int32(len(buf)))
	}
	for _, onlyHead := range []bool{false, true} {
		options := masked.Options{Grammar: urllex.Lenient, Redactor: redact.New(), OnlyHead: onlyHead}
		inColumn := Subject{URL: masked.New(options)}
		inColumn.URL.SetColumn(buf, starts, ends)
		cut := 0
		for row, start := range starts {
			url := string(buf[start:ends[row]])
			alone := subjectOf(url, options)
			var tokens urllex.Tokens
			urllex.Lenient.ScanString(&tokens, url)
			inColumn.Verdict = alone.Verdict
			inColumn.File, inColumn.Line = alone.File, alone.Line
			inColumn.URL.SetRow(row, url, &tokens, nil)
			if inColumn.URL.Len() < len(url) {
				cut++
			}
			for _, f := range table {
				if (f.InHead || !onlyHead) && f.Read(&inColumn) != f.Read(alone) {
					t.Fatalf("%s%s of %q: got %+v, want %+v", f.Name, f.Attribute, url, f.Read(&inColumn), f.Read(alone))
				}
			}
			if Detail(alone) != describe(subjectOf(url, options)) {
				t.Fatalf("the detail of %q is %+v", url, Detail(alone))
			}
		}
		if onlyHead != (cut > 0) {
			t.Errorf("OnlyHead is %v, and %d URLs were cut to their heads", onlyHead, cut)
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
