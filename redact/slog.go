package redact

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/url"
)

// ReplaceAttr hides the secrets in a log record's message and attributes. Set it
// as [slog.HandlerOptions].ReplaceAttr. A value of another type than string,
// such as an error or a *url.URL, is replaced by its redacted text if that text
// holds a secret, and is otherwise left as it is.
func (r *Redactor) ReplaceAttr(_ []string, a slog.Attr) slog.Attr {
	var shown string
	switch a.Value.Kind() {
	case slog.KindString:
		shown = a.Value.String()
	case slog.KindAny:
		switch value := a.Value.Any().(type) {
		case []byte:
			shown = string(value)
		case url.URL:
			shown = value.String()
		default:
			// A text handler prints a pointer's address, but a JSON one follows it.
			shown = fmt.Sprintf("%+v", value)
			if r.String(shown) == shown {
				encoded, _ := json.Marshal(value) // if this fails, so will the handler
				shown = string(encoded)
			}
		}
	default:
		return a
	}
	if hidden := r.String(shown); hidden != shown {
		a.Value = slog.StringValue(hidden)
	}
	return a
}
