package scheme

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
)

// News is a news URL: news:name, or news://server/name. Its Host is the server,
// if it has one.
type News[T urllex.Text] struct{ urllex.URL[T] }

// NewsKind says what a news URL names.
type NewsKind string

// The kinds of news URL.
const (
	NewsAll     NewsKind = "all"     // news:*
	NewsGroup   NewsKind = "group"   // news:comp.lang.go
	NewsArticle NewsKind = "article" // news:123@example.com
)

// AsNews views u as a news URL.
func AsNews[T urllex.Text](u urllex.URL[T]) (News[T], error) {
	if err := require(u, "news"); err != nil {
		return News[T]{}, err
	}
	n := News[T]{u}
	name := text.View(n.Name())
	if name == "" && len(u.Host()) == 0 || n.Kind() == NewsGroup && strings.Contains(name, "/") {
		return News[T]{}, errNoGroup
	}
	return n, nil
}

// Name returns the group, the article's message ID, or "*". It is empty for a
// server alone, which stands for all its groups.
func (n News[T]) Name() T {
	path := n.Path()
	if n.Has(urllex.Host) && len(path) > 0 {
		return path[1:]
	}
	return path
}

// Kind says what [News.Name] is.
func (n News[T]) Kind() NewsKind {
	switch name := text.View(n.Name()); {
	case name == "" || name == "*":
		return NewsAll
	case strings.Contains(name, "@") || strings.Contains(name, "%40"):
		return NewsArticle
	}
	return NewsGroup
}

// Port returns the server's port, 119 by default, or [ErrPortRange].
func (n News[T]) Port() (uint16, error) {
	if len(n.URL.Port()) == 0 {
		return 119, nil
	}
	return Port(n.URL)
}
