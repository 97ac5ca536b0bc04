package secret_test

import (
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/secret"
)

func TestCovers(t *testing.T) {
	for url, want := range map[string]string{
		"http://a/b?c":         "http://a/b?c",
		"ftp://u:p w@h/":       "ftp://u:***@h/",
		"x://a.b:80?c=d@e":     "x://a.b:80?c=d@e",
		"x://u@a.b:80?c=d@e":   "x://u@a.b:80?c=d@e",
		"x://[::1]:80?c=d@e":   "x://[::1]:80?c=d@e",
		"x://u:80?c=d@e":       "x://u:******@e",
		"x://a.b:80?cd@e":      "x://a.b:*****@e",
		"x://u@[1::2]?c=d@e":   "x://u@[1::2]?c=d@e",
		"x://u@[1::2]:3?c=d@e": "x://u@[1::2]:3?c=d@e",
		"x://u@[1::2]:pw@e":    "x://u@[1::2]:**@e",
		"x://u@[1::2]pw@e":     "x://u@[1:*****@e",
		"x://u:[1::2]?c=d@e":   "x://u:**********@e",
		"http:/u:pw@h":         "http:/u:**@h",
		"/?a=1&token=x y&b":    "/?a=1&token=***&b",
		`ftp://u:pw\u0040h`:    `ftp://u:**\u0040h`,
	} {
		got := []byte(url)
		for i := range got {
			if secret.Covers(url, i) {
				got[i] = '*'
			}
		}
		if string(got) != want || secret.Covers(url, -1) || secret.Covers(url, len(url)) {
			t.Errorf("%s: got %s, want %s", url, got, want)
		}
	}
}

func TestCoversDoesNotAllocate(t *testing.T) {
	url := "ftp://u:pw@h/?" + strings.Repeat("token=a&", 50)
	testkit.NoAllocs(t, "Covers", func() { secret.Covers(url, 8) })
}
