package field

import (
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/route"
	"github.com/urllex/urllex/scheme"
	"github.com/urllex/urllex/urlutil"
)

func textValue(s string) Value { return Value{Kind: Text, Text: s} }
func numberValue(n int) Value  { return Value{Kind: Number, Number: n} }

func unlessEmpty(s string) Value {
	if s == "" {
		return Value{}
	}
	return textValue(s)
}

func unlessHostIsHidden(read func(*Subject) Value) func(*Subject) Value {
	return func(s *Subject) Value {
		if s.URL.HidesHost() {
			return Value{}
		}
		return read(s)
	}
}

func file(s *Subject) Value     { return textValue(s.File) }
func line(s *Subject) Value     { return numberValue(s.Line) }
func col(s *Subject) Value      { return numberValue(s.Col) }
func wholeURL(s *Subject) Value { return textValue(s.URL.Text()) }
func offset(s *Subject) Value   { return numberValue(s.Verdict.Offset) }
func reason(s *Subject) Value   { return textValue(string(s.Verdict.Reason)) }

func valid(s *Subject) Value {
	return Value{Kind: JSON, Text: strconv.FormatBool(s.Verdict.Passed())}
}

// Message says why the URL was rejected. The library quotes no secret that it
// knows of, but it knows neither the user's keys nor the text around the URL.
func Message(s *Subject) Value {
	v := s.Verdict
	if v.Problem != "" {
		return textValue(v.Problem)
	}
	message := s.URL.Build(v.Fault.AppendMessage)
	if FaultIsInSecret(s) && !strings.HasPrefix(message, "a character") {
		return textValue("a character in a secret must be written as %HH")
	}
	return textValue(message)
}

// FaultIsInSecret reports whether [Message] may have to differ from the fault's own.
func FaultIsInSecret(s *Subject) bool {
	v := s.Verdict
	return v.QuotesCharacter() && s.URL.Hides(urllex.Span{Start: v.Offset, End: v.Offset + 1})
}

func token(k urllex.Token) func(*Subject) Value {
	return func(s *Subject) Value {
		written, present := s.URL.Token(k)
		if !present {
			return Value{}
		}
		return textValue(s.URL.Decoded(written, k == urllex.Query))
	}
}

func lowerToken(k urllex.Token) func(*Subject) Value {
	return func(s *Subject) Value {
		written, _ := s.URL.Token(k)
		if s.URL.HidesToken(k) || strings.Contains(written, "%") { // the case of an IPv6 zone matters
			return unlessEmpty(written)
		}
		return unlessEmpty(strings.ToLower(written))
	}
}

// fullWithoutUser follows the conventions: url.full is absolute, and has no user name either.
func fullWithoutUser(s *Subject) Value {
	u := s.URL
	_, isAbsolute := u.Span(urllex.Scheme)
	if !isAbsolute || !u.Valid() {
		return Value{}
	}
	user, _ := u.Span(urllex.User)
	if user.Start == user.End || !u.Redacts() || u.HidesToken(urllex.User) {
		return wholeURL(s)
	}
	before := u.Slice(urllex.Span{End: user.Start})
	after := u.Slice(urllex.Span{Start: user.End, End: u.Len()})
	return textValue(before + redact.Mask + after)
}

func effectivePort(s *Subject) Value {
	if s.URL.HidesToken(urllex.Port) {
		return Value{}
	}
	port, err := scheme.Port(s.URL.Scanned())
	if err != nil {
		return Value{}
	}
	return numberValue(int(port))
}

func writtenPort(s *Subject) Value {
	span, _ := s.URL.Span(urllex.Port)
	if span.Start == span.End {
		return Value{}
	}
	return effectivePort(s)
}

func extension(s *Subject) Value {
	path, _ := s.URL.Token(urllex.Path)
	_, hasHost := s.URL.Span(urllex.Host)
	_, hasScheme := s.URL.Span(urllex.Scheme)
	if hasScheme && !hasHost && strings.HasPrefix(path, "//") {
		return Value{} // rfc1738 leaves the host of an unknown scheme in the path
	}
	return unlessEmpty(s.URL.Decoded(urlutil.Extension(path), false))
}

// Route returns the path's route. It is never decoded, as that could part a segment.
func Route(s *Subject) Value {
	u := s.URL
	if !u.Valid() && !u.Has(urllex.Path) { // the fault may lie in the path
		return Value{}
	}
	scanned := u.Scanned()
	return unlessEmpty(u.Build(func(dst []byte) []byte { return route.Append(dst, scanned, u.Routes()) }))
}

// Template follows the conventions: url.template is the route of an absolute path.
func Template(s *Subject) Value {
	if value := Route(s); strings.HasPrefix(value.Text, "/") {
		return value
	}
	return Value{}
}

func queryValue(key string) func(*Subject) Value {
	return func(s *Subject) Value {
		query, _ := s.URL.Token(urllex.Query)
		value, found := urlutil.Lookup(query, key)
		if !found {
			return Value{}
		}
		return textValue(s.URL.Decoded(value, true))
	}
}
