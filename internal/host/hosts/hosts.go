// Package hosts reads a host as a browser does, by the host parser of the WHATWG
// URL Standard. The same host has many spellings, and this gives the one that counts:
//
//	WWW.Example.%63om   www.example.com
//	bücher。de          xn--bcher-kva.de
//	0x7f.1              127.0.0.1
//	[0:0::1]            [::1]
package hosts

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Kind says what a host is, or why it is none.
type Kind uint8

// The kinds. Those from Empty on are faults.
const (
	Domain Kind = iota
	IPv4
	IPv6
	Opaque

	Empty
	Forbidden // it holds a byte that no host may
	BadIDNA   // it breaks the rules for international names
	TooLong   // it is over MaxInternational
	BadIPv4
	BadIPv6
)

// IsFault reports whether the text was no host.
func (k Kind) IsFault() bool { return k >= Empty }

// Result is a host's kind, and for a fault where it lies in the host as written.
type Result struct {
	Kind   Kind
	Offset int
}

// Append appends the host of a scheme such as http, as a browser writes it. For
// a fault it appends nothing. Only a host that is not ASCII once decoded allocates.
func Append(dst []byte, host string) ([]byte, Result) {
	if strings.HasPrefix(host, "[") {
		return appendIPv6(dst, host)
	}
	start := len(dst)
	dst, result := appendDomain(dst, host)
	if !result.Kind.IsFault() && EndsInNumber(text.View(dst[start:])) {
		dst, result.Kind = rewriteIPv4(dst, start)
	}
	if result.Kind.IsFault() {
		return dst[:start], result
	}
	return dst, result
}

// appendDomain decodes a host, and brings it to lower-case ASCII.
func appendDomain(dst []byte, host string) ([]byte, Result) {
	start, firstNonASCII := len(dst), -1
	for pos := 0; pos < len(host); {
		b, width := text.FirstDecoded(host[pos:])
		if b >= utf8.RuneSelf && firstNonASCII < 0 {
			firstNonASCII = pos
		}
		// A '<' or '>' may yet join with a combining mark, into a sign that is allowed.
		if isForbiddenInDomain[b] && (b != '<' && b != '>' || startsASCII(host[pos+width:])) {
			return dst, Result{Forbidden, pos}
		}
		dst = append(dst, text.Lower(b))
		pos += width
	}
	if firstNonASCII >= 0 {
		ascii, kind := toASCII(string(dst[start:]))
		if kind.IsFault() {
			return dst, Result{kind, firstNonASCII}
		}
		dst = append(dst[:start], ascii...)
	}
	if len(dst) == start {
		return dst, Result{Kind: Empty}
	}
	return dst, Result{Kind: Domain}
}

// startsASCII reports whether s starts with an ASCII byte once decoded, or is empty.
func startsASCII(s string) bool {
	if s == "" {
		return true
	}
	b, _ := text.FirstDecoded(s)
	return b < utf8.RuneSelf
}

const forbiddenInAnyHost = "\x00\t\n\r #/:<>?@[\\]^|"

var isForbiddenInDomain = func() (table [256]bool) {
	for b := range byte(utf8.RuneSelf) {
		table[b] = b < ' ' || b == 0x7f || b == '%' || strings.IndexByte(forbiddenInAnyHost, b) >= 0
	}
	return table
}()

// AppendOpaque is [Append] for a scheme that browsers know nothing of. Such a
// host keeps its case and its escapes, and may be empty.
func AppendOpaque(dst []byte, host string) ([]byte, Result) {
	if strings.HasPrefix(host, "[") {
		return appendIPv6(dst, host)
	}
	if i := strings.IndexAny(host, forbiddenInAnyHost); i >= 0 {
		return dst, Result{Forbidden, i}
	}
	for _, b := range []byte(host) {
		if b < ' ' || b > '~' {
			dst = text.AppendEscape(dst, b)
		} else {
			dst = append(dst, b)
		}
	}
	return dst, Result{Kind: Opaque}
}

// WithoutPort drops the port of a host as an HTTP request names it: "a.example:8443"
// or "[::1]:80". An IPv6 address with no brackets has none.
func WithoutPort(host string) string {
	end := len(host)
	for end > 0 && text.IsDigit(host[end-1]) {
		end--
	}
	name, hasPort := strings.CutSuffix(host[:end], ":")
	if !hasPort || strings.Contains(name, ":") && !strings.HasSuffix(name, "]") {
		return host
	}
	return name
}
