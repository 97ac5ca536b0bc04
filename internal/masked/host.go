package masked

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/suffix"
	"github.com/urllex/urllex/urlutil"
)

// ICANNOnly reports whether a host's parts go by ICANN's rules alone.
func (u *URL) ICANNOnly() bool { return u.options.ICANNOnly }

// PlainHost returns the host, if it needs no decoding and the URL has no secret.
func (u *URL) PlainHost() (host string, ok bool) {
	span, _ := u.tokens.Span(urllex.Host)
	if len(u.secrets) > 0 || !suffix.IsPlain(u.src, span) {
		return "", false
	}
	return u.src[span.Start:span.End], true
}

// HidesHost reports whether the host holds part of a secret, as it is written or
// once it is decoded.
func (u *URL) HidesHost() bool {
	if u.HidesToken(urllex.Host) {
		return true
	}
	host, _ := u.Token(urllex.Host)
	if !u.Redacts() || !strings.Contains(host, "%") {
		return false
	}
	decoded := u.Build(func(dst []byte) []byte { return urlutil.AppendDecoded(dst, host) })
	u.known = u.options.Redactor.AppendRanges(u.known[:0], decoded)
	return len(u.known) > 0
}
