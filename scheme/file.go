package scheme

import (
	"iter"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// File is a file URL: file://host/path, file:///path or file:/path.
// It may also start with a drive, as file:c:/path or file:c|/path, which
// RFC 8089 lists in appendix E.2.
type File[T urllex.Text] struct{ urllex.URL[T] }

// AsFile views u as a file URL.
func AsFile[T urllex.Text](u urllex.URL[T]) (File[T], error) {
	if err := require(u, schemes.File); err != nil {
		return File[T]{}, err
	}
	switch {
	case !isAbsolute(text.View(u.Path())):
		return File[T]{}, errFilePath
	case u.Has(urllex.User) || u.Has(urllex.Port):
		return File[T]{}, errFileLogin
	}
	return File[T]{u}, nil
}

func isAbsolute(path string) bool {
	if len(path) > 2 && text.IsLetter(path[0]) && (path[1] == ':' || path[1] == '|') {
		path = path[2:]
	}
	return path != "" && path[0] == '/'
}

// Local reports whether the file is on this machine, which means that the host is absent,
// empty or localhost. It reports false for file:////server/share, whose path names another
// machine.
func (f File[T]) Local() bool {
	host, path := text.View(f.Host()), f.Path()
	return (host == "" || text.DecodesToLower(host, "localhost")) && (len(path) < 2 || path[1] != '/')
}

// Segments yields the directories and then the file name. A drive, such as "c:",
// is the first segment.
func (f File[T]) Segments() iter.Seq[T] {
	return func(yield func(T) bool) { text.Segments(f.Path(), yield) }
}
