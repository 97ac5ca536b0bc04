package field

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// ofURLs has the fields that need no record.
var ofURLs = slices.DeleteFunc(slices.Concat(table, MustLookup("query:token", "query:u")), func(f Field) bool {
	return f.Origin == OfPlace || f.Name == "col"
})

const absent = "(absent)"

// read returns the values of some URLs, as one batch: a list for each URL, with a text for each field.
func read(options masked.Options, fields []Field, urls ...string) (values [][]string) {
	return readWith(NewSubject(options, fields), fields, urls)
}

func readWith(s *Subject, fields []Field, urls []string) (values [][]string) {
	var starts, ends [masked.Capacity]int32
	source := masked.Source{Starts: &starts, Ends: &ends, Tokens: new([masked.Capacity]urllex.Tokens), Notes: new([masked.Capacity]masked.Note)}
	s.Verdicts = new([masked.Capacity]Verdict)
	for row, url := range urls {
		source.Rows = append(source.Rows, Row(row))
		starts[row], ends[row] = int32(len(source.Text)), int32(len(source.Text)+len(url))
		source.Text = append(source.Text, url+"\n"...)
		s.Options().Grammar.ScanString(&source.Tokens[row], url)
		if fault, invalid := urllex.Diagnose(s.Options().Grammar, url); invalid {
			s.Verdicts[row] = Verdict{Reason: fault.Reason, Offset: fault.Offset, Fault: fault}
			source.Notes[row], source.Noted = masked.Rejected, append(source.Noted, Row(row))
		}
	}
	var t Table
	s.Read(&t, &source, fields)
	for _, row := range source.Rows {
		own := slices.Repeat([]string{absent}, len(fields))
		for i := range fields {
			if t.Columns[i].Has(row) {
				own[i] = string(t.Value(i, row))
			}
		}
		values = append(values, own)
	}
	return values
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
	shows := func(value string) bool {
		return strings.Contains(strings.ToLower(value), "hunter") || strings.Contains(value, "54321")
	}
	wouldShow := map[string]bool{}
	for _, g := range urllex.Grammars() {
		for _, pattern := range secretURLs {
			for variant := range 4 {
				url := fmt.Sprintf(pattern, "hunter")
				open := masked.Options{Grammar: g, Decode: variant&1 != 0, Normalize: variant&2 != 0, Partial: true}
				hiding := open
				hiding.Redactor = redact.New("mine")
				s := NewSubject(hiding, ofURLs)
				readWith(s, ofURLs, []string{url})
				// All values lie in that text, and so would those of a field that reads past its span.
				if shows(string(s.Text)) {
					t.Errorf("the text of %s under %s is %q", url, g.Name(), s.Text)
				}
				for i, value := range read(open, ofURLs, url)[0] {
					wouldShow[ofURLs[i].Name] = wouldShow[ofURLs[i].Name] || shows(value)
				}
			}
		}
	}
	// The inputs must reach the fields that are derived from the tokens.
	for _, name := range []string{"url", "password", "host", "port", "detail", "effective_port", "extension", "query:u",
		"registered_domain", "public_suffix", "subdomain", "unicode_host", "query_pairs"} {
		if !wouldShow[name] {
			t.Errorf("no input puts a secret in %s", name)
		}
	}
}

func randomURLs(count int) (urls []string) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range count {
		url := pick("http://", "https://", "HTTP://", "ftp://", "x:", "") + pick("", "", "", "u:1#x@", "u@") +
			pick("a.b.example.co.uk", "A.example", "192.0.2.1", "a.%31", "xoxb-123456789012345678901.example", "api.telegram.org", "token=a", "u", "a&key=0123") +
			pick("", "", "", ":80", ":54321")
		for range random.IntN(5) {
			url += pick("/", "/", "/bot1:a", "?", "#", "@", "%40", ":", "a", "&token=b", "@tcp(", "@/d", " ", `"`, "\n", "//", "key=0123456789abcdef")
		}
		urls = append(urls, url)
	}
	return urls
}

// A column is searched at once, and the rest of a URL perhaps not at all if only its head is read.
// A policy of the user's own takes neither way, even if it changes nothing.
func TestColumnsAgreeWithEachURLSearchedAlone(t *testing.T) {
	ofHeads := slices.DeleteFunc(slices.Clone(ofURLs), func(f Field) bool { return f.Origin != OfHead })
	for _, fields := range [][]Field{ofURLs, ofHeads} {
		inColumn := NewSubject(masked.Options{Grammar: urllex.Lenient, Redactor: redact.New()}, fields)
		alone := NewSubject(masked.Options{Grammar: urllex.Lenient, Redactor: redact.New("unused")}, fields)
		if inColumn.Options().OnlyHead != (len(fields) == len(ofHeads)) || alone.Options().OnlyHead {
			t.Fatal("the heads are not read as the test means them to be")
		}
		for urls := range slices.Chunk(randomURLs(4000), masked.Capacity) {
			for row, got := range readWith(inColumn, fields, urls) {
				if want := readWith(alone, fields, urls[row:row+1])[0]; !slices.Equal(got, want) {
					t.Fatalf("%q:\n got %q\nwant %q", urls[row], got, want)
				}
			}
		}
	}
}

func TestHostsOfAColumnAgreeWithThePackageDomain(t *testing.T) {
	for urls := range slices.Chunk(randomURLs(2000), masked.Capacity) {
		for row, got := range read(masked.Options{Grammar: urllex.Lenient}, MustLookup("registered_domain"), urls...) {
			want := ""
			if u, err := urllex.Parse(urllex.Lenient, urls[row]); err == nil {
				want = string(domain.AppendRegisteredBy(nil, u, domain.AllRules))
			}
			if got[0] != cmp.Or(want, absent) {
				t.Fatalf("%q is under %s, want %q", urls[row], got[0], want)
			}
		}
	}
}

// If each part were held against each secret, this would take minutes.
func TestManySecrets(t *testing.T) {
	const count = 500_000
	options := masked.Options{Grammar: urllex.RFC3986, Redactor: redact.New()}
	for _, value := range read(options, MustLookup("detail", "query_pairs"), "mailto:a@b?"+strings.Repeat("token=a&", count))[0] {
		if got := strings.Count(value, `"REDACTED"`); got != count {
			t.Errorf("%d values are hidden, want %d", got, count)
		}
	}
}

func TestQueryPairsAgreeWithNetURL(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var items []string
		for range random.IntN(150) {
			items = append(items, []string{"", "k", "=", "a+b=%22", "%6B=1=2", fmt.Sprint(random.IntN(40), "=", len(items))}[random.IntN(6)])
		}
		query := strings.Join(items, "&")
		want, _ := url.ParseQuery(query)
		object := read(masked.Options{Grammar: urllex.Lenient, Decode: true}, MustLookup("query_pairs"), "http://h/?"+query)[0][0]
		got := url.Values{}
		if err := json.Unmarshal([]byte(object), &got); err != nil || !maps.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%s gives %s: %v", query, object, err)
		}
	}
}

func TestAMaskMovesNoHost(t *testing.T) {
	options := masked.Options{Grammar: urllex.Lenient, Redactor: redact.New()}
	for _, url := range []string{"rtsp://www.example.org:8080#pw@b.example.com/", "https://www.example.org:8080?mail=a@example.com"} {
		got := read(options, MustLookup("host", "registered_domain", "subdomain", "unicode_host"), url)[0]
		if want := []string{"www.example.org", "example.org", "www", "www.example.org"}; !slices.Equal(got, want) {
			t.Errorf("%s gives %q", url, got)
		}
	}
}
