package redact

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func throughWriter(tb testing.TB, r *Redactor, input string, chunk int) string {
	tb.Helper()
	var out strings.Builder
	w := r.NewWriter(&out)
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

func TestWriterReportsSecrets(t *testing.T) {
	const input = "a\nftp://u:pw@h /?x=1&Sig=a\n\n/?token=REDACTED\r\nhttps://api.telegram.org/bot1:a/ eyJhbGciOiJub25lIn0.e30."
	for _, chunk := range []int{1, 7, len(input)} {
		var got []string
		w := New().NewWriter(io.Discard)
		w.OnSecret = func(line int, kind Kind, key string) { got = append(got, fmt.Sprint(line, ":", kind, ":", key)) }
		for piece := range slices.Chunk([]byte(input), chunk) {
			_, _ = w.Write(piece)
		}
		_ = w.Close()
		if want := []string{"2:password:", "2:value:Sig", "5:path:", "5:jwt:"}; !slices.Equal(got, want) {
			t.Errorf("in chunks of %d: got %q", chunk, got)
		}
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
		`\"/?token=` + long + `\" b`:          `\"/?token=REDACTED\" b`,
		"ftp://u:" + long + "@h/ b":           "ftp://u:REDACTED b",
		"ftp://" + long[:maxWord] + ":s@h/ b": "ftp://" + long[:maxWord-6] + "REDACTED b",
	} {
		for _, chunk := range []int{1000, 8 * maxWord} {
			if got := throughWriter(t, nil, input, chunk); got != want {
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
