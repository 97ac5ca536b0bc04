package input

import "github.com/urllex/urllex/internal/bytes/escape"

// ShownName returns how a message names a file.
func ShownName(name string) string {
	if name == Stdin {
		return "standard input"
	}
	return escape.Text(name)
}
