package urllist

import (
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hostset"
	"github.com/urllex/urllex/whatwg"
)

// defaultPorts are those that a browser leaves out under some scheme. A key has no
// scheme, so it leaves them out under all.
var defaultPorts = []string{"443", "80", "21"}

// hostless starts the key of a URL with no host, such as a magnet link, which keeps its
// scheme. No host starts so.
const hostless = ":"

// webScheme stands in for a URL's own scheme, or for the one that it lacks.
const webScheme = "http://"

// KeyWithin returns the key of a URL that a browser has written, if that is a stretch
// of it. That is so for nearly all web URLs.
func KeyWithin(href string, t *urllex.Tokens) (key string, ok bool) {
	host, _ := t.Span(urllex.Host)
	if text.WebPrefix(href) == 0 || href[host.End] != '/' || href[host.End-1] == '.' || href[host.Start] == '[' {
		return "", false
	}
	return href[host.Start:endBeforeFragment(href, t)], true
}

func endBeforeFragment(href string, t *urllex.Tokens) int {
	if fragment, ok := t.Span(urllex.Fragment); ok {
		return fragment.Start - len("#")
	}
	return len(href)
}

// Keyer makes the keys of URLs. Its zero value is ready to use, by one goroutine.
type Keyer struct {
	parser whatwg.Parser
	tokens urllex.Tokens
	asWeb  []byte
}

// AppendKey appends the key of a URL that a browser has written.
func (k *Keyer) AppendKey(dst []byte, href string, t *urllex.Tokens) []byte {
	if key, ok := KeyWithin(href, t); ok {
		return append(dst, key...)
	}
	href = href[:endBeforeFragment(href, t)]
	// A browser leaves the host and some of the path of git://A.example/it's alone, so it is asked again.
	if host, _ := t.Span(urllex.Host); host.End > host.Start {
		if key, ok := k.AppendBareKey(dst, href[host.Start:]); ok {
			return key
		}
	}
	return append(append(dst, hostless...), href...)
}

// AppendBareKey appends the key of a URL that has no scheme and starts with its host,
// unless a browser would refuse it.
func (k *Keyer) AppendBareKey(dst []byte, bare string) (key []byte, ok bool) {
	k.asWeb = append(append(k.asWeb[:0], webScheme...), bare...)
	written, ok := k.parser.Scan(&k.tokens, k.asWeb)
	if !ok {
		return dst, false
	}
	url := urllex.NewURL(text.View(written), &k.tokens)
	key, ok = hostset.AppendKey(dst, url.Host())
	if !ok {
		return dst, false
	}
	if port := url.Port(); port != "" && !slices.Contains(defaultPorts, port) {
		key = append(append(key, ':'), port...)
	}
	path, _ := k.tokens.Span(urllex.Path)
	return append(key, written[path.Start:endBeforeFragment(url.String(), &k.tokens)]...), true
}
