package scheme

import (
	"iter"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
)

// File is a file URL: file://host/path, file:///path or file:/path.
type File[T urllex.Text] struct{ urllex.URL[T] }

// AsFile views u as a file URL.
func AsFile[T urllex.Text](u urllex.URL[T]) (File[T], error) {
	switch err, path := require(u, "file"), u.Path(); {
	case err != nil:
		return File[T]{}, err
	case len(path) == 0 || path[0] != '/':
		return File[T]{}, errFilePath
	case u.Has(urllex.User) || u.Has(urllex.Port):
		return File[T]{}, errFileLogin
	}
	return File[T]{u}, nil
}

// Local reports whether the file is on this machine: the host is absent, empty
// or localhost. The path of file:////server/share names another one.
func (f File[T]) Local() bool {
	host, path := text.View(f.Host()), f.Path()
	return (host == "" || text.EqualLower(host, "localhost")) && (len(path) < 2 || path[1] != '/')
}

// Segments yields the directories and then the file name.
func (f File[T]) Segments() iter.Seq[T] {
	return func(yield func(T) bool) { text.Segments(f.Path(), yield) }
}
