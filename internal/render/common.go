package render

import (
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
)

// Most lines of most jobs are the default JSON for a valid URL with nothing to
// hide or escape. This file writes those without a call for each field, and
// remembers the parts that repeat. A test holds it equal to the general way.

type memo struct {
	file     string
	hundreds int
	start    []byte // of a line from that file, up to the hundreds of its number
	// The end of a line for http and https. With a host name and no port, the
	// scheme alone decides the detail.
	details [2]string
}

var tokenKeys = func() (keys [urllex.Fragment + 1]string) {
	for k := range keys {
		keys[k] = `,"` + urllex.Token(k).String() + `":"`
	}
	return keys
}()

func (v *View) isCommon() bool {
	return v.item.Reason == "" && len(v.secrets) == 0 && !v.Decode && (v.isDull || plainPrefix(text.View(v.src)) == len(v.src))
}

func (v *View) appendCommonJSON(dst []byte) []byte {
	m := &v.memo
	dst = m.appendStart(dst, v.item.File, v.item.Line)
	dst = append(append(append(dst, `,"url":"`...), v.src...), `","valid":true`...)
	scheme, host, isWeb := v.webOrigin()
	if !isWeb {
		return append(v.appendDetail(v.appendTokens(dst, urllex.Scheme)), "}\n"...)
	}
	dst = append(append(append(dst, `,"scheme":"`...), scheme...), `","host":"`...)
	dst = v.appendTokens(append(append(dst, host...), '"'), urllex.Path)
	known := &m.details[len(scheme)-len("http")]
	if *known == "" {
		*known = string(v.appendDetail(nil)) + "}\n"
	}
	return append(dst, *known...)
}

// webOrigin reports whether the URL is http or https with a host name, and no login or port.
func (v *View) webOrigin() (scheme, host string, ok bool) {
	src := text.View(v.src)
	schemeSpan, _ := v.tokens.Span(urllex.Scheme)
	hostSpan, _ := v.tokens.Span(urllex.Host)
	_, hasPort := v.tokens.Span(urllex.Port)
	scheme, host = src[schemeSpan.Start:schemeSpan.End], src[hostSpan.Start:hostSpan.End]
	return scheme, host, (scheme == "https" || scheme == "http") && strings.HasPrefix(src[schemeSpan.End:], "://") &&
		hostSpan.Start == schemeSpan.End+len("://") && host != "" && text.IsLetter(host[len(host)-1]) && !hasPort
}

func (v *View) appendTokens(dst []byte, from urllex.Token) []byte {
	for k := from; k <= urllex.Fragment; k++ {
		if span, present := v.tokens.Span(k); present {
			dst = append(append(append(dst, tokenKeys[k]...), v.src[span.Start:span.End]...), '"')
		}
	}
	return dst
}

func (m *memo) appendStart(dst []byte, file string, line int) []byte {
	if line < 100 || line/100 != m.hundreds || file != m.file {
		m.file, m.hundreds = file, line/100
		m.start = append(appendJSONString(append(m.start[:0], `{"file":`...), file), `,"line":`...)
		if line < 100 {
			return strconv.AppendInt(append(dst, m.start...), int64(line), 10)
		}
		m.start = strconv.AppendInt(m.start, int64(m.hundreds), 10)
	}
	return append(append(dst, m.start...), '0'+byte(line/10%10), '0'+byte(line%10))
}

func (v *View) appendDetail(dst []byte) []byte {
	if detail, kind := v.detail(); kind != absent {
		return append(append(dst, `,"detail":`...), detail...)
	}
	return dst
}
