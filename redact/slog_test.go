package redact

import (
	"bytes"
	"errors"
	"log/slog"
	"net/url"
	"strings"
	"testing"
)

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
