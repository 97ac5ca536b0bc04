package redact

import (
	"bytes"
	"cmp"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/testkit"
)

type goldenRow struct{ Input, Redacted string }

func TestGolden(t *testing.T) {
	rows := append(testkit.Rows[goldenRow](t, "redact.jsonl"), []goldenRow{
		{`GET /cb?TOKEN=x&a=1;sig=y#id_token=z HTTP/1.1`, `GET /cb?TOKEN=REDACTED&a=1;sig=REDACTED#id_token=REDACTED HTTP/1.1`},
		{`{"u":"ftp:\/\/u:p\u0077\u0040h\/?a=1\u0026pwd=x\/y\n","b":"@"}`, `{"u":"ftp:\/\/u:REDACTED\u0040h\/?a=1\u0026pwd=REDACTED\n","b":"@"}`},
		{`\"/a?token=x\" y`, `\"/a?token=REDACTED\" y`},
		{"/a?mytoken=x&token=&token ftp://u:@h", "/a?mytoken=x&token=&token ftp://u:@h"},
		{"http://a:b c@d", "http://a:b c@d"},
		{"ftp://u:123/pw@h", "ftp://u:123/pw@h"}, // the known limit
		{"x://h:80?token=a/b&c@d", "x://h:REDACTED@d"},
		{"/?api%5Fkey=x", "/?api%5Fkey=REDACTED"},
		{"/?session=1", "/?session=1"},
	}...)
	for _, row := range rows {
		if got := requireSound(t, row.Input, 1); got != row.Redacted {
			t.Errorf("%s\ngot  %s\nwant %s", row.Input, got, row.Redacted)
		}
	}
	if got := New("Session").String("/?SESSION=1&token=2"); got != "/?SESSION=REDACTED&token=REDACTED" {
		t.Errorf("with an extra key: %s", got)
	}
}

func TestOneURL(t *testing.T) {
	for url, want := range map[string]string{
		`ftp://u:a "b@h/`: "ftp://u:REDACTED@h/", "//u:pw@h": "//u:REDACTED@h", "/?token=a b&c": "/?token=REDACTED&c",
		"http:/u:pw@h/a": "http:/u:REDACTED@h/a", "http//u:pw@h": "http//u:REDACTED@h", "http:///u:pw@h": "http:///u:REDACTED@h",
		`http:\\u:pw@h`: `http:\\u:REDACTED@h`,
		"mailto:a@b":    "", "/a:b@c": "", "a/b:c@d": "", "file:///c:/a@b": "", "http://h/a:b@c": "", "ftp://u@h:21": "", "@": "",
	} {
		if got := string(AppendMasked(nil, url, Range{0, len(url)}, New().AppendURLRanges(nil, url))); got != cmp.Or(want, url) {
			t.Errorf("%s: got %s", url, got)
		}
	}
}

func throughWriter(tb testing.TB, input string, chunk int) string {
	tb.Helper()
	var out strings.Builder
	w := New().NewWriter(&out)
	for piece := range slices.Chunk([]byte(input), chunk) {
		n, err := w.Write(piece)
		if n != len(piece) || err != nil {
			tb.Fatalf("wrote %d of %d: %v", n, len(piece), err)
		}
	}
	err := w.Close()
	if err != nil || cap(w.word) > 2*maxWord {
		tb.Fatalf("held %d bytes; error %v", cap(w.word), err)
	}
	return out.String()
}

// requireSound checks that all ways to redact agree, and that twice equals once.
func requireSound(tb testing.TB, input string, chunk int) string {
	tb.Helper()
	var r Redactor
	once := r.String(input)
	for name, got := range map[string]string{
		"twice": r.String(once), "Append": string(r.Append(nil, []byte(input))), "Writer": throughWriter(tb, input, chunk),
	} {
		if got != once {
			tb.Fatalf("%.200q\nonce: %.200q\n%s: %.200q", input, once, name, got)
		}
	}
	return once
}

func TestRandomText(t *testing.T) {
	pieces := []string{"://", "://", ":", "@", "/", "?", "&", "#", "token=", "?token=", "80", "a", "[", "]", " ", `"`, `\`, `\/`, `\n`, `\u0040`}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		input := ""
		for range random.IntN(20) {
			input += pieces[random.IntN(len(pieces))]
		}
		requireSound(t, input, 1+random.IntN(9))
	}
}

// Each of these would take minutes if the time were quadratic.
func TestHostileText(t *testing.T) {
	for _, filler := range []string{"://", "://[", "://:", "://a:1/", "?token=", "?", "@", `\`, "://a:b@", "://h:1?token=/&"} {
		requireSound(t, strings.Repeat(filler, 500_000/len(filler))+"@", 1<<16)
	}
}

func TestWriterWithLongWords(t *testing.T) {
	long := strings.Repeat("a", 3*maxWord)
	for input, want := range map[string]string{
		long + "?token=s " + long:             long + "?token=REDACTED " + long,
		long[:maxWord-3] + "?token=s&b":       long[:maxWord-3] + "?token=REDACTED&b",
		long[:maxWord-2] + "://u:s@h":         long[:maxWord-2] + "://u:REDACTED@h",
		"http://h/" + long + " b":             "http://h/" + long + " b",
		"/?token=" + long + " b":              "/?token=REDACTED b",
		"ftp://u:" + long + "@h/ b":           "ftp://u:REDACTED b",
		"ftp://" + long[:maxWord] + ":s@h/ b": "ftp://" + long[:maxWord-6] + "REDACTED b",
	} {
		for _, chunk := range []int{1000, 8 * maxWord} {
			if got := throughWriter(t, input, chunk); got != want {
				t.Errorf("%.20q: got %d bytes ending in %q", input, len(got), got[max(len(got)-30, 0):])
			}
		}
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestWriterKeepsError(t *testing.T) {
	full := errors.New("full")
	w := New().NewWriter(failingWriter{full})
	_, writeErr := w.Write([]byte("a b"))
	closeErr := w.Close()
	if !errors.Is(writeErr, full) || !errors.Is(closeErr, full) {
		t.Errorf("got %v, then %v", writeErr, closeErr)
	}
}

func TestWriterWithoutDestination(t *testing.T) {
	for _, w := range []*Writer{{}, New().NewWriter(nil)} {
		_, writeErr := w.Write([]byte("a b"))
		for _, err := range []error{writeErr, w.Close()} {
			if err == nil || !strings.Contains(err.Error(), "NewWriter") {
				t.Errorf("got %v", err)
			}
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

func TestReplaceAttr(t *testing.T) {
	var out bytes.Buffer
	const secret = "ftp://u:hunter2@h/"
	u, _ := url.Parse(secret)
	log := slog.New(slog.NewJSONHandler(&out, &slog.HandlerOptions{ReplaceAttr: New().ReplaceAttr}))
	log.Info("get "+secret, "url", u, "value", *u, "err", errors.New(secret), "list", []string{secret},
		slog.Group("g", "bytes", []byte(secret)), "pointer", struct{ DSN *string }{new(secret)}, "ints", []int{1}, "none", (*url.URL)(nil))
	if got := out.String(); strings.Count(got, Mask) != 7 || strings.Contains(got, "hunter2") || !strings.Contains(got, `"ints":[1]`) {
		t.Error(got)
	}
}

func TestNoAllocs(t *testing.T) {
	var r Redactor
	src, dst := []byte(`ftp://u:pw@h/?token=x {"a":"http:\/\/b"}`), make([]byte, 0, 100)
	testkit.NoAllocs(t, "Append", func() {
		r.Append(dst, src)
		r.String("https://example.com/?a=b")
		var buf [4]Range
		r.AppendURLRanges(buf[:0], "ftp://u:pw@h/?token=x", Range{8, 10})
	})
}

func FuzzRedact(f *testing.F) {
	for _, row := range testkit.Rows[goldenRow](f, "redact.jsonl") {
		f.Add(row.Input, uint8(3))
	}
	f.Fuzz(func(t *testing.T, input string, chunk uint8) { requireSound(t, input, int(chunk)+1) })
}
