package field

import (
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// In each URL, the word hunter is secret under the policy.
var secretKinds = []struct {
	name   string
	policy redact.Policy
	urls   []string
}{
	{"token as user", redact.Policy{}, []string{
		"https://hunter0123456789abc@h/", "ftp://hunter0123456789abc:x@h/a", "x://hunter0123456789abc@h/", "//hunter0123456789abc@h/ a",
	}},
	{"JWT", redact.Policy{}, []string{
		"http://h/eyJhbGciOiJub25lIn0.eyJodW50ZXIiOjF9.hunter", "http://h/?u=eyJhbGciOiJub25lIn0.eyJodW50ZXIiOjF9.hunter",
		"ftp://h/a/eyJhbGciOiJub25lIn0.eyJodW50ZXIiOjF9.hunter/b", "http://h/#eyJhbGciOiJub25lIn0.eyJodW50ZXIiOjF9.hunter",
		"mailto:a@b?body=eyJhbGciOiJub25lIn0.eyJodW50ZXIiOjF9.hunter",
	}},
	{"webhook", redact.Policy{}, []string{
		"https://hooks.slack.com/services/T01/B02/hunter", "HTTPS://Hooks.Slack.com:443/services/T01/B02/a.hunter",
		"https://api.telegram.org/bot123:hunter/getMe", "https://discord.com/api/webhooks/1/hunter?wait=1",
		"http://h/?u=https://hooks.slack.com/services/T01/B02/hunter",
	}},
	{"encoded URL", redact.Policy{}, []string{
		"http://h/?u=ftp%3A%2F%2Fa%3Ahunter%40b%2F", "http://h/?u=%2Fa%3Ftoken%3Dhunter%26b%3D1", "http://h/a%253Fsig%253Db.hunter",
		"mailto:a@b?body=http%3A%2F%2Fc%3Fpwd%3Dhunter", "http://h/?u=https%3A%2F%2Fhooks.slack.com%2Fservices%2FT01%2FB02%2Fhunter",
	}},
	{"path pattern", redact.Policy{SecretPaths: []string{"/reset/{secret}", "a.org/k-{secret}"}}, []string{
		"http://h/reset/hunter", "http://h/reset/a.hunter", "ftp://h/reset/hunter/b;type=i", "/reset/hunter?a=1", "http://h/reset/hunter/../b",
		"http://www.a.org:80/k-hunter", "http://h/?u=%2Freset%2Fhunter", "http://h/reset/a|hunter",
	}},
	{"any user", redact.Policy{HideUser: true}, []string{"ftp://hunter@h/", "http://hunter:a@h/", "wss://hunter@h/", "http://h/?u=ftp://hunter@b"}},
	{"keep only", redact.Policy{KeepOnly: []string{"id"}}, []string{"http://h/?id=1&u=hunter", "mailto:a@b?subject=hunter", "/?u=a|hunter"}},
	{"key pattern", redact.Policy{SecretKeys: []string{"x-*", "u"}}, []string{"http://h/?X-A=hunter", "http://h/?u=hunter"}},
}

func TestNoFieldShowsAnyKindOfSecret(t *testing.T) {
	showing := func(url string, options masked.Options) (values []string) {
		options.Partial = true
		for i, value := range read(options, ofURLs, url)[0] {
			if strings.Contains(strings.ToLower(value), "hunter") {
				values = append(values, ofURLs[i].Name+ofURLs[i].Attribute+"="+value)
			}
		}
		return values
	}
	for _, kind := range secretKinds {
		for variant := range 8 {
			policy := kind.policy
			if variant&4 != 0 {
				policy.HashKey = []byte("k")
			}
			redactor, err := policy.NewRedactor()
			if err != nil {
				t.Fatal(err)
			}
			for _, url := range kind.urls {
				if showing(url, masked.Options{Grammar: urllex.Lenient}) == nil {
					t.Errorf("%s: no field would show the secret of %s", kind.name, url)
				}
				for _, g := range urllex.Grammars() {
					options := masked.Options{Grammar: g, Redactor: redactor, Decode: variant&1 != 0, Normalize: variant&2 != 0}
					if values := showing(url, options); values != nil {
						t.Errorf("%s: %s under %s, variant %d: %q", kind.name, url, g.Name(), variant, values)
					}
				}
			}
		}
	}
}

// A hash of a hash, or of part of a secret, could not be joined with the others.
func TestEachFieldHasTheSameHash(t *testing.T) {
	redactor, err := redact.Policy{HashKey: []byte("k")}.NewRedactor()
	if err != nil {
		t.Fatal(err)
	}
	mask := string(redactor.AppendMask(nil, "a-b"))
	for variant := range 4 {
		options := masked.Options{Grammar: urllex.RFC3986, Redactor: redactor, Decode: variant&1 != 0, Normalize: variant&2 != 0}
		for name, want := range map[string]string{
			"url": "http://u:" + mask + "@h/?token=" + mask, "password": mask, "query": "token=" + mask, "query:token": mask,
		} {
			if got := read(options, MustLookup(name), "http://u:a-b@h/?token=a%2Db")[0][0]; got != want {
				t.Errorf("variant %d: %s is %s, want %s", variant, name, got, want)
			}
		}
	}
}
