package redact

import (
	"cmp"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/testkit"
)

type goldenRow struct{ Input, Redacted string }

func TestGolden(t *testing.T) {
	for _, row := range testkit.Rows[goldenRow](t, "redact.jsonl") {
		if got := requireSound(t, nil, row.Input, 1); got != row.Redacted {
			t.Errorf("%s\ngot  %s\nwant %s", row.Input, got, row.Redacted)
		}
	}
}

var marked = regexp.MustCompile("«.*?»")

// requireHides takes texts in which each secret stands between « and ».
func requireHides(t *testing.T, policy Policy, texts ...string) {
	t.Helper()
	r, err := policy.NewRedactor()
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		input, want := strings.NewReplacer("«", "", "»", "").Replace(text), marked.ReplaceAllString(text, Mask)
		if got := requireSound(t, r, input, 3); got != want {
			t.Errorf("%s\ngot  %s", text, got)
		}
	}
}

func TestLogins(t *testing.T) {
	requireHides(t, Policy{},
		"ftp://u:@h", "http://a:b c@d", "x://h:«p/w&c»@d", "//u:«pw»@h/a", "ftp://u@h:21/a@b", "ftp://u%40a.example:«pw»@h",
		"ftp://u:123/pw@h", // a known limit
		"https://h:8443?to=a@b.example", "https://h?t=1:2&e=a@b", "jdbc:sqlserver://h:1433;user=a@b;password=«p&#?w»;x=1",
		"https://«tok0123456789abcdef»@h?e=a@b", "https://x-access-token:«abc»@h", "https://a-long-user-with-no-digit@h",
		"https://host0123456789.example?e=a@b", "http://host0123456789.example,a@b",
		"{'u':'http://h','e':'a@b'}", "{'u':'ftp://u:«p'w»@h','e':'a@b'}", "<a href='http://h:80'>a@b</a>", "(ftp://u:«p)!w»@h)",
		"http://a:80,ftp://u@h", "http://a;ftp://u:«p»@h|ftp://v:«q»@i", "[a](http://h:80),[b](mailto:a@b)", "见http://h:80，写信mailto:a@b",
		"dsn=app:«p:w@1»@tcp(h)/db", "{'t':'10:30','dsn':'app:«pw»@unix(/s)/db'}", "mysql://app:«pw»@tcp(h)/db", "app@tcp(h:3306)/db",
		"JDBC:Oracle:oci:scott/«p/w»@//h:1521/x", "jdbc:oracle:thin:@//h/x?e=a@b", "jdbc:oracle:thin:@h:1521/x,a@b",
		"url=//u:«pw»@h/a", "src='//u:«pw»@h/a'", "url(//u:«pw»@h)", "/a//b:c@d",
		"mongodb://u:«P@ss/w0rd»@db.example/x", "x://u:«P@ss/w»@db:5432/x", "x://u:«p»@h.example/a@b.example", "x://u:«p»@h/@a.b", "x://u:«p»@h/?e=a@b.example",
		"https://u:«p»@h.example?e=a@b.example", "https://u:«p»@h.example:80?e=a@b.example", "x://u:«p@s?a=b»@h",
		`http://corp\tom:«pw»@h`, `proxy="http://CORP\robert:«pw»@h:80"`, `"http://h.example\nto:a@b"`, `"http://h\nftp://a@b"`,
		"root:«pw»@/db", "dsn=root:«p@w»@(h:3306)/db", "jdbc:oracle:thin:@(DESCRIPTION=a)", "http://h:80/a@/b",
	)
}

func TestKeys(t *testing.T) {
	const long = "0123456789abcdef"
	requireHides(t, Policy{},
		"GET /cb?TOKEN=«x»&a=1;sig=«y»#id_token=«z» HTTP/1.1", "/a?mytoken=«x»&token=&token", "/?api%5Fkey=«x»",
		"/?X-API-Key=«a»&getAPIKey2=«a»&sessionId=«a»&PHPSESSID=«a»&ASP.NET_SessionId=«a»&u[pwd]=«a»&AWSAccessKeyId=«a»&password2=«a»",
		"/?tokens=1&TOKENIZER=1&design=1&signal=1&secretary=1&api=1&keys=1&pwdx=1&sig2=1&session=1",
		"/?auth=«"+long+"»&sid="+long[1:]+"&zip_code="+long+"&KEY=«"+long+"»",
		"token=«a»", "x\ttoken=«a»&b=1\t443", "run --password=«a» DB_PASSWORD=«b»", `a\nsig=«b»`,
		"/?password=«ab;cd»&x", "/?password=«a'b<c>d|e)f`g*h,i.»", "/a;sig=«b»;c=1", "h;password=«{a;b}»;c=1",
		"/?private_key=«a»&passphrase=«a»&dbpasswd=«a»&authKey=«a»&subscription-key=«a»&Authorization=«Basic%20"+long+"»", "a=1;AccountKey=«a+/==»;b=2",
		`curl https://h/\?a\=1\&token\=«a»\&b\=2`, "jdbc:hive2://h:1/db;user=a;password=«b&c?d#e»;x=1",
		"f(token='«a»', n=1)", "f(token='«a»')", "password='«a'b»' token=''", "/?token=«'a'»", "token=«'a'b»",
	)
}

func TestValuesThatShowWhatTheyAre(t *testing.T) {
	const jwt = "eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln"
	requireHides(t, Policy{},
		"/verify/«"+jwt+"»/a", "/#«"+jwt+"».", "/?h=Bearer%20«"+jwt+"»", "/«eyJhbGciOiJkaXIifQ..aXY.Y3Q.dGFn»",
		"/keyJumpHandlers.eyJ.js", "/eyJ3aWR0aCI6MTB9.thumb.jpg",
		"https://api.telegram.org/file/bot«1:a»/b.jpg", `https:\/\/API.telegram.org:443\/bot«1:a»\/getMe`, "https://core.telegram.org/bots/api",
		"https://ptb.discord.com/api/v10/webhooks/1/«a-b»?wait=1", "https://discordapp.com/api/webhooks/1/«a»/slack", "https://notdiscord.com/api/webhooks/1/a",
		"https://discordapp.com/api/v9/webhooks/1/«a»", "https://discord.com/api/webhooks/1/«a»,https://b/", "https://discord.com/api/webhooks/1",
		"https://hooks.slack.com/commands/T/1/«a»", "https://hooks.slack.com/actions/T/1/«a»",
		"(https://hooks.slack.com/workflows/T/A/1/«a»)", "/?u=https%3A%2F%2Fhooks.slack.com%2Ftriggers%2FT%2F1%2F«a»&b=1",
	)
}

func TestEncodedURLs(t *testing.T) {
	requireHides(t, Policy{},
		"/?a=%2F%3Fb%3D%252F%253Ftoken%253D«x»%2526c%253D1%26d%3D2&e=3", "/?a=ftp%253A%252F%252Fu%253A«p»%2540h",
		"/?a=%2F%3Ftoken%3D«x%2526y»&b=1", "/?a=%3fuser%255Bpassword%255D%3d«x»", "/?token=«a%26b%3D1»&c=1", "/?a=/cb%3Fkey=«0123456789abcdef»",
		"/?a=http%3A%2F%2Fh%3Aabc&e=a%40b", "/?j=%7B%22u%22%3A%22%2F%3Fsig%3D«a»%22%7D",
	)
}

func TestSurroundings(t *testing.T) {
	requireHides(t, Policy{},
		`{"u":"ftp:\/\/u:«p\u0077»\u0040h\/?a=1\u0026pwd=«x\/y»\n","b":"@"}`, `\"/a?token=«x»\" y`, `{\x22u\x22:\x22/?sig=«a»\x22}`,
		`{"u":"/?token=«a\\nb»"}`, `{"m":"{\"u\":\"/?token=«a»\\nb\"}"}`, `{"u":"ftp://DOM\\tom:«pw»@h"}`, `["/?token=«a]!}»"]`,
		`\x5C\x22/?sig=«a»\x5C\x22`, `\u003cloc\u003e/?a=1\u0026amp;sig=«a;b»\u003c/loc\u003e`,
		"&quot;/?token=«a»&quot;,", "&#39;/?token=«a»&#39;,", "/?token=«a»&nbsp;b", "&lt;/?token=«a»&gt;", "/?token&#x3d;«a»", "/?token=«a»&raquo;", `/?token=«a»\u00bb`,
		"print('open /?token=«a»')", "b'/?token=«a'b»'", "it's /?token=«a'»", "'a' /?token=«a'»", "'a\n/?token=«a'»",
		"<p>see /?token=«a»<br>", "  /?token=«a»</loc>", "<https://h/?token=«a»>", "<https://h/?token=«a»|text>", "`/?token=«a»`",
		"[a](https://h/?token=«a(b)»).", "(see /?token=«a)b»)", "|https://h/?token=«a»|200|", "a | https://h/?f=A|B&token=«1|b»",
		"**https://h/?token=«a»**.", "_see /?token=«a_b»_", "/?token=«a_»", "\x1b[1m/?token=«a»\x1b[0m", "见/?token=«a»，好",
	)
}

func TestPhrases(t *testing.T) {
	requireHides(t, Policy{},
		`password="«a b»" user="ann"`, `{"m":"run --token=\"«a\\\"b»\" now","n":1}`, `{"m":"token=","n":"x"}`, `<a href="/?token=">x</a> "b"`,
		`password="${PW}" secret="" has_password="true" token_type="bearer"`, `password="a`+"\n"+`b"`, `<i password=&quot;«a b»&quot;>`,
		`{"password":"«a\\»","apiKey": "«b c»","token_type":"bearer","token":1,"/oauth/token":"GET"}`, `{"port ":1," after host":2}`,
		"Authorization: Basic «YTpi»", "-H 'proxy-authorization: Bearer «a.b»' x", `Authorization: Token token="«a»"`, "Authorization: failed for ann",
		`bad (invalid port ":«a b»" after host)`, `invalid port ":99999" after host`, `parse "http://a.example:«x»/b": invalid port ":«x»" after host`,
		`parse "http://a.example/%zz": invalid URL escape "%zz"`, `parse "/a?token=«b»" in "c d"`,
	)
}

func TestWhatIsNoSecret(t *testing.T) {
	requireHides(t, Policy{},
		"/?token=${A_1}&sig=***&pwd=%24%7BA%7D&u=x%3A%2F%2Fa%3A%252A%40h", "/?token=«${A}b»&sig=«*a»&pwd=«${A:-b}»", "https://${GITHUB_TOKEN_2026}@h",
		"(pass=12) Sig=9, secret=True.", "pass=«1234» db_pass=«12» otp=«123» /?pass=«12» a;sig=«1» pass=«12»&a=1 #token=«true» ?a=pass=«1»",
		"x://a:1,b,[::1]:2/db?n=a@b", "x://a:1,b:2?n=a@b", "x://u:«p»@a.example:1,b:2?n=a@b", "x://u:«1,b»@h/db", "x://u:«1,!/b»@h",
	)
	requireHides(t, Policy{SecretKeys: []string{"sig"}}, "sig=«11»")
	requireHidesInURL(t, nil, "mongodb://a.example:27017,b.example:27017/db?appName=ann@laptop")
}

func TestPunctuationInAnEnclosure(t *testing.T) {
	requireHides(t, Policy{},
		`"/?token=«a，b»"`, "'https://h/?token=«a’b»'", "<https://h/?token=«a、b»>", "<a>https://h/?token=«a…»</a>", "[a](https://h/?token=«a’(b)»)",
		`"https://h/?token=«a»，好 c"`, `"见https://h/?token=«a»，好"`, "(https://h/?token=«a»，好)", "\"/?token=«a»\x1b[0m\"",
	)
}

func TestPolicy(t *testing.T) {
	requireHides(t, Policy{SecretKeys: []string{"Session", "x-*", "a[?]", "b/c", "密码"}},
		"/?SESSION=«1»&token=«2»&X-Y=«3»&ax-y=4&a%5B%3F%5D=«5»&a[b]=6&b/c=«7»&密码=«8»", `/?\u5bc6\u7801=«1» (x-a=«2»)`)
	requireHides(t, Policy{SecretKeys: []string{"*"}, PublicKeys: []string{"page*", "to"}},
		"/?a=«1»&page_token=2&to=ftp://u:«p»@h")
	requireHides(t, Policy{KeepOnly: []string{"a", "utm_*", "token"}},
		"/?a=1&b=«2»&UTM_x=3&token=«4»&c=&d#e=«5»", "level=info text/html;q=0.9 b=«1»&a=2&c=«3»", "/?a=%2F%3Fb%3D«1»")
	requireHides(t, Policy{KeepOnly: []string{}}, "/?a=«1»")
	requireHides(t, Policy{SecretPaths: []string{"/reset/{secret}", "/u/{id}/k-{secret}/x", "https://a.example/{secret}/{secret}"}},
		"GET /reset/«a.b»?c HTTP/1.1", "'https://h/app/Reset/«a»/b'", "/reset/ /preset/a /reset", "/?n=%2Freset%2F«a»",
		"/u/1/k-«a»/x /u/1/k-a/y", "http://www.a.example/«1»/«2»/3 http://b.example/1/2")
	requireHides(t, Policy{HideUser: true},
		"ftp://«u»:«p»@h ssh://«git»@h/a@b mailto:a@b «app»:«p»@tcp(h) jdbc:oracle:thin:«u»/«p»@h http://h?e=a@b")
}

func TestWrongPolicies(t *testing.T) {
	for _, pattern := range []string{"", "/reset", "{secret}", "reset/{secret}", "/{secret}.json", "/a*{secret}", "/a?b={secret}", "h.example:80/{secret}"} {
		if _, err := (Policy{SecretPaths: []string{pattern}}).NewRedactor(); err == nil {
			t.Errorf("%q was taken for a pattern", pattern)
		}
	}
	if _, err := (Policy{HashKey: []byte{}}).NewRedactor(); err == nil {
		t.Error("an empty key was taken")
	}
}

func TestHashes(t *testing.T) {
	// Test case 2 of RFC 4231.
	r, _ := Policy{HashKey: []byte("Jefe")}.NewRedactor()
	const mask = "REDACTED-5bdcc146bf60"
	for input, want := range map[string]string{
		"/?token=what%20do%20ya%20want%20for%20nothing?":                        "/?token=" + mask,
		`ftp://u:wh\u0061t%20do%20ya%20want%20for%20nothing%3F@h`:               "ftp://u:" + mask + "@h",
		"/?a=%3Fsig%3Dwhat%2520do%2520ya%2520want%2520for%2520nothing%253F&b=1": "/?a=%3Fsig%3D" + mask + "&b=1",
		"/?token=REDACTED&key=" + mask + " https://" + mask + "@h":              "",
	} {
		if got := requireSound(t, r, input, 5); got != cmp.Or(want, input) {
			t.Errorf("%s: got %s", input, got)
		}
	}
}

func TestBareQuery(t *testing.T) {
	if got := New().Query("token=a b&x=1&sig=c"); got != "token=REDACTED&x=1&sig=REDACTED" {
		t.Error(got)
	}
	keeping, _ := Policy{KeepOnly: []string{"a"}}.NewRedactor()
	if got := keeping.Query("b=1"); got != "b=REDACTED" {
		t.Error(got)
	}
}

func TestOneURL(t *testing.T) {
	for url, want := range map[string]string{
		`ftp://u:a "b@h/`: "ftp://u:REDACTED@h/", "//u:pw@h": "//u:REDACTED@h", "/?token=a b&c": "/?token=REDACTED&c",
		"http:/u:pw@h/a": "http:/u:REDACTED@h/a", "http//u:pw@h": "http//u:REDACTED@h", "http:///u:pw@h": "http:///u:REDACTED@h",
		`http:\\u:pw@h`: `http:\\u:REDACTED@h`, "HTTPS:u:pw@h:x/a": "HTTPS:u:REDACTED@h:x/a", "http:u@h:80": "",
		"mailto:a@b": "", "/a:b@c": "", "a/b:c@d": "", "file:///c:/a@b": "", "http://h/a:b@c": "", "ftp://u@h:21": "",
		"https://h?t=10:30&e=a@b": "", "ftp://u:REDACTED@h": "", "'/?token=a'": "'/?token=REDACTED", "@": "",
	} {
		if got := string(AppendMasked(nil, url, Range{0, len(url)}, New().AppendURLRanges(nil, url))); got != cmp.Or(want, url) {
			t.Errorf("%s: got %s", url, got)
		}
	}
}

func TestNilRedactorKnowsDefaultKeys(t *testing.T) {
	var r *Redactor
	const src, want = "/?a=1&token=x", "/?a=1&token=REDACTED"
	var written strings.Builder
	w := r.NewWriter(&written)
	_, _ = w.Write([]byte(src))
	_ = w.Close()
	for name, got := range map[string]string{
		"String":          r.String(src),
		"Append":          string(r.Append(nil, []byte(src))),
		"AppendURLRanges": string(AppendMasked(nil, src, Range{0, len(src)}, r.AppendURLRanges(nil, src))),
		"ReplaceAttr":     r.ReplaceAttr(nil, slog.String("url", src)).Value.String(),
		"Writer":          written.String(),
	} {
		if got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestNoAllocs(t *testing.T) {
	hashing, _ := Policy{HashKey: []byte("k"), SecretKeys: []string{"x-*"}}.NewRedactor()
	src, dst := []byte(`ftp://u:pw@h/?to%6Ben=x&a=%3Fsig%3D1 {"a":"http:\/\/b"} `), make([]byte, 0, 200)
	for _, r := range []*Redactor{nil, hashing} {
		w := r.NewWriter(io.Discard)
		testkit.NoAllocs(t, "Append", func() {
			r.Append(dst, src)
			_, _ = w.Write(src)
			r.String("https://example.com/?a=b")
			r.Query("a=b")
			var buf [4]Range
			r.AppendURLRanges(buf[:0], "ftp://u:pw@h/?token=x", Range{8, 10})
		})
	}
}
