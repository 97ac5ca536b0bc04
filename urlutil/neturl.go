package urlutil

import (
	"net/url"
	"strings"

	"github.com/urllex/urllex"
)

// ToNetURL converts a URL to net/url's type, or returns nil if the URL is invalid. It
// builds the result from the tokens, so it also works for a URL that url.Parse would
// reject. The result shares no memory with an input that is a byte slice.
func ToNetURL[T urllex.Text](from urllex.URL[T]) *url.URL {
	if !from.Valid() {
		return nil
	}
	tokens := from.Tokens()
	u := generic(urllex.NewURL(from.String(), &tokens))
	to := &url.URL{
		Scheme: strings.ToLower(u.Scheme()), Host: Decode(u.Host()),
		RawQuery: u.Query(), ForceQuery: u.Has(urllex.Query) && u.Query() == "",
		Fragment: Decode(u.Fragment()),
	}
	if strings.HasPrefix(u.Host(), "[") {
		to.Host = strings.Replace(u.Host(), "%25", "%", 1)
	}
	if u.Has(urllex.Port) {
		to.Host += ":" + u.Port()
	}
	if u.Has(urllex.Password) {
		to.User = url.UserPassword(Decode(u.User()), Decode(u.Password()))
	} else if u.Has(urllex.User) {
		to.User = url.User(Decode(u.User()))
	}
	if to.Scheme != "" && !u.Has(urllex.Host) && !strings.HasPrefix(u.Path(), "/") {
		to.Opaque = u.Path()
	} else {
		to.Path = Decode(u.Path())
		to.OmitHost = to.Scheme != "" && !u.Has(urllex.Host)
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
