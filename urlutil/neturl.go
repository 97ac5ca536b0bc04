package urlutil

import (
	"net/url"
	"strings"

	"github.com/urllex/urllex"
)

// ToNetURL converts a URL for the APIs that take net/url's, or returns nil if it
// is invalid. The result is built from the tokens, so it also exists where
// url.Parse would fail, and shares no memory with a byte slice.
func ToNetURL[T urllex.Text](from urllex.URL[T]) *url.URL {
	if !from.Valid() {
		return nil
	}
	tokens := from.Tokens()
	u := generic(urllex.NewURL(from.String(), &tokens))
	to := &url.URL{
		Scheme: strings.ToLower(u.Scheme()), Host: decoded(u.Host()),
		RawQuery: u.Query(), ForceQuery: u.Has(urllex.Query) && u.Query() == "",
		Fragment: decoded(u.Fragment()),
	}
	if strings.HasPrefix(u.Host(), "[") {
		to.Host = strings.Replace(u.Host(), "%25", "%", 1)
	}
	if u.Has(urllex.Port) {
		to.Host += ":" + u.Port()
	}
	if u.Has(urllex.Password) {
		to.User = url.UserPassword(decoded(u.User()), decoded(u.Password()))
	} else if u.Has(urllex.User) {
		to.User = url.User(decoded(u.User()))
	}
	if to.Scheme != "" && !u.Has(urllex.Host) && !strings.HasPrefix(u.Path(), "/") {
		to.Opaque = u.Path()
	} else {
		to.Path, to.OmitHost = decoded(u.Path()), to.Scheme != "" && !u.Has(urllex.Host)
	}
	// The raw forms are set only where they differ from the default encoding.
	if to.Opaque == "" && to.EscapedPath() != u.Path() {
		to.RawPath = u.Path()
	}
	if to.EscapedFragment() != u.Fragment() {
		to.RawFragment = u.Fragment()
	}
	return to
}

func decoded(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	return string(AppendDecoded(nil, s))
}
