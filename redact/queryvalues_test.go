package redact_test

import (
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"github.com/urllex/urllex/redact"
)

func TestReplaceAttrHidesTheSecretsOfValues(t *testing.T) {
	query := url.Values{"token": {"a", `hunter "2" & more`}, "page": {"a"}, "next": {"/b?sig=hunter"}}
	options := &slog.HandlerOptions{ReplaceAttr: redact.New().ReplaceAttr}
	for _, value := range []any{query, &query, struct{ Form url.Values }{query}} {
		var out strings.Builder
		slog.New(slog.NewTextHandler(&out, options)).Info("", "query", value)
		slog.New(slog.NewJSONHandler(&out, options)).Info("", "query", value)
		got := out.String()
		if strings.Contains(got, "hunter") || !strings.Contains(got, "page:[a] token:[REDACTED REDACTED]") ||
			!strings.Contains(got, `"page":["a"],"token":["REDACTED","REDACTED"]`) {
			t.Errorf("%T is logged as %s", value, got)
		}
	}
}
