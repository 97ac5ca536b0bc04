package urlutil

import (
	"errors"
	"strings"

	"github.com/urllex/urllex"
)

// [AppendResolved] returns these errors.
var (
	// ErrBase means that the base is invalid, or has no scheme.
	ErrBase = errors.New("urlutil: the base is not a valid URL with a scheme")
	// ErrReference means that the reference is invalid.
	ErrReference = errors.New("urlutil: the reference is invalid")
)

// AppendResolved resolves the link ref against the URL base, by RFC 3986 section 5.2, and
// appends the result to dst. Scan ref with [urllex.Reference], which accepts relative
// links.
func AppendResolved[B, R urllex.Text](dst []byte, base urllex.URL[B], ref urllex.URL[R]) ([]byte, error) {
	switch {
	case !base.Valid() || !base.Has(urllex.Scheme):
		return dst, ErrBase
	case !ref.Valid():
		return dst, ErrReference
	}
	b, r := generic(base), generic(ref)
	schemeFrom, hostFrom, queryFrom := b, b, r
	if r.Has(urllex.Scheme) {
		schemeFrom = r
	}
	ownHost := r.Has(urllex.Scheme) || r.Has(urllex.Host)
	if ownHost {
		hostFrom = r
	}
	dst = append(dst, schemeFrom.Scheme()...)
	dst = append(dst, ':')
	dst = append(dst, authority(hostFrom)...)

	start := len(dst)
	switch path := r.Path(); {
	case ownHost || strings.HasPrefix(path, "/"):
		dst = removeDots(append(dst, path...), start)
	case path == "":
		dst = append(dst, b.Path()...)
		if !r.Has(urllex.Query) {
			queryFrom = b
		}
	default:
		dst = removeDots(append(append(dst, directory(b)...), path...), start)
	}
	if !hostFrom.Has(urllex.Host) {
		dst = guardPath(dst, start)
	}

	if queryFrom.Has(urllex.Query) {
		dst = append(append(dst, '?'), queryFrom.Query()...)
	}
	if r.Has(urllex.Fragment) {
		dst = append(append(dst, '#'), r.Fragment()...)
	}
	return dst, nil
}

// directory returns the path up to and including its last slash.
func directory(u urllex.URL[string]) string {
	if u.Has(urllex.Host) && !u.Has(urllex.Path) {
		return "/"
	}
	return u.Path()[:strings.LastIndexByte(u.Path(), '/')+1]
}
