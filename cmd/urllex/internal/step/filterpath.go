package step

// The tests of a [Filter] on paths and queries. Both sides are compared with their
// escapes decoded, so /%61 is /a. Only an escaped slash is no slash.

import (
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
	"github.com/urllex/urllex/whatwg"
)

// PathPrefix returns a typed prefix in the form in which it is compared.
func PathPrefix(typed string) (string, error) {
	if !strings.HasPrefix(typed, "/") {
		return "", errors.New("does not start with /")
	}
	if strings.ContainsAny(typed, "?#") {
		return "", errors.New("is more than a path; for a query see --has-key")
	}
	// The last segment may be unfinished: "/." is to match "/.git", and is no dot segment.
	const more = "x"
	u, err := whatwg.Parse(standIn + typed + more)
	if err != nil {
		return "", err
	}
	return string(appendComparable(nil, strings.TrimSuffix(u.Path(), more))), nil
}

// Extension does so for an extension. It takes "pdf", ".PDF" and "*.pdf" alike.
func Extension(typed string) (string, error) {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(typed), "*"), ".")
	if name == "" || strings.ContainsAny(name, `/\*?#; `) {
		return "", errors.New("is not an extension, such as pdf or tar.gz")
	}
	return "." + string(text.AppendLower(nil, string(appendComparable(nil, name)))), nil
}

// appendComparable decodes a path, but writes an escaped '/' and any '%' as escapes.
func appendComparable(dst []byte, path string) []byte {
	for path != "" {
		b, width := text.FirstDecoded(path)
		if b == '%' || b == '/' && width > 1 {
			dst = text.AppendEscape(dst, b)
		} else {
			dst = append(dst, b)
		}
		path = path[width:]
	}
	return dst
}

// comparablePath is [appendComparable] that uses buf only if it must.
func comparablePath(path string, buf *[]byte) string {
	if strings.IndexByte(path, '%') < 0 {
		return path
	}
	*buf = appendComparable((*buf)[:0], path)
	return text.View(*buf)
}

func hasPathPrefix(path string, prefixes []string, buf *[]byte) bool {
	path = comparablePath(path, buf)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

// hasExtension tries the last segment with and without its ";parameters", as
// servers differ on those: both "a.jsp;id=1" and "a;b.jsp" have the extension jsp.
func hasExtension(path string, extensions []string, buf *[]byte) bool {
	if !strings.HasPrefix(path, "/") { // such as a mail address
		return false
	}
	segment := path[strings.LastIndexByte(path, '/')+1:]
	name, _, hasParameters := strings.Cut(segment, ";")
	return endsInOneOf(comparablePath(segment, buf), extensions) || hasParameters && endsInOneOf(comparablePath(name, buf), extensions)
}

func endsInOneOf(name string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return len(name) > len(extension) && text.EqualLower(name[len(name)-len(extension):], extension)
	})
}

func hasKey(query string, keys []string) bool {
	return query != "" && slices.ContainsFunc(keys, func(key string) bool {
		_, found := urlutil.Lookup(query, key)
		return found
	})
}
