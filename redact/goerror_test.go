package redact

import (
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

// Only the password has a 'Q' or a 'Z', so none may be left in what net/url says of it.
func TestErrorsOfNetURL(t *testing.T) {
	marks := []string{"", "#", "/", "?", ":", "%", " ", `"`, `\`, "[", "]", "^", "|", "\t", "é", "，", "'", "<", "&", ","}
	for _, scheme := range []string{"postgres", "https"} {
		for _, first := range marks {
			for _, second := range marks {
				_, err := url.Parse(scheme + "://ann:Q" + first + "ZQ" + second + "Z@db.example/a")
				if err == nil {
					continue
				}
				encoded, _ := json.Marshal(map[string]string{"err": err.Error()})
				messages := []string{err.Error(), "err=" + strconv.Quote(err.Error()), string(encoded), `1,"` + strings.ReplaceAll(err.Error(), `"`, `""`) + `"`}
				if cause := errors.Unwrap(err).Error(); strings.Contains(cause, "port") {
					messages = append(messages, cause)
				}
				for _, message := range messages {
					got := requireSound(t, nil, message, 1)
					if strings.ContainsAny(got, "QZ") || json.Valid([]byte(message)) && !json.Valid([]byte(got)) {
						t.Errorf("%s\ngot %s", message, got)
					}
				}
			}
		}
	}
}
