package render

import (
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// Most lines of most jobs are the default JSON for a valid web URL with nothing
// to hide or escape. This file writes those without a call for each field, and
// remembers the parts that repeat. A test holds it equal to the general way.

type memo struct {
	file     string
	hundreds int
	start    []byte // of a line from that file, up to the hundreds of its number
	// The end of a line for http and https. With a host name and no port, the
	// scheme alone decides the detail.
	ends [2]string
}

// AppendCommon appends the line for a valid URL if it is of the commonest kind,
// and otherwise reports false. It spares the caller an Item.
func (f *Format) AppendCommon(dst []byte, v *View, file string, line int, url []byte, t *urllex.Tokens) ([]byte, bool) {
	if !f.isDefaultJSON || v.Decode || v.Normalize {
		return dst, false
	}
	src := text.View(url)
	host, isSecure := webHost(src, t)
	if host == "" || !v.isHarmless(src) {
		return dst, false
	}
	dst = append(append(v.memo.appendStart(dst, file, line), `,"url":"`...), src...)
	end := &v.memo.ends[0]
	if isSecure {
		dst, end = append(dst, `","valid":true,"scheme":"https","host":"`...), &v.memo.ends[1]
	} else {
		dst = append(dst, `","valid":true,"scheme":"http","host":"`...)
	}
	dst = append(dst, host...)
	if span, ok := t.Span(urllex.Path); ok {
		dst = append(append(dst, `","path":"`...), src[span.Start:span.End]...)
	}
	if span, ok := t.Span(urllex.Query); ok {
		dst = append(append(dst, `","query":"`...), src[span.Start:span.End]...)
	}
	if span, ok := t.Span(urllex.Fragment); ok {
		dst = append(append(dst, `","fragment":"`...), src[span.Start:span.End]...)
	}
	if *end == "" {
		v.src, v.tokens, v.secrets = url, *t, nil
		detail, _ := v.detail()
		*end = `","detail":` + detail + "}\n"
	}
	return append(dst, *end...), true
}

// webHost returns the host of an http or https URL, if it is a name with no login or port.
func webHost(src string, t *urllex.Tokens) (host string, isSecure bool) {
	scheme, _ := t.Span(urllex.Scheme)
	span, _ := t.Span(urllex.Host)
	_, hasUser := t.Span(urllex.User)
	_, hasPassword := t.Span(urllex.Password)
	_, hasPort := t.Span(urllex.Port)
	isSecure = scheme.End == len("https") && strings.HasPrefix(src, "https")
	if !isSecure && (scheme.End != len("http") || !strings.HasPrefix(src, "http")) || scheme.Start != 0 ||
		hasUser || hasPassword || hasPort || span.Start == span.End || !text.IsLetter(src[span.End-1]) {
		return "", false
	}
	return src[span.Start:span.End], isSecure
}

// isHarmless reports whether a URL has nothing to escape or hide.
func (v *View) isHarmless(src string) bool {
	n := dull.Skip(src, 0, search.Vector)
	if n == len(src) {
		return true
	}
	return plain.Skip(src, n, search.Vector) == len(src) && (v.Redactor == nil || len(v.Redactor.AppendURLRanges(v.secrets[:0], src)) == 0)
}

func (m *memo) appendStart(dst []byte, file string, line int) []byte {
	hundreds, rest := line/100, uint8(line%100)
	if hundreds == 0 || hundreds != m.hundreds || file != m.file {
		m.file, m.hundreds = file, hundreds
		m.start = append(appendJSONString(append(m.start[:0], `{"file":`...), file), `,"line":`...)
		if hundreds == 0 {
			return strconv.AppendInt(append(dst, m.start...), int64(line), 10)
		}
		m.start = strconv.AppendInt(m.start, int64(hundreds), 10)
	}
	return append(append(dst, m.start...), '0'+rest/10, '0'+rest%10)
}
