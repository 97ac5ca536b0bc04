// Package domain finds the registered domain of a URL's host. It is a package of
// its own because it links in the Public Suffix List.
package domain

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/scheme"
)

// maxHost is more than any name in the DNS, even in UTF-8.
const maxHost = 1024

// AppendRegistered appends the host's public suffix and the label before it, in
// lower case and with non-ASCII labels in their xn-- form: "example.co.uk" for
// WWW.Example.co.uk. It appends nothing for an IP address, a bare suffix or a
// single label. Only a host that is not ASCII allocates.
func AppendRegistered[T urllex.Text](dst []byte, u urllex.URL[T]) []byte {
	written := u.Host()
	if len(written) == 0 {
		written = scheme.Hostname(u) // RFC1738 leaves an unknown scheme's host in the path
	}
	host := strings.TrimSuffix(text.View(written), ".")
	top := host[strings.LastIndexByte(host, '.')+1:]
	if top == "" || text.AllDigits(top) || host[0] == '[' || len(host) > maxHost {
		return dst
	}
	if (text.IsDigit(host[0]) || host[0] == '%') && endsInNumber(host) {
		return dst
	}
	start := len(dst)
	dst = text.AppendLower(dst, host)
	if slices.ContainsFunc(dst[start:], func(b byte) bool { return b >= utf8.RuneSelf }) {
		ascii, err := idna.Lookup.ToASCII(host)
		if err != nil {
			return dst[:start]
		}
		dst = append(dst[:start], ascii...)
	}
	name := text.View(dst[start:])
	suffix, _ := publicsuffix.PublicSuffix(name)
	dot := len(name) - len(suffix) - 1
	if dot <= 0 || name[dot-1] == '.' {
		return dst[:start]
	}
	return append(dst[:start], name[strings.LastIndexByte(name[:dot], '.')+1:]...)
}

// endsInNumber reports whether the last label is digits once its escapes are
// decoded, as in "192.0.2.%31". A final dot does not count.
func endsInNumber(host string) bool {
	isNumber, atLabelStart := false, true
	for host != "" {
		b, width := text.FirstDecoded(host)
		if b != '.' {
			isNumber = text.IsDigit(b) && (atLabelStart || isNumber)
		}
		atLabelStart = b == '.'
		host = host[width:]
	}
	return isNumber
}
