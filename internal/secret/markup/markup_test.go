package markup

import (
	"strings"
	"testing"
)

func TestAtAndBefore(t *testing.T) {
	for written, want := range map[string]rune{
		"a": 'a', "文": '文', `\/`: '/', `\\\/`: '/', `\\\\n`: '\n', `\"`: '"', `\'`: '\'', `\u0026`: '&', `\x22`: '"', `\x5C/`: '/', `\x5Cx22`: '"',
		`\ud83d\ude00`: '😀', `\\ud83d\\ude00`: '😀', `\ud83d`: '\ufffd', `\xE4\xB8\xAD`: '中', `\\xc2\\xa0`: '\u00a0', `\\`: '\\',
		"&amp;": '&', "&quot;": '"', "&lt;": '<', "&nbsp;": '\u00a0', "&#39;": '\'', "&#x27;": '\'', `\u0026gt;`: '>', "&": '&',
	} {
		s := "- " + written + " -"
		c := At(s, 2)
		if c.Rune != want || c.Width != len(written) {
			t.Errorf("At %s: got %+v", written, c)
		}
		if before := Before(s, 2+len(written)); want < 0x80 && before != c {
			t.Errorf("Before %s: got %+v, want %+v", written, before, c)
		}
	}
}

func TestWhatIsNoEscape(t *testing.T) {
	for s, want := range map[string]Char{
		"": {}, `\q`: {Rune: '\\', Width: 1}, `\u12`: {Rune: '\\', Width: 1},
		"&lt=": {Rune: '&', Width: 1}, "&#;": {Rune: '&', Width: 1}, "&#9999999;": {Rune: '&', Width: 1},
		"\xe4a":    {Rune: 0xe4, Width: 1, IsByte: true},
		`\xE4\xE5`: {Rune: 0xe4, Width: 4, Backslashes: 1, IsByte: true},
	} {
		if got := At(s, 0); got != want {
			t.Errorf("%q: got %+v, want %+v", s, got, want)
		}
	}
}

func TestSurroundings(t *testing.T) {
	for before, want := range map[string]Marks{
		"(a [b] {": Round | Curly, "(a\n": 0, `(a "`: 0, `(a\n`: 0, "`": Backtick,
		"print('a ": Round | Apostrophe, "it's ": 0, "b'": Apostrophe, "a/b' ": 0, "'a' ": 0,
		"<": Angle | Link, "<a b=": Angle, "a < ": 0, "<b>": Element,
		"|": Bar, "| a ": Bar, "  | a ": Bar, "a|b ": 0, "?a|": 0,
		"*a ": Star, "**a ": Star | Strong, "**a** ": 0, "* ": 0, "_": Underscore, "a_": 0, "~~": Tilde,
	} {
		var s Surroundings
		s.Read(before, 0, len(before))
		if got := s.Open(); got != want {
			t.Errorf("%q: got %b, want %b", before, got, want)
		}
	}
}

func TestExtent(t *testing.T) {
	for _, row := range []struct {
		around    Marks
		own, rest string
		role      Role
	}{
		{Round, "a(b)", ")", Closer},
		{0, "a[b]", "]", Unopened},
		{Apostrophe, "it's('a')", "',", Closer},
		{0, "?q='%20'&a", "'.", Unopened},
		{Link, "a", "|b", Closer},
		{Angle, "a|b", ">", Closer},
		{0, "a<b", "</", Closer},
	} {
		e, s := Extent{Around: row.around}, " "+row.own+row.rest+" "
		for i := 1; i <= len(row.own)+1; i++ {
			want := Own
			if i > len(row.own) {
				want = row.role
			}
			if got := e.Take(rune(s[i-1]), rune(s[i]), rune(s[i+1])); got != want {
				t.Errorf("%q: byte %d has role %d, want %d", s, i, got, want)
			}
		}
	}
}

func TestEncloses(t *testing.T) {
	for s, want := range map[string]bool{
		`"@"`: true, `\"@\"`: true, "&#39;@&#39;": true, "<@>": true, "<URL:@>": true, "<@|": true, `>@<\/`: true,
		`"@\"`: false, `"@'`: false, "(@)": false, ">@<b": false, "@": false,
	} {
		at := strings.IndexByte(s, '@')
		if Encloses(Opener(s, at), s[at+1:]) != want {
			t.Errorf("%s: want %t", s, want)
		}
	}
}

func TestTags(t *testing.T) {
	for before, want := range map[string]bool{
		`<a b="`: true, `<a b="c>" d = '`: true, "<a b=": true, `href="`: true, "<x:y>": true, "<p>a &lt;b &quot;": true, `\u003ca b=\"`: true,
		`b="`: false, `<a b="c" `: false, "<p>\n": false, `"<p>" "`: false, "<a@b> ": false, "<http://a> ": false, "<34>": false, "<p><![CDATA[": false,
	} {
		var tags Tags
		tags.Read(before, 0, len(before))
		if tags.InHTML() != want {
			t.Errorf("%q: want %t", before, want)
		}
	}
}

func TestIsGlue(t *testing.T) {
	for s, want := range map[string]bool{
		",http://": true, `;git+ssh:\/\/`: true, "|MAILTO:a": true, ",a:b": false, ",1://": false, ",a=b://": false, "/a://": false, "": false,
	} {
		if IsGlue(s) != want {
			t.Errorf("%q: want %t", s, want)
		}
	}
}
