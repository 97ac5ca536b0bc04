package step

import "testing"

func TestBrowserPrefix(t *testing.T) {
	for _, c := range []struct{ link, alone, withBase string }{
		{"example.com/a", "://", "://"},
		{`example.com\a`, "://", "://"},
		{"example.com", "://", ""},
		{"192.0.2.1:80", "://", "://"},
		{"7:pw@example.com", "://", "://"},
		{"ftp:pw@example.com", "://", "://"},
		{"//example.com", ":", ""},
		{`\\example.com\a`, ":", ""},
		{`http:\\u:p@example.com\a`, "", ""},
		{"HTTPS:u:p@example.com/a", "", ""},
		{`img\a.png`, "", ""},
		{"../a", "", ""},
		{"3.14", "", ""},
		{"1.2.3/a", "", ""},
		{"12:30", "", ""},
	} {
		alone, withBase := browserPrefix("https", c.link, false), browserPrefix("https", c.link, true)
		if alone != c.alone || withBase != c.withBase {
			t.Errorf("%s: got %q and, with a base, %q; want %q and %q", c.link, alone, withBase, c.alone, c.withBase)
		}
	}
}
