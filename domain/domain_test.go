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
	} {
		u, _ := urllex.Parse(urllex.Lenient, "x://"+host+"/")
		if got := string(AppendRegistered([]byte(">"), u)); got != ">"+want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}
