package field

// The fields that are a URL, a token, or a part of its path or port.

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/pathguess"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/route"
	"github.com/urllex/urllex/scheme"
	"github.com/urllex/urllex/urlutil"
)

// within returns the span of a part of a value, or the zero span if the part is empty.
func within(span urllex.Span, value, part string) urllex.Span {
	if part == "" {
		return urllex.Span{}
	}
	start := span.Start + text.OffsetIn(value, part)
	return urllex.Span{Start: start, End: start + len(part)}
}

func wholeURL(s *Subject, out *Values) { s.URLs(out) }

func token(k urllex.Token) func(*Subject, *Values) {
	return func(s *Subject, out *Values) {
		s.Tokens(out, k)
		s.Decode(out, k == urllex.Query)
	}
}

func lowerToken(k urllex.Token) func(*Subject, *Values) {
	return func(s *Subject, out *Values) {
		s.Tokens(out, k)
		for _, row := range out.Rows() {
			if s.IsPlain(out.Spans[row]) {
				continue
			}
			written := s.String(out.Spans[row])
			lower := strings.ToLower(written)
			if lower != written && !s.HidesToken(row, k) && !strings.Contains(written, "%") { // the case of an IPv6 zone matters
				out.Spans[row] = s.Keep(lower)
			}
		}
	}
}

// fullWithoutUser follows the conventions: url.full is absolute, and has no user name either.
func fullWithoutUser(s *Subject, out *Values) {
	s.URLs(out)
	out.Map(func(row Row, whole urllex.Span) urllex.Span {
		if !s.Valid(row) || !s.Has(row, urllex.Scheme) {
			return urllex.Span{}
		}
		if !s.Has(row, urllex.User) || s.Options().Redactor == nil || s.HidesToken(row, urllex.User) {
			return whole
		}
		u := s.Scanned(row)
		user, _ := u.Span(urllex.User)
		if user.Start == user.End {
			return whole
		}
		return s.Keep(u.Source()[:user.Start] + redact.Mask + u.Source()[user.End:])
	})
}

// portOf returns the zero span if a row has no port, nor a default one.
func portOf(s *Subject, row Row) urllex.Span {
	if s.HidesToken(row, urllex.Port) {
		return urllex.Span{}
	}
	port, err := scheme.Port(s.Scanned(row))
	if err != nil {
		return urllex.Span{}
	}
	return s.keepNumber(int(port))
}

func effectivePort(s *Subject, out *Values) {
	for _, row := range s.WithParts {
		out.AddUnlessEmpty(row, portOf(s, row))
	}
}

func writtenPort(s *Subject, out *Values) {
	s.Tokens(out, urllex.Port)
	out.Map(func(row Row, written urllex.Span) urllex.Span {
		if written.Start == written.End {
			return urllex.Span{}
		}
		return portOf(s, row)
	})
}

func extension(s *Subject, out *Values) {
	s.Tokens(out, urllex.Path)
	out.Map(func(row Row, span urllex.Span) urllex.Span {
		path := s.String(span)
		if strings.HasPrefix(path, "//") && s.Has(row, urllex.Scheme) && !s.Has(row, urllex.Host) {
			return urllex.Span{} // rfc1738 leaves the host of an unknown scheme in the path
		}
		return within(span, path, urlutil.Extension(path))
	})
	s.Decode(out, false)
}

// routes are never decoded, as that could part a segment.
func routes(s *Subject, out *Values) {
	patterns := s.Options().Routes
	for _, row := range s.WithParts {
		start := len(s.Text)
		path, isAsGiven := s.SpanAsGiven(row, urllex.Path)
		switch {
		case isAsGiven && patterns == nil && pathguess.StartsAtRoot(s.String(path)): // this spares the tokens a copy
			s.Text = pathguess.Append(s.Text, text.View(s.Text[:path.End]), path.Start)
		case s.Valid(row) || s.Has(row, urllex.Path): // the fault may lie in the path
			s.Text = route.Append(s.Text, s.Scanned(row), patterns)
		}
		out.AddUnlessEmpty(row, s.From(start))
	}
}

// template follows the conventions: url.template is the route of an absolute path.
func template(s *Subject, out *Values) {
	routes(s, out)
	out.Map(func(_ Row, route urllex.Span) urllex.Span {
		if s.Text[route.Start] != '/' {
			return urllex.Span{}
		}
		return route
	})
}
