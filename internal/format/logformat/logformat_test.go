package logformat

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/search"
)

var pieces = []string{
	`"`, `\`, `\"`, " ", `] "`, `" `, "-", "GET ", "POST ", " HTTP/1.1", "/", "?", `\x41`, `\u00e9`, "%2520", "\t", "\r", "=", ",", ":", "a", "url=",
}

// damage replaces a few stretches of a line with pieces that matter to some format.
func damage(random *rand.Rand, line string) string {
	for range random.IntN(4) {
		start := random.IntN(len(line) + 1)
		end := min(start+[]int{0, 0, 1, 5, 40}[random.IntN(5)], len(line))
		line = line[:start] + pieces[random.IntN(len(pieces))] + line[end:]
	}
	return line
}

func parserFor(t *testing.T, format string) *Parser {
	t.Helper()
	l, err := New(format, Choice{})
	if err != nil {
		t.Fatal(err)
	}
	p := &Parser{}
	p.Use(l)
	return p
}

func TestQuickEqualsGeneral(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	for _, format := range []string{"combined", "alb", `$a] "$request"`, `escape=none '$a] "$request" 2$b'`} {
		quick, general := parserFor(t, format), parserFor(t, format)
		var block strings.Builder
		for range 20_000 {
			method := []string{"GET", "POST", "HEAD", "-", "X"}[random.IntN(5)]
			host, path := strings.Repeat("h", random.IntN(70)), strings.Repeat("/a", random.IntN(100))
			rest := []string{`200 5 "-" "Bot"`, `"Bot" ` + strings.Repeat("- ", 50)}[random.IntN(2)]
			block.WriteString(damage(random, host+` [t] "`+method+" "+path+`?b HTTP/1.1" `+rest) + "\n")
		}
		block.WriteString(strings.Repeat("x", 20_000) + `] "GET /long HTTP/1.1" 2` + "\n" + `] "GET /last HTTP/1.1" 200`)
		taken := 0
		for rest := block.String(); rest != ""; {
			start := 0
			for _, skimmed := range quick.Skim(rest) {
				line := rest[start:skimmed.End]
				if end := strings.IndexByte(line, '\n'); end != len(line)-1 && skimmed.End != len(rest) {
					t.Fatalf("%q is not one line", line)
				}
				want, wantErr := general.ParseGeneral(line)
				if target := skimmed.Target; target.End > 0 {
					taken++
					if target.in(line) != want || general.Place != (Place{Start: target.Start}) {
						t.Fatalf("%s skims %q from %q, want %q", format, target.in(line), line, want)
					}
				}
				got, err := quick.Parse(line)
				if got != want || (err == nil) != (wantErr == nil) || got != "" && quick.Place != general.Place {
					t.Fatalf("%s parses %q, %v from %q, want %q, %v", format, got, err, line, want, wantErr)
				}
				start = skimmed.End
			}
			rest = rest[start:]
		}
		if search.Vector && taken < 2000 {
			t.Errorf("%s: only %d lines took the quick way", format, taken)
		}
	}
}

func TestQuickEqualsGeneralWithAHost(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 3))
	for _, format := range []string{`%v %h %l %u %t "%r" %>s`, `%v:%p %h %l %u %t "%r" %>s`, `$http_host $a - - [$b $c] "$request"`} {
		quick, general := parserFor(t, format), parserFor(t, format)
		taken := 0
		for range 20_000 {
			host := []string{"", "-", "_", "a.example", "[::1]", strings.Repeat("h", random.IntN(150))}[random.IntN(6)]
			port := []string{"", "", ":", ":80", ":080", ":443"}[random.IntN(6)]
			target := []string{"/", "/", "*", "http://b/"}[random.IntN(4)] + strings.Repeat("a", random.IntN(100))
			line := damage(random, host+port+` h - - [t z] "GET `+target+` HTTP/1.1" 200`+strings.Repeat(" -", random.IntN(50)))
			if quick.ParseQuick(line) != "" {
				taken++
			}
			want, wantErr := general.ParseGeneral(line)
			got, err := quick.Parse(line)
			if got != want || (err == nil) != (wantErr == nil) || got != "" && quick.Place != general.Place {
				t.Fatalf("%s parses %q, %v from %q, want %q, %v", format, got, err, line, want, wantErr)
			}
			if all := (Span{End: len(got)}); got != "" && !slices.Equal(quick.appendWritten(nil, line, all), general.appendWritten(nil, line, all)) {
				t.Fatalf("%s traces %q to other parts of %q", format, got, line)
			}
		}
		if search.Vector && taken < 300 {
			t.Errorf("%s: only %d lines took the quick way", format, taken)
		}
	}
}

func TestUsualEndsEqualGeneral(t *testing.T) {
	for format, sample := range samples {
		usual, general := parserFor(t, format), parserFor(t, format)
		if usual.layout.syntax != byPattern {
			continue
		}
		for i := range general.layout.fields {
			general.layout.fields[i].usualEnd = nowhere
		}
		random, last := rand.New(rand.NewPCG(29, 2)), len(usual.spans)-1
		for range 5000 {
			line := damage(random, strings.TrimPrefix(sample, usual.layout.start))
			_, got, _ := usual.splitFields(line, 0, 0, last)
			_, want, _ := general.splitFields(line, 0, 0, last)
			if got != want || !slices.Equal(usual.spans, general.spans) {
				t.Fatalf("%s splits %q into %v, want %v", format, line, usual.spans, general.spans)
			}
		}
	}
}

func TestQuickSplitsEqualPlain(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 4))
	for range 5000 {
		raw, rarity := make([]byte, random.IntN(400)), 1+random.IntN(60)
		for i := range raw {
			raw[i] = "a!\x00\xa0"[random.IntN(4)]
			if random.IntN(rarity) == 0 {
				raw[i] = ' '
			}
		}
		line := string(raw)
		if got, want := indexBlank(line, 0), strings.IndexByte(line, ' '); got != want {
			t.Fatalf("%q has its first blank at %d, not %d", line, want, got)
		}
		if !search.Vector {
			continue
		}
		count := 1 + random.IntN(1+strings.Count(line, " "))
		got, want := make([]Span, count), make([]Span, count)
		splitAtMembers(got, line, blanks)
		splitAtText(want, line, " ")
		if !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", line, got, want)
		}
	}
}

// Whatever a line holds, a value can be traced to it, and its bytes are those of the line.
func TestDamagedLines(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	for format, line := range map[string]string{
		"combined": `h - - [t] "GET /a?b HTTP/1.1" 200 5 "http://r/" "Bot"`,
		"squid":    `1.5   3 h TCP_MISS/200 411 GET http://a/ - D/h text/html`,
		"logfmt":   `a=b path="/a" query=c host=h referer=/r`,
		`$upstream_addr $time_local $scheme://$host:$server_port $uri$is_args$args "$http_referer"`: `u d z http://h:81 /a?b "/r"`,
		"s3":                                  s3Line,
		"request":                             combinedLine,
		"envoy":                               envoyLine,
		"haproxy":                             haproxyLine,
		`$host-$request_uri-$server_protocol`: `a-b-/my-page-HTTP/1.1`,
		`%V%U%q %r`:                           `h/a?b GET /c HTTP/1.1`,
		"#Fields: x-edge-location cs-host cs-uri-stem cs-uri-query cs(Referer)": `"e f" h /a b /r`,
		"#fields\thost\turi\treferrer":                                          "h\t/a\t/r",
	} {
		p := parserFor(t, format)
		layouts := append(p.Layout().otherURLs(), p.Layout())
		found := 0
		for i := range 20_000 {
			damaged := damage(random, line)
			p.Use(layouts[i%len(layouts)])
			value, _ := p.Parse(damaged)
			if value == "" {
				continue
			}
			found++
			var written []string
			for _, span := range p.appendWritten(nil, damaged, Span{p.Added, len(value)}) {
				written = append(written, span.in(damaged))
			}
			got := strings.TrimSuffix(strings.Join(written, "?"), "?")
			if !p.IsShifted && got != strings.TrimSuffix(value[p.Added:], "?") && got != value[p.Added:] {
				t.Fatalf("%s: %q of %q is traced to %q", format, value, damaged, written)
			}
		}
		if found < 5000 {
			t.Errorf("%s: only %d lines had a value", format, found)
		}
	}
}

func TestDetect(t *testing.T) {
	for line, want := range map[string]string{
		`a:80 192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 200 5`: "vhost_combined",
		`192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 200 5`:      "combined",
		elbLine:     "elb",
		s3Line:      "s3",
		envoyLine:   "envoy",
		haproxyLine: "haproxy",
		`h2 2026-06-14T15:58:13.0Z app/lb/1 192.0.2.1:28 - -1 -1 -1 400 - 3 3 "GET http://a/ HTTP/2"`: "alb",
		`1781452693.123    180 192.0.2.1 TCP_MISS/200 411 GET http://a/ - HIER_DIRECT/b text/html`:    "squid",
		`level=info msg="a b" took=3ms`: "logfmt",
		`level=info url=/a`:             "logfmt",
		"#Fields: time cs-uri-stem":     "w3c",
		`#separator \x09`:               "zeek",
		"http://a/?b=c d=e":             "",
		"#fields url":                   "",
	} {
		if got := Detect(line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
