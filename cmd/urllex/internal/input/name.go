package input

import "github.com/urllex/urllex/internal/escape"

// ShownName returns how a message names a file.
func ShownName(name string) string {
	if name == Stdin {
		return "standard input"
	}
	return escape.Text(name)
}
