package masked

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/scheme"
)

// ICANNOnly reports whether a host's parts go by ICANN's rules alone.
func (u *URL) ICANNOnly() bool { return u.options.ICANNOnly }

// PlainHostPart returns a part of the host, if that needs no decoding and the URL has no secret.
func (u *URL) PlainHostPart(part suffix.Part) (text string, ok bool) {
	span, _ := u.tokens.Span(urllex.Host)
	if len(u.secrets) > 0 || !u.hasPlainHost && !suffix.IsPlain(u.src, span) {
		return "", false
	}
	return part.Of(u.src[span.Start:span.End], u.options.ICANNOnly), true
}

// HidesHost reports whether the host holds part of a secret, also where rfc1738
// leaves the host in the path.
func (u *URL) HidesHost() bool {
	if u.Has(urllex.Host) || len(u.secrets) == 0 {
		return u.HidesToken(urllex.Host)
	}
	return scheme.Hostname(u.Scanned()) != scheme.Hostname(urllex.NewURL(u.src, u.tokens))
}
