package find

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex/redact"
)

var secretPieces = []string{
	"http://", "ftp://u:", `https:\/\/`, "mailto:", "h", "h:80", "pw", "@", "@h", "/", ":", "?token=", "&sig=", "&amp;pwd=", `\u0026pwd=`, ";password=",
	"?key=", "0123456789abcdef", "%3Ftoken%3D", "%40", "#", "&", "&amp;", "amp;", "&#39;", "&quot;", "(", ")", "[", "]", "{", "}", "'", "<", ">", "<p>", "</", "|",
	"*", "_", "~", ",", ";", ".", "‹", "文", `\u6587`, `\xE6`, `\`, `\n`, `\\n`, `\"`, `\x22`, `\x5C`, `"`, " ", "\n", "REDACTED",
}

// hiddenBytes marks the bytes of a text of some length that lie in the ranges.
func hiddenBytes(length int, ranges []redact.Range) []bool {
	hidden := make([]bool, length)
	for _, r := range ranges {
		for i := r.Start; i < r.End; i++ {
			hidden[i] = true
		}
	}
	return hidden
}

// requireHidden returns how many bytes of the URLs in src redaction hides.
func requireHidden(t *testing.T, src string, r *redact.Redactor) (count int) {
	t.Helper()
	inText := hiddenBytes(len(src), r.AppendRanges(nil, src))
	for m := range new(Finder).AllString(src) {
		inValue := hiddenBytes(len(m.Value), m.AppendSecrets(nil, r))
		url, decoded := src[m.Start:m.End], 0
		for pos := 0; pos < len(url); {
			c := valueChar(url, pos, m.place.inHTML)
			for range c.AppendTo(nil) {
				if inText[int(m.Start)+pos] {
					count++
					if !inValue[decoded] {
						t.Fatalf("%.300q: byte %d of %.100q shows", src, decoded, m.Value)
					}
				}
				decoded++
			}
			pos += c.Width
		}
	}
	return count
}

func TestHidesWhatRedactionHides(t *testing.T) {
	strict, err := redact.Policy{HideUser: true, KeepOnly: []string{"key"}}.NewRedactor()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(3, 4))
	count := 0
	for range 20_000 {
		var src strings.Builder
		for range 2 + random.IntN(16) {
			choices := secretPieces
			if random.IntN(3) == 0 {
				choices = choices[:15]
			}
			src.WriteString(choices[random.IntN(len(choices))])
		}
		count += requireHidden(t, src.String(), nil) + requireHidden(t, src.String(), strict)
	}
	if count < 25_000 {
		t.Errorf("only %d bytes were secret", count)
	}
}

func TestSecretsThatReachFar(t *testing.T) {
	long := strings.Repeat("x", 200_000)
	for _, src := range []string{"?token=" + long + "(http://a/b)", "ftp://u:p)" + long + "@h"} {
		if requireHidden(t, src, nil) == 0 {
			t.Errorf("%.20q has no secret", src)
		}
		requireAllWaysAgree(t, src, 0, 1000)
	}
}

func TestSecretsFollowTheTextAndTheRedactor(t *testing.T) {
	var f Finder
	for _, row := range []struct {
		src      string
		redactor *redact.Redactor
		want     int
	}{{"(a://b?pwd=1)", nil, 1}, {"(a://b?abc=1)", nil, 0}, {"(a://b?abc=1)", redact.New("abc"), 1}} {
		for m := range f.AllString(row.src) {
			m.AppendSecrets(nil, nil)
			if got := m.AppendSecrets(nil, row.redactor); len(got) != row.want {
				t.Errorf("%s: got %v", row.src, got)
			}
		}
	}
}
