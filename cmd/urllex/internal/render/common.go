package render

// Most lines of most jobs are the default JSON for a valid web URL with nothing
// to hide or escape. This file writes those without a call for each field, and
// remembers the parts that repeat. A test holds it equal to the general way.

import (
	"strconv"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/escape"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/text"
)

type commonJSON struct {
	// start is how a line from file begins, up to the hundreds of its number.
	start    []byte
	file     string
	hundreds int
	// With a host name and no port, the scheme alone decides how a line ends.
	httpEnd, httpsEnd string
}

// isCommon reports whether s is an http or https URL whose host is a name, with
// no login or port, and with nothing to hide, decode or escape.
func isCommon(s *field.Subject) bool {
	u := s.URL
	if !s.Verdict.Passed() || u.HasSecrets() || u.Decodes() {
		return false
	}
	url := u.Text()
	scheme, _ := u.Span(urllex.Scheme)
	host, _ := u.Span(urllex.Host)
	_, hasUser := u.Span(urllex.User)
	_, hasPassword := u.Span(urllex.Password)
	_, hasPort := u.Span(urllex.Port)
	name := url[scheme.Start:scheme.End]
	if name != "https" && name != "http" || hasUser || hasPassword || hasPort || host.Start == host.End {
		return false
	}
	// An address ends in a digit, a bracket or a dot, or in an escape of one.
	isName := text.IsLetter(url[host.End-1]) && (host.End < len("%2e") || url[host.End-len("%2e")] != '%')
	return isName && (u.IsPlain() || escape.PlainPrefix(url) == len(url))
}

func (c *commonJSON) append(dst []byte, s *field.Subject) []byte {
	u := s.URL
	url := u.Text()
	dst = c.appendStart(dst, s.File, s.Line)
	dst = append(dst, `,"url":"`...)
	dst = append(dst, url...)
	end := &c.httpEnd
	if scheme, _ := u.Span(urllex.Scheme); scheme.End-scheme.Start == len("https") {
		dst = append(dst, `","valid":true,"scheme":"https","host":"`...)
		end = &c.httpsEnd
	} else {
		dst = append(dst, `","valid":true,"scheme":"http","host":"`...)
	}
	host, _ := u.Span(urllex.Host)
	dst = append(dst, url[host.Start:host.End]...)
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
	return append(dst, *end...)
}

func (c *commonJSON) appendStart(dst []byte, file string, line int) []byte {
	hundreds, rest := line/100, uint8(line%100)
	if hundreds == 0 {
		return strconv.AppendInt(appendFile(dst, file), int64(line), 10)
	}
	if hundreds != c.hundreds || file != c.file {
		c.file = file
		c.hundreds = hundreds
		c.start = strconv.AppendInt(appendFile(c.start[:0], file), int64(hundreds), 10)
	}
	dst = append(dst, c.start...)
	return append(dst, '0'+rest/10, '0'+rest%10)
}

func appendFile(dst []byte, file string) []byte {
	dst = append(dst, `{"file":`...)
	dst = escape.AppendJSON(dst, file)
	return append(dst, `,"line":`...)
}
