package scheme

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/testkit"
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
	for _, src := range []string{"ftp://[::1]:99999/a/b;type=i", "mailto:a@b,c@d?subject=x", "mailto:", "http://999.0.0.1", "news:a", "file:///a"} {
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
