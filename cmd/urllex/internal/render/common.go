package render

// Most lines of most jobs are the default JSON for a valid web URL with nothing
// to hide or escape. This file writes those without a call for each field, and
// remembers the parts that repeat. A test holds it equal to the general way.

import (
	"strconv"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
)

type commonJSON struct {
	// start is how a line from file begins, up to its URL. It serves for a
	// hundred lines, with the last two digits of the number changed.
	start    []byte
	file     string
	hundreds int
	// With a host name and no port, the scheme alone decides how a line ends.
	httpEnd, httpsEnd string
}

// webHost returns the host of an http or https URL, if it is a name with no login or port.
func webHost(u *masked.URL, url string) (host string, isSecure bool) {
	scheme, _ := u.Span(urllex.Scheme)
	span, _ := u.Span(urllex.Host)
	name := url[scheme.Start:scheme.End]
	isSecure = name == "https"
	if !isSecure && name != "http" || u.Has(urllex.User) || u.Has(urllex.Password) || u.Has(urllex.Port) {
		return "", false
	}
	// An address ends in a digit, a bracket or a dot, or in an escape of one.
	host = url[span.Start:span.End]
	if len(host) < len("%2e") || !text.IsLetter(host[len(host)-1]) || host[len(host)-len("%2e")] == '%' {
		return "", false
	}
	return host, isSecure
}

// append appends the line for a URL if it is of the common kind, and reports whether it is.
func (c *commonJSON) append(dst []byte, s *field.Subject) (_ []byte, ok bool) {
	u := s.URL
	if !s.Verdict.Passed() || u.HasSecrets() || u.Decodes() {
		return dst, false
	}
	url := u.Text()
	host, isSecure := webHost(u, url)
	if host == "" || !u.IsPlain() {
		return dst, false
	}
	if s.Line/100 != c.hundreds || s.File != c.file || s.Line < 100 {
		c.remember(s)
	}
	dst = append(dst, c.start...)
	if s.Line >= 100 {
		digits := dst[len(dst)-len("00"+beforeURL):]
		digits[0] = '0' + byte(s.Line%100/10)
		digits[1] = '0' + byte(s.Line%10)
	}
	dst = append(dst, url...)
	end := &c.httpEnd
	if isSecure {
		dst = append(dst, `","valid":true,"scheme":"https","host":"`...)
		end = &c.httpsEnd
	} else {
		dst = append(dst, `","valid":true,"scheme":"http","host":"`...)
	}
	dst = append(dst, host...)
	if span, ok := u.Span(urllex.Path); ok {
		dst = append(dst, `","path":"`...)
		dst = append(dst, url[span.Start:span.End]...)
	}
	if span, ok := u.Span(urllex.Query); ok {
		dst = append(dst, `","query":"`...)
		dst = append(dst, url[span.Start:span.End]...)
	}
	if span, ok := u.Span(urllex.Fragment); ok {
		dst = append(dst, `","fragment":"`...)
		dst = append(dst, url[span.Start:span.End]...)
	}
	if *end == "" {
		*end = `","detail":` + field.Detail(s).Text + "}\n"
	}
	return append(dst, *end...), true
}

const beforeURL = `,"url":"`

func (c *commonJSON) remember(s *field.Subject) {
	c.file = s.File
	c.hundreds = s.Line / 100
	c.start = append(c.start[:0], `{"file":`...)
	c.start = escape.AppendJSON(c.start, s.File)
	c.start = append(c.start, `,"line":`...)
	c.start = strconv.AppendInt(c.start, int64(s.Line), 10)
	c.start = append(c.start, beforeURL...)
}
