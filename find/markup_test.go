package find

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func values(src string) (found []string) {
	for m := range new(Finder).AllString(src) {
		found = append(found, string(m.Value))
	}
	return found
}

// markupRows has texts, and their URLs with spaces between.
var markupRows = [][2]string{
	{"***http://a/b***. __http://a/c__, *see http://a/d.*", "http://a/b http://a/c http://a/d"},
	{"end http://a/b** http://a/c* http://a/d~ http://a/**/e", "http://a/b http://a/c* http://a/d~ http://a/**/e"},
	{"**http://a/b**s **x** http://a/**/c", "http://a/b http://a/**/c"},
	{"_http://a/b_c_ a_b http://a/d_", "http://a/b_c http://a/d_"},
	{"* http://a/* */5 http://a/**/b", "http://a/* http://a/**/b"},
	{"**[http://a/b](http://a/c)** [![x](http://a/d)](http://a/e)", "http://a/b http://a/c http://a/d http://a/e"},
	{"<http://a/b.|x> &lt;http://a/c|y&gt; <mailto:a@b|a@b>", "http://a/b. http://a/c mailto:a@b"},
	{"  | x | http://a/b?c=d| y |", "http://a/b?c=d"},
	{"1|INFO|http://a/b|200", "http://a/b"},
	{"<link href='http://a/?f=A|B'> <link href=http://a/?f=C|D>", "http://a/?f=A|B http://a/?f=C|D"},
	{"{'u': 'http://a/b.', 'v': b'see http://a/c'}", "http://a/b. http://a/c"},
	{`'http://a/O\'Brien' 'http://a/I('b')' 'http://a/?q='+x`, "http://a/O'Brien http://a/I('b') http://a/?q="},
	{"http://a/Workers'_Party http://a/b'. http://a/?q='%20' http://a/c','d'", "http://a/Workers'_Party http://a/b http://a/?q='%20' http://a/c"},
	{"it's at http://a/it's &#39;http://a/b!&#39; &apos;http://a/c&apos;", "http://a/it's http://a/b! http://a/c"},
	{"<http://a/b.> <URL:http://a/c?> `http://a/d!` <i>http://a/e.</i> <br>http://a/f.<br>", "http://a/b. http://a/c? http://a/d! http://a/e. http://a/f"},
	{`"see http://a/b." "http://a/c. x" "http://..." "http://a/**"`, "http://a/b http://a/c http://a/**"},
	{"http://a;ftp://b|git+ssh://c,mailto:d@e http://a/b,c;d", "http://a ftp://b git+ssh://c mailto:d@e http://a/b,c;d"},
	{"SeeHTTP://a v2https://b git+https://c coap+http://d shttp://e sftp://f", "HTTP://a https://b git+https://c coap+http://d shttp://e sftp://f"},
	{"view-source://a view-source:http://b", "view-source://a http://b"},
	{`"GET /<b> HTTP/1.1" 200 "http://a/?b&amp;c" referer="http://a/?d&amp;e"`, "http://a/?b&amp;c http://a/?d&amp;e"},
	{`<img alt="a > b" data-u="http://a/?b&amp;c 1x, http://a/?d&#038;e 2x">`, "http://a/?b&c http://a/?d&e"},
	{`  href="http://a/?b&amp;c"`, "http://a/?b&c"},
	{"<p>see <b>x</b> http://a/?b&amp;c or", "http://a/?b&c"},
	{"<image:loc><![CDATA[http://a/?b&amp;c]]></image:loc>", "http://a/?b&amp;c"},
	{"<a@b> http://a/?b&amp;c&lt=1", "http://a/?b&amp;c&lt=1"},
	{`{\x22u\x22:\x22http:\x5C/\x5C/a\x5C/\xE4\xB8\xAD.\x22} http://b\xE3\x80\x82`, "http://a/中. http://b"},
	{`'{"u": "http:\\/\\/a\\/b?c\\u0026d"}'`, "http://a/b?c&d"},
	{"«http://a/b» &ldquo;http://a/c&rdquo; http://a/d&hellip; [url]http://a/e?f[]=1[/url]", "http://a/b http://a/c http://a/d http://a/e?f[]=1"},
	{"「http://a/〆〇々」", "http://a/〆〇々"},
}

func TestMarkup(t *testing.T) {
	for _, row := range markupRows {
		if got := values(row[0]); !slices.Equal(got, strings.Fields(row[1])) {
			t.Errorf("%s: got %q, want %s", row[0], got, row[1])
		}
		requireAllWaysAgree(t, row[0], 0, 1)
	}
}

func TestMarkupInsideJSON(t *testing.T) {
	for _, row := range markupRows {
		src := "first\n" + row[0] + "\nlast"
		for depth := 1; depth <= 6; depth++ {
			encoded, err := json.Marshal(map[string]string{"m": src})
			if err != nil {
				t.Fatal(err)
			}
			src = string(encoded)
			if depth%2 == 0 {
				src = strings.ReplaceAll(src, "/", `\/`)
			}
			if got := values(src); !slices.Equal(got, strings.Fields(row[1])) {
				t.Errorf("%s at depth %d: got %q, want %s", row[0], depth, got, row[1])
				break
			}
		}
	}
}

// The line is longer than a Scanner holds.
func TestChunkingsOfALongLineAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var src strings.Builder
	for src.Len() < 4*ahead {
		src.WriteString(strings.Trim(pieces[random.IntN(len(pieces))], "\n"))
		if random.IntN(200_000) == 0 {
			src.WriteString("'a://" + strings.Repeat("x", ahead) + "_'")
		}
	}
	requireAllWaysAgree(t, src.String(), 40, 777)
	requireAllWaysAgree(t, src.String(), 0, 100_000)
}
