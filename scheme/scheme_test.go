package scheme

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func lenient(src string) urllex.URL[string] {
	u, _ := urllex.Parse(urllex.Lenient, src)
	return u
}

// view prints what the adapter for u's scheme says.
func view(u urllex.URL[string]) (string, error) {
	port, _ := Port(u)
	if v, err := AsHTTP(u); !errors.Is(err, ErrOtherScheme) {
		return fmt.Sprintf("%d %t %s", port, v.Secure(), v.AppendTarget(nil)), err
	}
	if v, err := AsFTP(u); !errors.Is(err, ErrOtherScheme) {
		return fmt.Sprintf("%d %t %q %q", port, v.Anonymous(), slices.Collect(v.Segments()), v.Type()), err
	}
	if v, err := AsFile(u); !errors.Is(err, ErrOtherScheme) {
		return fmt.Sprintf("%t %q", v.Local(), slices.Collect(v.Segments())), err
	}
	if v, err := AsMailto(u); !errors.Is(err, ErrOtherScheme) {
		first, _ := v.Address()
		for local, domain := range v.Recipients() {
			first += " " + local + "|" + domain
		}
		for name, value := range v.Headers() {
			first += " " + name + ":" + value
		}
		return first, err
	}
	if v, err := AsNews(u); !errors.Is(err, ErrOtherScheme) {
		port, _ = v.Port()
		return fmt.Sprintf("%s %s %s:%d", v.Kind(), v.Name(), v.Host(), port), err
	}
	if _, err := AsTelnet(u); !errors.Is(err, ErrOtherScheme) {
		return fmt.Sprint(port), err
	}
	v, err := AsRTSP(u)
	return fmt.Sprintf("%d %s %t", port, v.Network(), v.Secure()), err
}

func TestViews(t *testing.T) {
	for src, want := range map[string]string{
		"HTTPS://a":                       "443 true /",
		"http://a:81/b?c#d":               "81 false /b?c",
		"http://a:?":                      "80 false /?",
		"ftp://u:p@h/pub/a%2Fb;type=I":    `21 false ["pub" "a%2Fb"] 'i'`,
		"ftp://h/pub/":                    `21 true ["pub" ""] '\x00'`,
		"ftp://h":                         `21 true [] '\x00'`,
		"file:///etc/hosts":               `true ["etc" "hosts"]`,
		"file:/a":                         `true ["a"]`,
		"file://LocalHost/a":              `true ["a"]`,
		"file://h/a":                      `false ["a"]`,
		"file:////h/a":                    `false ["" "h" "a"]`,
		"mailto:a,b@c":                    "a,b a,b|c",
		"mailto:a@b,c@d?subject=x&To=e@f": "a a|b c|d e|f subject:x To:e@f",
		"mailto:?to=a%40b":                "a a|b to:a%40b",
		"file:c:/a/b":                     `true ["c:" "a" "b"]`,
		"file:C|/":                        `true ["C|" ""]`,
		"file:///c|/a":                    `true ["c|" "a"]`,
		"file://%6Cocalhost/a":            `true ["a"]`,
		"file://///h/a":                   `false ["" "" "h" "a"]`,
		"news:comp.*":                     "pattern comp.* :119",
		"news:comp.%2a":                   "pattern comp.%2a :119",
		"news://h/a.th%3Fse":              "pattern a.th%3Fse h:119",
		"news:%2A":                        "all %2A :119",
		"news://h/":                       "all  h:119",
		"news:a*%3F%40b":                  "article a*%3F%40b :119",
		"news:a%253F":                     "group a%253F :119",
		"news:*":                          "all * :119",
		"news:comp.lang.go":               "group comp.lang.go :119",
		"news:1/2@example.com":            "article 1/2@example.com :119",
		"news://h:120/comp.lang.go":       "group comp.lang.go h:120",
		"news://h":                        "all  h:119",
		"telnet://u@h/":                   "23",
		"rtsp://h":                        "554 tcp false",
		"rtspu://h":                       "554 udp false",
		"rtsps://h":                       "322 tcp true",
	} {
		if got, err := view(lenient(src)); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", src, got, err, want)
		}
	}
}

func TestMisfits(t *testing.T) {
	opaque, _ := urllex.Parse(urllex.RFC1738, "rtsps://h/a")
	misfits := []urllex.URL[string]{opaque}
	for _, src := range []string{
		"mailto:", "mailto:user", "mailto:@b", "mailto:a@", "mailto:a@b@c", "mailto:a@b,c", "mailto:?subject=x",
		"mailto:%20", "mailto:%22a@b", "mailto:%22a@b%22", "mailto:a@b%40c", "mailto:a%40b%40c", "mailto:a@b%2Cc", "mailto:a@%5Bb",
		"mailto:?to=%3Ca@b", "mailto:?to=a@b,(c", "mailto:?to=%22a%5C", "mailto:?too=a@b",
		"mailto:<a@b><c@d>", "mailto:<a@b>c", "mailto:<a>@b",
		"news:a/*", "news:@b", "news:a%40", "news:%3Ca@b%3e", "news:<a@b>", "file:c:", "file:c:a", "file:cd:/a", "file:1:/a",
		"news:", "news:a/b", "file:a", "file://h", "file://h:1/a", "ftp://h/a;type=x", "telnet://h/a", "http://a/ b",
	} {
		misfits = append(misfits, lenient(src))
	}
	for _, u := range misfits {
		if _, err := view(u); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: got %v", u, err)
		}
	}
}

func TestDefaultPortsOfNewsServers(t *testing.T) {
	for src, want := range map[string]uint16{"nntp://a/g/1": 119, "snews://a/g": 563, "NNTPS://a/g": 563, "nntp://a:433/g": 433} {
		for _, g := range []*urllex.Grammar{urllex.RFC1738, urllex.RFC3986} {
			if port, err := Port(urllex.MustParse(g, src)); port != want || err != nil {
				t.Errorf("%s under %s: got %d, %v", src, g.Name(), port, err)
			}
		}
	}
}

func TestPortNeverWraps(t *testing.T) {
	for src, want := range map[string]error{
		"http://a:65535": nil, "http://a:0000000000000000000000080": nil, "x://a": ErrNoPort,
		"http://a:65536": ErrPortRange, "http://a:4294967377": ErrPortRange, "http://a:18446744073709551696": ErrPortRange,
	} {
		if port, err := Port(lenient(src)); !errors.Is(err, want) || (port == 0) != (want != nil) {
			t.Errorf("%s: got %d, %v", src, port, err)
		}
	}
}

func TestAddr(t *testing.T) {
	for host, want := range map[string]string{
		"192.0.2.255": "192.0.2.255", "[2001:DB8::1]": "2001:db8::1", "[::ffff:1.2.3.4]": "::ffff:1.2.3.4",
		"[fe80::1%25eth0]": "fe80::1%eth0", "[fe80::1%eth0]": "fe80::1%eth0", "[fe80::1%25]": "fe80::1%25",
		"1.2.3.256": ErrIPv4Range.Error(), "4294967297.0.0.01": ErrIPv4Range.Error(), "010.0.0.1": ErrIPv4Zero.Error(),
		"1.2.3.256.": ErrIPv4Range.Error(), "1.2.3.%32%35%36": ErrIPv4Range.Error(), "%31%2e2.3.256%2E": ErrIPv4Range.Error(),
		"1.2.3.04.": ErrIPv4Zero.Error(), "1.2.3.%304": ErrIPv4Zero.Error(), "0.0.0.0": "0.0.0.0", "100.0.0.10": "100.0.0.10",
		"1.2.3.4.": ErrNotIP.Error(), "1.2.3.%34": ErrNotIP.Error(), "1.2.3.256..": ErrNotIP.Error(), "1.2.256.": ErrNotIP.Error(),
		"1.2.3.256.com": ErrNotIP.Error(), "1..2.256": ErrNotIP.Error(),
		"1.2.3": ErrNotIP.Error(), "999.2.3.4.5": ErrNotIP.Error(), "a.b": ErrNotIP.Error(), "[v7.x]": ErrNotIP.Error(),
	} {
		addr, err := Addr(lenient("http://" + host))
		got := addr.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}

func TestIPv4TailOfIPv6(t *testing.T) {
	for literal, want := range map[string]error{"::ffff:1.2.3.256": ErrIPv4Range, "::1.2.3.04": ErrIPv4Zero, ":::1.2.3.4": ErrNotIP} {
		if _, err := ipv6(literal); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", literal, err, want)
		}
	}
}

func TestServerInPathToken(t *testing.T) {
	for _, test := range []struct {
		g                *urllex.Grammar
		src, host        string
		port             uint16
		portErr, addrErr error
	}{
		{urllex.RFC1738, "wss://example.com:8443/s", "example.com", 8443, nil, ErrNotIP},
		{urllex.RFC1738, "wss://u:1@example.com?a:2", "example.com", 443, nil, ErrNotIP},
		{urllex.RFC1738, "x://192.0.2.1:7", "192.0.2.1", 7, nil, nil},
		{urllex.RFC1738, "ws://1.2.3.256:65536", "1.2.3.256", 0, ErrPortRange, ErrIPv4Range},
		{urllex.RFC1738, "wss://example.com:x/", "", 0, ErrMalformed, ErrNotIP},
		{urllex.RFC1738, "x:a:1", "", 0, ErrNoPort, ErrNotIP},
		{urllex.RFC1738, "mailto://a@b", "", 0, ErrNoPort, ErrNotIP},
		{urllex.RFC1738, "news:a.b", "", 119, nil, ErrNotIP},
		{urllex.RFC3986, "NEWS://h/a.b", "h", 119, nil, ErrNotIP},
		{urllex.RFC3986, "file:////h:1/a", "", 0, ErrNoPort, ErrNotIP},
		{urllex.Target, "//h:1/a", "", 0, ErrNoPort, ErrNotIP},
	} {
		u, err := urllex.Parse(test.g, []byte(test.src))
		if err != nil {
			t.Fatalf("%s: %v", test.src, err)
		}
		host := Hostname(u)
		port, portErr := Port(u)
		_, addrErr := Addr(u)
		if string(host) != test.host || port != test.port || !errors.Is(portErr, test.portErr) || !errors.Is(addrErr, test.addrErr) {
			t.Errorf("%s: got %q, %d, %v, %v", test.src, host, port, portErr, addrErr)
		}
		testkit.NoAllocs(t, test.src, func() { _, _ = Port(u) })
	}
}

func TestDefaultPort(t *testing.T) {
	for name, want := range map[string]uint16{"News": 119, "wss": 443, "rtsps": 322, "file": 0, "mailto": 0, "": 0} {
		if port, ok := DefaultPort(name); port != want || ok != (want != 0) {
			t.Errorf("%s: got %d, %t", name, port, ok)
		}
	}
}

func TestRecipients(t *testing.T) {
	for rest, want := range map[string]string{
		"?to=a@x.example%2C%20b@y.example":          "a|x.example b|y.example",
		"a%40x.example,b@y.example":                 "a|x.example b|y.example",
		"a@x%2cb%40y":                               "a|x b|y",
		"a@x,,%20,b@y,":                             "a|x b|y",
		"a%40b@x":                                   "a%40b|x",
		"a%2Cb@x":                                   "a%2Cb|x",
		"a(b+c@x":                                   "a(b+c|x",
		"%22not%40me%22@x":                          "%22not%40me%22|x",
		"%22a@b,c%2C%20%22%40x,d@y":                 "%22a@b,c%2C%20%22|x d|y",
		"%22a%5C%22@b,%5C%5C%22@x":                  "%22a%5C%22@b,%5C%5C%22|x",
		`"a@b,c"@x`:                                 `"a@b,c"|x`,
		"a@%5Bb,@c%5D,d@y":                          "a|%5Bb,@c%5D d|y",
		"a@%E7%B4%8D.example":                       "a|%E7%B4%8D.example",
		"?%54%6f=a@x&to=&cc=b@y&to=c@z":             "a|x c|z",
		"?to=%22B,%20A%22%20%3Ca@x%3E,%0D%0A%09b@y": "a|x b|y",
		"Team:a@x,b@y;,c@z":                         "a|x b|y c|z",
		"?to=None:;,A%20B%3A%3Ca@x%3E%3B":           "a|x",
		"a:b@x":                                     "a:b|x",
		"?to=a@x%20(A,%20(@)),(B)b@y":               "a|x b|y",
	} {
		m, err := AsMailto(lenient("mailto:" + rest))
		var got []string
		for local, domain := range m.Recipients() {
			got = append(got, local+"|"+domain)
		}
		if strings.Join(got, " ") != want || err != nil {
			t.Errorf("%s: got %q, %v; want %s", rest, got, err, want)
		}
	}
}

// These would take many minutes if the time were quadratic.
func TestLongAddressLists(t *testing.T) {
	const n = 300_000
	for filler, want := range map[string]int{"a%40b,": n + 1, "a@b%2C": n + 1, ",": 1, "%22%22": 1, "%3C": 0, "(": 0} {
		m, _ := AsMailto(lenient("mailto:?to=" + strings.Repeat(filler, n) + "c@d"))
		got := 0
		for range m.Recipients() {
			got++
		}
		if got != want {
			t.Errorf("%s: %d recipients, want %d", filler, got, want)
		}
	}
}

func TestZeroViews(t *testing.T) {
	var (
		web  HTTP[[]byte]
		ftp  FTP[string]
		file File[string]
		mail Mailto[string]
		news News[string]
		rtsp RTSP[string]
	)
	_, portErr := web.Port()
	_, addrErr := Telnet[string]{}.Addr()
	if !errors.Is(portErr, ErrNoPort) || !errors.Is(addrErr, ErrNotIP) {
		t.Errorf("got %v and %v", portErr, addrErr)
	}
	local, domain := mail.Address()
	got := fmt.Sprintf("%t %s %d %q %q %q %s %s", web.Secure(), web.AppendTarget(nil), ftp.Type(),
		slices.Collect(ftp.Segments()), slices.Collect(file.Segments()), local+domain+news.Name(), news.Kind(), rtsp.Network())
	if want := `false / 0 [] [] "" all tcp`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestZoneDoesNotAliasInput(t *testing.T) {
	src := []byte("http://[fe80::1%rare0]")
	u, _ := urllex.Parse(urllex.Lenient, src)
	addr, _ := Addr(u)
	clear(src)
	if addr.Zone() != "rare0" {
		t.Errorf("zone %q", addr.Zone())
	}
}

func TestNoAllocs(t *testing.T) {
	for _, src := range []string{
		"ftp://[::1]:99999/a/b;type=i", "mailto:a@b,c@d?subject=x", "mailto:", "http://999.0.0.1", "news:a", "file:///a",
		"mailto:?%74o=%22a%2Cb%22@c%2C%20D%20%3Ce%40f%3E", "news:a.%3F", "file:c:/a", "http://1.2.3.%3256.",
	} {
		u, _ := urllex.Parse(urllex.RFC3986, []byte(src))
		testkit.NoAllocs(t, src, func() {
			_, _ = Addr(u)
			_, _ = Port(u)
			_, _ = AsHTTP(u)
			_, _ = AsNews(u)
			_, _ = AsFile(u)
			ftp, _ := AsFTP(u)
			for range ftp.Segments() {
				ftp.Type()
			}
			mail, _ := AsMailto(u)
			for range mail.Recipients() {
				mail.Address()
			}
		})
	}
}

func FuzzRecipients(f *testing.F) {
	f.Add("a%40b,%22c,%5C%22%22@d?to=E%20%3Cf@%5Bg%5D%3E%2C(h)i@j")
	f.Fuzz(func(t *testing.T, rest string) {
		m, _ := AsMailto(lenient("mailto:" + rest))
		for local, domain := range m.Recipients() {
			if local == "" || domain == "" {
				t.Errorf("%q: got %q at %q", rest, local, domain)
			}
		}
	})
}
