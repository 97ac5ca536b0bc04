package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/scheme"
	"github.com/urllex/urllex/urlutil"
)

type kind uint8

const (
	absent  kind = iota
	quoted       // text
	literal      // a number, a truth value or an object, already in JSON
)

// field gets one value of a view. The next call may overwrite it.
type field struct {
	name string
	get  func(v *View) (string, kind)
}

// queryPrefix starts the name of a field that is one value of the query.
const queryPrefix = "query:"

var fields = []field{
	{"file", func(v *View) (string, kind) { return v.item.File, quoted }},
	{"line", func(v *View) (string, kind) { return v.number(v.item.Line) }},
	{"url", func(v *View) (string, kind) { return text.View(v.Show(v.src)), quoted }},
	{"valid", func(v *View) (string, kind) { return strconv.FormatBool(v.item.Reason == ""), literal }},
	token(urllex.Scheme), token(urllex.User), token(urllex.Password), token(urllex.Host),
	token(urllex.Port), token(urllex.Path), token(urllex.Query), token(urllex.Fragment),
	ifValid("detail", (*View).detail),
	ifInvalid("offset", func(v *View) (string, kind) { return v.number(v.item.Offset) }),
	ifInvalid("reason", func(v *View) (string, kind) { return string(v.item.Reason), quoted }),
	ifInvalid("message", func(v *View) (string, kind) { return v.Message(), quoted }),
	// The rest are shown only when asked for.
	ifInvalid("col", func(v *View) (string, kind) { return v.number(v.item.FaultCol()) }),
	ifValid("effective_port", func(v *View) (string, kind) {
		port, err := scheme.Port(v.URL())
		if err != nil || v.Hides(v.URL().Port()) {
			return "", absent
		}
		return v.number(int(port))
	}),
	ifValid("extension", func(v *View) (string, kind) {
		if !v.URL().Has(urllex.Host) && strings.HasPrefix(text.View(v.URL().Path()), "//") && v.URL().Has(urllex.Scheme) {
			return "", absent // the host is in there
		}
		return unlessEmpty(v.showDecoded(urlutil.Extension(v.URL().Path()), false))
	}),
	ifValid("registered_domain", func(v *View) (string, kind) { return unlessEmpty(v.RegisteredDomain()) }),
}

const defaultJSONFields = 16

var defaultTableFields = []string{"file", "line", "url", "valid", "scheme", "user", "password", "host", "port", "path", "query", "fragment", "offset", "reason", "message"}

// FieldNames returns the names of all fields.
func FieldNames() (names []string) {
	for _, f := range fields {
		names = append(names, f.name)
	}
	return append(names, queryPrefix+"KEY")
}

func lookupField(name string) (field, error) {
	name = strings.TrimSpace(name)
	if key, ok := strings.CutPrefix(name, queryPrefix); ok {
		return ifValid(name, func(v *View) (string, kind) {
			value, found := urlutil.Lookup(v.URL().Query(), key)
			if !found {
				return "", absent
			}
			return text.View(v.showDecoded(value, true)), quoted
		}), nil
	}
	for _, f := range fields {
		if strings.EqualFold(f.name, name) {
			return f, nil
		}
	}
	return field{}, fmt.Errorf("there is no field %q; the fields are %s", name, strings.Join(FieldNames(), ", "))
}

func token(k urllex.Token) field {
	return field{k.String(), func(v *View) (string, kind) {
		span, present := v.tokens.Span(k)
		if !present || v.item.Reason != "" {
			return "", absent
		}
		return text.View(v.showDecoded(v.src[span.Start:span.End], k == urllex.Query)), quoted
	}}
}

func ifValid(name string, get func(*View) (string, kind)) field   { return onlyIf(true, name, get) }
func ifInvalid(name string, get func(*View) (string, kind)) field { return onlyIf(false, name, get) }

func onlyIf(valid bool, name string, get func(*View) (string, kind)) field {
	return field{name, func(v *View) (string, kind) {
		if valid != (v.item.Reason == "") {
			return "", absent
		}
		return get(v)
	}}
}

func unlessEmpty(value []byte) (string, kind) {
	if len(value) == 0 {
		return "", absent
	}
	return text.View(value), quoted
}

func (v *View) number(n int) (string, kind) {
	v.scratch = strconv.AppendInt(v.scratch[:0], int64(n), 10)
	return text.View(v.scratch), literal
}

// RegisteredDomain returns the host's registered domain, or nothing if it has none.
func (v *View) RegisteredDomain() []byte {
	u := v.URL()
	if v.Hides(u.Host()) {
		return []byte(redact.Mask)
	}
	v.scratch = domain.AppendRegistered(v.scratch[:0], u)
	return v.scratch
}
