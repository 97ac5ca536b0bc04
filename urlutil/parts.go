package urlutil

import (
	"bytes"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
)

// generic returns u as RFC 3986 splits it. RFC1738 leaves all that follows an
// unknown scheme in the path, host and query too.
func generic[T urllex.Text](u urllex.URL[T]) urllex.URL[string] {
	src, t := text.View(u.Source()), u.Tokens()
	if u.Has(urllex.Scheme) && !u.Has(urllex.Host) {
		var again urllex.Tokens
		valid := urllex.Lenient.ScanString(&again, src)
		if valid {
			t = again
		}
	}
	return urllex.NewURL(src, &t)
}

// authority returns the login, host and port, with the "//" before them if
// there is one.
func authority(u urllex.URL[string]) string {
	span, ok := u.Span(urllex.Host)
	if !ok {
		return ""
	}
	if user, ok := u.Span(urllex.User); ok {
		span.Start = user.Start
	}
	if port, ok := u.Span(urllex.Port); ok {
		span.End = port.End
	}
	return u.Source()[len(strings.TrimSuffix(u.Source()[:span.Start], "//")):span.End]
}

// removeDots applies RFC 3986 section 5.2.4 to buf[start:], in place.
func removeDots(buf []byte, start int) []byte {
	out := buf[:start]
	for in := buf[start:]; len(in) > 0; {
		end := len(in)
		if slash := bytes.IndexByte(in[1:], '/'); slash >= 0 {
			end = slash + 1
		}
		switch string(in[:end]) {
		case ".", "..":
			end = min(end+1, len(in))
		case "/..":
			out = out[:start+max(bytes.LastIndexByte(out[start:], '/'), 0)]
			fallthrough
		case "/.":
			if end == len(in) {
				out = append(out, '/')
			}
		default:
			out = append(out, in[:end]...)
		}
		in = in[end:]
	}
	return out
}

// guardPath keeps the path at buf[start:] from being read as "//" and a host.
func guardPath(buf []byte, start int) []byte {
	if !bytes.HasPrefix(buf[start:], []byte("//")) {
		return buf
	}
	buf = append(buf, "/."...)
	copy(buf[start+2:], buf[start:])
	buf[start+1] = '.'
	return buf
}
