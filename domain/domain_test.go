package domain

import (
	"testing"

	"github.com/urllex/urllex"
)

func TestAppendRegistered(t *testing.T) {
	for host, want := range map[string]string{
		"WWW.Example.co.uk": "example.co.uk", "example.com.": "example.com", "a.b.github.io": "b.github.io",
		"www.例子.公司.cn": "xn--fsqu00a.xn--55qx5d.cn", "co.uk": "", "localhost": "", "a..com": "",
		"192.0.2.1": "", "[::1.2.3.4]": "", "": "",
		"192.0.2.1.": "", "192.0.2.%31": "", "192.0.2%2E1%2e": "", "a.b%31": "a.b%31",
	} {
		u, _ := urllex.Parse(urllex.Lenient, "x://"+host+"/")
		if got := string(AppendRegistered([]byte(">"), u)); got != ">"+want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}

func TestHostInPathToken(t *testing.T) {
	for src, want := range map[string]string{
		"wss://u@www.example.com:8443/s.org": "example.com", "x://192.0.2.1/": "", "x:www.example.com": "", "mailto:a@example.com": "",
	} {
		u, err := urllex.Parse(urllex.RFC1738, src)
		if got := string(AppendRegistered(nil, u)); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", src, got, err, want)
		}
	}
}
