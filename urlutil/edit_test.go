package urlutil_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/urlutil"
)

func ExampleAppendEdited() {
	u := urllex.MustParse(urllex.RFC3986, "https://example.com/?q=a%20b&utm_source=mail&lang=en#top")
	edits := urlutil.Edits{DropKey: urlutil.IsTrackingKey, SortQuery: true, DropFragment: true}
	fmt.Printf("%s\n", urlutil.AppendEdited(nil, u, edits))
	// Output: https://example.com/?lang=en&q=a%20b
}

func TestAppendEdited(t *testing.T) {
	drop := urlutil.Edits{DropKey: urlutil.IsTrackingKey}
	sort := urlutil.Edits{SortQuery: true}
	var descending, ascending string
	for i := range 100 {
		descending += fmt.Sprintf("&b=%d&a=%d", 100-i, i)
		ascending += fmt.Sprintf("&a=%d", i)
	}
	for i := range 100 {
		ascending += fmt.Sprintf("&b=%d", 100-i)
	}
	for _, test := range []struct {
		edits    urlutil.Edits
		in, want string
	}{
		{urlutil.Edits{}, "?b&&a#c", "?b&&a#c"},
		{urlutil.Edits{DropFragment: true}, "?#", "?"},
		{drop, "?gclid=1#gclid=2", "#gclid=2"},
		{drop, "?&UTM_Source&", ""},
		{drop, "?a=%7e+&%75tm%5Fid=1&&b=", "?a=%7e+&b="},
		{drop, "?a&&utm=1&gad_sources=1&x=gclid&", "?a&&utm=1&gad_sources=1&x=gclid&"},
		{drop, "?", "?"},
		{drop, "?gclid=1 2", "?gclid=1 2"}, // invalid
		{sort, "?b=2&a-=0&%62=1&a=9&&B", "?B&a=9&a-=0&b=2&%62=1"},
		{sort, "?a!&a+b=2&a%20b=1", "?a+b=2&a%20b=1&a!"},
		{sort, "?" + descending, "?" + strings.TrimPrefix(ascending, "&")},
	} {
		u, _ := urllex.Parse(urllex.RFC3986, "http://h/"+test.in)
		got := urlutil.AppendEdited([]byte("kept "), u, test.edits)
		if string(got) != "kept http://h/"+test.want {
			t.Errorf("%s: got %s, want %s", test.in, got, test.want)
		}
		testkit.NoAllocs(t, test.in, func() { got = urlutil.AppendEdited(got[:0], u, test.edits) })
	}
}

func TestDocumentedKeysAreTrackingKeys(t *testing.T) {
	page, err := os.ReadFile("../docs/clean.md")
	if err != nil {
		t.Fatal(err)
	}
	_, list, _ := strings.Cut(string(page), "`--drop-tracking` removes")
	list, _, _ = strings.Cut(list, "\n- ")
	keys := regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(list, -1)
	if len(keys) == 0 {
		t.Fatal("the list is gone")
	}
	for _, key := range keys {
		if !urlutil.IsTrackingKey([]byte(strings.ToUpper(key[1]))) {
			t.Errorf("%s is not dropped", key[1])
		}
	}
}
