package scheme

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// News is a news URL: news:name, or news://server/name. Its Host is the server,
// if it has one.
type News[T urllex.Text] struct{ urllex.URL[T] }

// NewsKind says what a news URL names.
type NewsKind string

// These are the kinds of news URL.
const (
	NewsAll     NewsKind = "all"     // news:*
	NewsGroup   NewsKind = "group"   // news:comp.lang.go
	NewsPattern NewsKind = "pattern" // news:comp.*, or news:comp.lang.%3F for any one character
	NewsArticle NewsKind = "article" // news:123@example.com
)

// AsNews views u as a news URL.
func AsNews[T urllex.Text](u urllex.URL[T]) (News[T], error) {
	if err := require(u, schemes.News); err != nil {
		return News[T]{}, err
	}
	n := News[T]{u}
	name := text.View(n.Name())
	kind := kindOf(name)
	switch {
	case kind == NewsArticle && !isMessageID(name):
		return News[T]{}, errBadArticle
	case kind != NewsArticle && strings.Contains(name, "/"), name == "" && len(u.Host()) == 0:
		return News[T]{}, errNoGroup
	}
	return n, nil
}

// Name returns the group, the pattern, the article's message ID, or "*". It is
// empty for a server alone, which stands for all its groups.
func (n News[T]) Name() T {
	path := n.Path()
	if n.Has(urllex.Host) && len(path) > 0 {
		return path[1:]
	}
	return path
}

// Kind returns the kind of thing that [News.Name] names.
func (n News[T]) Kind() NewsKind { return kindOf(text.View(n.Name())) }

// kindOf reads escapes as their bytes, since RFC 5538 has a name decoded before use.
func kindOf(name string) NewsKind {
	if name == "" || name == "*" || name == "%2A" || name == "%2a" {
		return NewsAll
	}
	kind := NewsGroup
	for i := range len(name) {
		b := name[i]
		if b == '%' {
			b, _ = text.FirstDecoded(name[i:])
		}
		switch b {
		case '@':
			return NewsArticle
		case '*', '?':
			kind = NewsPattern
		}
	}
	return kind
}

// isMessageID checks a name that holds an '@'. RFC 5538 leaves out the angle
// brackets that a header puts around it, and forbids '>' inside.
func isMessageID(name string) bool {
	first, _ := text.FirstDecoded(name)
	if first == '@' || strings.HasSuffix(name, "@") || strings.HasSuffix(name, "%40") {
		return false
	}
	if strings.Contains(name, "%") && (strings.Contains(name, "%3E") || strings.Contains(name, "%3e")) {
		return false
	}
	return !strings.Contains(name, ">")
}

// Port returns the server's port, 119 by default, or [ErrPortRange].
func (n News[T]) Port() (uint16, error) {
	if len(n.URL.Port()) == 0 {
		return newsPort, nil
	}
	return Port(n.URL)
}

var newsPort = schemes.Lookup("news").Port
