package redact

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/whatwg"
)

const (
	password  = "hunter2"
	secretURL = "ftp://anon:" + password + "@example.org/a?token=" + password + "&b=1"
)

var handlers = map[string]func(io.Writer, *slog.HandlerOptions) slog.Handler{
	"text": func(w io.Writer, o *slog.HandlerOptions) slog.Handler { return slog.NewTextHandler(w, o) },
	"json": func(w io.Writer, o *slog.HandlerOptions) slog.Handler { return slog.NewJSONHandler(w, o) },
}

func logged(t *testing.T, handler string, replace func([]string, slog.Attr) slog.Attr, value any) string {
	var out strings.Builder
	record := slog.NewRecord(time.Time{}, slog.LevelInfo, "get "+secretURL, 0)
	record.Add("v", value)
	if err := handlers[handler](&out, &slog.HandlerOptions{ReplaceAttr: replace}).Handle(t.Context(), record); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

type (
	namedBytes  []byte
	namedString string
	namedURL    url.URL
	panicky     struct{ Cause string }
	failing     struct{}
	valuer      struct{}
	account     struct {
		DSN      string
		Internal string `json:"-"`
		private  string
		Pointer  *string
	}
	node struct {
		URL  string
		Next *node
	}
)

func (p *panicky) MarshalJSON() ([]byte, error) { panic(p.Cause) }
func (p *panicky) MarshalText() ([]byte, error) { panic(p.Cause) }
func (failing) MarshalText() ([]byte, error)    { return nil, errors.New(secretURL) }
func (valuer) LogValue() slog.Value             { return slog.GroupValue(slog.String("u", secretURL)) }

// The output is that of the handler alone, with a mask for each secret and no other change.
func TestReplaceAttrShowsWhatTheHandlerWould(t *testing.T) {
	u, _ := url.Parse(secretURL)
	hook, _ := url.Parse("https://hooks.slack.com/services/T/B/" + password)
	ring := &node{URL: secretURL}
	ring.Next = ring
	for i, value := range []any{
		secretURL, namedString(secretURL), errors.New(secretURL), fmt.Errorf("get: %w", &url.Error{Op: "Get", URL: secretURL, Err: io.EOF}),
		u, *u, namedURL(*u), u.User, struct{ U url.URL }{*u}, struct{ u url.URL }{*u}, struct{ U *url.URL }{u}, []url.URL{*hook, *u},
		map[string]any{"a": []any{hook, *hook}}, &struct{ Inner *struct{ U url.URL } }{&struct{ U url.URL }{*hook}},
		account{secretURL, "internal", "private", new("pointer")}, account{Pointer: new(secretURL)}, account{private: secretURL},
		json.RawMessage(`{"u":"` + secretURL + `"}`), []string{secretURL, "<b>"}, valuer{}, ring,
		&panicky{secretURL}, []*panicky{{secretURL}}, (*panicky)(nil), (*url.URL)(nil), failing{}, func() {}, nil, []int{1}, 1.5,
	} {
		for name := range handlers {
			want := strings.ReplaceAll(logged(t, name, nil, value), password, Mask)
			if got := logged(t, name, New().ReplaceAttr, value); got != want {
				t.Errorf("value %d, %s handler:\ngot  %swant %s", i, name, got, want)
			}
		}
	}
}

func TestReplaceAttrOnBytes(t *testing.T) {
	for _, value := range []any{[]byte(secretURL), namedBytes(secretURL)} {
		for name := range handlers {
			if got := logged(t, name, New().ReplaceAttr, value); strings.Count(got, New().String(secretURL)) != 2 {
				t.Errorf("%T, %s handler: %s", value, name, got)
			}
		}
	}
}

func TestReplaceAttrOnCycles(t *testing.T) {
	table, list := map[string]any{"u": secretURL}, []any{secretURL, nil, nil}
	table["a"], table["b"], list[1], list[2] = table, table, list, list
	for _, value := range []any{table, list, &struct{ hidden any }{table}} {
		for name := range handlers {
			got := logged(t, name, New().ReplaceAttr, value)
			if strings.Contains(got, password) || name == "text" && !strings.Contains(got, "contains itself") {
				t.Errorf("%T, %s handler: %s", value, name, got)
			}
		}
	}
}

func TestReplaceAttrLeavesOtherValues(t *testing.T) {
	u, _ := url.Parse("https://example.org/?a=1")
	for _, value := range []any{u, io.EOF, slog.LevelWarn, account{DSN: "a"}} {
		if got := New().ReplaceAttr(nil, slog.Any("v", value)).Value.Any(); got != value {
			t.Errorf("%#v became %#v", value, got)
		}
	}
}

func TestReplaceAttrHidesTheSecretsOfScannedURLs(t *testing.T) {
	// Text rules alone would end the secret at its quote.
	const url = `https://u:hunter2@a.example/?password=ab"cdef`
	ofString, ofBytes := urllex.MustParse(urllex.Lenient, url), urllex.MustParse(urllex.Lenient, []byte(url))
	ofBrowser, err := whatwg.Parse(url)
	if err != nil {
		t.Fatal(err)
	}
	type fields struct {
		Bytes   urllex.URL[[]byte]
		Browser *whatwg.URL
		Nil     *whatwg.URL
		hidden  urllex.URL[[]byte]
	}
	options := &slog.HandlerOptions{ReplaceAttr: new(Redactor).ReplaceAttr}
	for _, value := range []any{ofString, ofBytes, &ofBytes, ofBrowser, &ofBrowser, []urllex.URL[string]{ofString}, fields{ofBytes, &ofBrowser, nil, ofBytes}} {
		var asText, asJSON strings.Builder
		slog.New(slog.NewTextHandler(&asText, options)).Info("", "url", value)
		slog.New(slog.NewJSONHandler(&asJSON, options)).Info("", "url", value)
		for _, got := range []string{asText.String(), asJSON.String()} {
			if strings.Contains(got, "hunter2") || strings.Contains(got, "cdef") || !strings.Contains(got, "https://u:REDACTED@a.example/?password=REDACTED") {
				t.Errorf("%T: %s", value, got)
			}
		}
	}
}
